#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "diorama/asset/influences.h"
#include "diorama/asset/uniform.h"
#include "diorama/core/geometry.h"
#include "diorama/core/property_traits.h"
#include "diorama/core/result.h"

namespace dio {

enum class Topology : std::uint8_t { triangles, triangle_strip, triangle_fan, lines, line_strip, line_loop, points };
constexpr auto enum_names(Topology /*tag*/) {
    return std::to_array<std::string_view>(
        {"triangles", "triangle_strip", "triangle_fan", "lines", "line_strip", "line_loop", "points"});
}

/// How soon the program will replace a mesh. Only fixed meshes get levels of detail.
enum class MeshUsage : std::uint8_t { fixed, dynamic, streamed };
constexpr auto enum_names(MeshUsage /*tag*/) {
    return std::to_array<std::string_view>({"fixed", "dynamic", "streamed"});
}

/// Whether a mesh turns its +Z to each camera, in place of its node's rotation.
enum class Facing : std::uint8_t { fixed, camera, upright };
constexpr auto enum_names(Facing /*tag*/) { return std::to_array<std::string_view>({"fixed", "camera", "upright"}); }

inline constexpr std::size_t most_custom_attributes = 3;

/// Values of the program's own for each vertex. A material's shader reads them as a vec4 of this name.
struct VertexAttribute {
    std::string name{};
    std::vector<Vec4> values{};

    bool operator==(const VertexAttribute&) const = default;
    static void describe(PropertyList<VertexAttribute>& list);
};

/// Another shape of a mesh: a morph target, or a frame of a vertex animation.
struct MorphTarget {
    std::string name{};
    std::vector<Vec3> positions{};  ///< Offsets from the mesh's own; empty for none.
    std::vector<Vec3> normals{};    ///< Likewise.

    bool operator==(const MorphTarget&) const = default;
};

/// Vertices and how they connect. Each list of vertex data is empty or as long as `positions`.
struct Mesh {
    std::vector<Vec3> positions{};
    std::vector<Vec3> normals{};  ///< Without them, triangles are shaded flat, and lines and points are unlit.
    std::vector<Color> colors{};  ///< Multiply the material's color.
    std::vector<Vec2> uvs{};
    std::vector<Vec2> second_uvs{};
    std::vector<Vec4> tangents{};  ///< W is the bitangent's sign. Without them they follow from the UVs.
    std::vector<VertexAttribute> attributes{};
    std::vector<std::uint32_t> indices{};     ///< Empty: the vertices in order.
    Topology topology = Topology::triangles;  ///< Triangles run counter-clockwise seen from the front.
    MeshUsage usage = MeshUsage::fixed;
    Facing facing = Facing::fixed;
    /// These two count in a model, whose skins and weights deform the mesh. Scene files do not hold them.
    std::vector<Influences> influences{};
    std::vector<MorphTarget> targets{};
    Uniforms uniforms{};  ///< Values for the shaders that draw it.

    [[nodiscard]] std::size_t corner_count() const { return indices.empty() ? positions.size() : indices.size(); }
    /// The vertex at a corner.
    [[nodiscard]] std::uint32_t vertex(std::size_t corner) const {
        return indices.empty() ? static_cast<std::uint32_t>(corner) : indices[corner];
    }
    /// These two are for Topology::triangles, and the count is zero for any other.
    [[nodiscard]] std::size_t triangle_count() const {
        return topology == Topology::triangles ? corner_count() / 3 : 0;
    }
    [[nodiscard]] Triangle triangle(std::size_t index) const {
        return {positions[vertex(3 * index)], positions[vertex(3 * index + 1)], positions[vertex(3 * index + 2)]};
    }
    /// A list of vertex data, blended at a point of a triangle.
    template <class T>
    [[nodiscard]] T blend(const std::vector<T>& data, std::size_t index, const Vec3& weights) const {
        return data[vertex(3 * index)] * weights.x + data[vertex(3 * index + 1)] * weights.y +
               data[vertex(3 * index + 2)] * weights.z;
    }

    bool operator==(const Mesh&) const = default;
    static void describe(PropertyList<Mesh>& list);
};

/// Calls `visit(name, list)` for each list of vertex data that shading reads, the empty ones too.
template <class AnyMesh, class Visit>
void for_each_stream(AnyMesh& mesh, const Visit& visit) {
    visit("positions", mesh.positions);
    visit("normals", mesh.normals);
    visit("colors", mesh.colors);
    visit("uvs", mesh.uvs);
    visit("second_uvs", mesh.second_uvs);
    visit("tangents", mesh.tangents);
    for (auto& attribute : mesh.attributes) visit(attribute.name, attribute.values);
}

/// The same, and then for the lists that deform the mesh.
template <class AnyMesh, class Visit>
void for_each_vertex_list(AnyMesh& mesh, const Visit& visit) {
    for_each_stream(mesh, visit);
    visit("influences", mesh.influences);
    for (auto& target : mesh.targets) {
        visit("targets.positions", target.positions);
        visit("targets.normals", target.normals);
    }
}

/// Fails on lists of unequal length, an index out of range, or a position that is not finite.
[[nodiscard]] Result<> validate(const Mesh& mesh);

}  // namespace dio
