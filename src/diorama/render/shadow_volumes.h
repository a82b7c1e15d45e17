#pragma once

#include <unordered_map>

#include "diorama/asset/line_meshes.h"
#include "diorama/asset/mesh_asset.h"
#include "diorama/core/flat_array.h"

namespace dio {

/// Builds the closed volumes that meshes shade, as triangles of homogeneous points whose fronts face out.
/// A mesh may be open, and may have any number of triangles at an edge.
class ShadowVolumes {
public:
    /// Begins a light's volumes. It is at a point if its W is 1, and in a direction if that is 0.
    /// They end at infinity, or with a `reach` at least that far past the origin.
    void begin(const Vec4& light, std::optional<float> reach);
    /// The placement must lead to the space of the light.
    void add(const MeshAsset& mesh, const Affine& placement);
    /// The triangles that lie on the meshes, and the rest.
    [[nodiscard]] std::span<const Vec4> caps() const { return caps_; }
    [[nodiscard]] std::span<const Vec4> walls() const { return walls_; }
    /// Forgets the meshes that have not been added since the last call.
    void sweep();

private:
    struct Entry {
        std::vector<TriangleSide> sides;
        bool used = true;
    };

    std::unordered_map<std::uint64_t, Entry> meshes_;
    Vec4 light_{0};
    std::optional<float> reach_;
    FlatArray<Vec3> positions_;
    FlatArray<int> turns_;
    FlatArray<Vec4> caps_;
    FlatArray<Vec4> walls_;
};

}  // namespace dio
