#pragma once

#include "diorama/asset/mesh_asset.h"

namespace dio::trace {

/// How a mesh's second UVs lie on an image.
struct Unwrapping {
    SharedMesh mesh{};
    Size size{};
    Vec2 scale{1};  ///< These two are a Texture's.
    Vec2 offset{0};

    /// Texel centers are whole numbers.
    [[nodiscard]] Vec2 texel_at(std::size_t corner) const {
        const Mesh& data = mesh->data();
        return (data.second_uvs[data.vertex(corner)] * scale + offset) * Vec2(size.width, size.height) - 0.5F;
    }
};

/// Cuts a mesh into nearly flat charts, and packs those into its second UVs. Its triangles keep their order.
/// `density` is in texels to the meter, and is lowered until no side is above `largest_side`, if that can be.
[[nodiscard]] Unwrapping unwrap(const Mesh& mesh, const Mat3& basis, double density, int largest_side);

/// An image for the second UVs that a mesh has already; of no size if they cover nothing.
[[nodiscard]] Unwrapping fit_image(const SharedMesh& mesh, double texels, int largest_side);

}  // namespace dio::trace
