#pragma once

#include "diorama/formats/model_data.h"

namespace dio {

/// Vertex data as text formats list it, each kind on its own.
struct VertexPools {
    std::vector<DVec3> positions;
    std::vector<Vec3> normals;
    std::vector<Vec2> uvs;
    std::vector<Color> colors;
    /// These two are empty, or go with the positions.
    std::vector<Influences> influences;
    std::vector<MorphTarget> targets;
};

/// How the corners of some faces find one kind of vertex data.
struct Channel {
    bool by_position = false;            ///< At the index of their position.
    std::vector<std::uint32_t> corners;  ///< Or at these, with no_index for none. Empty if no corner has any.

    /// Notes the index for a corner. Corners may be skipped.
    void set(std::size_t corner, std::uint32_t index) {
        corners.resize(corner, no_index);
        corners.push_back(index);
    }
};

/// Polygons, lines or points over VertexPools. Every index must be in range.
struct Faces {
    Topology topology = Topology::triangles;  ///< Or lines, or points.
    std::vector<std::uint32_t> corners;       ///< Positions.
    std::vector<std::uint32_t> sizes;         ///< Of the polygons, 3 or more each.
    Channel normals;
    Channel uvs;
    Channel colors;
    /// Faces without normals are smooth where their corners have equal numbers. With no numbers, the angle decides.
    Channel smoothing;
};

/// Turns faces into meshes, in time that does not depend on the size of the pools.
class FaceMesher {
public:
    explicit FaceMesher(const VertexPools& pools) : pools_(pools), places_(pools.positions.size(), no_index) {}

    [[nodiscard]] ModelSurface build(Faces faces, std::uint32_t material);

private:
    const VertexPools& pools_;
    std::vector<std::uint32_t> places_;  ///< Of each position in the mesh being built.
};

/// Zero, unless floats would lose detail of what is in the box: then a round point near its center.
[[nodiscard]] DVec3 origin_for(const Aabb& box);

/// For files that name no material. They seldom promise a winding, so it has two sides.
[[nodiscard]] Material plain_material(bool vertex_colors);

}  // namespace dio
