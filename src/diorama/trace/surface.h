#pragma once

#include "diorama/trace/traced_scene.h"

// What shape and color a body has at a point.
namespace dio::trace {

/// The normals point to the side from which it was met.
struct Spot {
    Vec3 position{0};
    Vec3 flat_normal{0, 0, 1};
    Vec3 normal{0, 0, 1};  ///< Smooth, with no normal texture.
    /// From the triangle up to the curve that its normals imply. Rays to lamps start there, or facets would cast
    /// shadows on each other.
    Vec3 bulge{0};
    float margin = 0;  ///< More than the rounding error of the position.

    /// Where a ray in this direction starts.
    [[nodiscard]] Vec3 start(const Vec3& direction) const {
        return position + flat_normal * std::copysign(margin, dot(direction, flat_normal));
    }
};

[[nodiscard]] Spot spot_of(const Contact& contact);
[[nodiscard]] TexturePlace texture_place(const Contact& contact);
/// Linear, with alpha.
[[nodiscard]] Vec4 color_at(const Contact& contact, const TexturePlace& place);
[[nodiscard]] Vec3 glow_at(const Contact& contact, const TexturePlace& place);
/// The tangent, the bitangent and the normal for a texture.
[[nodiscard]] Mat3 texture_axes(const Contact& contact, const Spot& spot, const TextureReader& texture);
[[nodiscard]] Vec3 bumped_normal(const Contact& contact, const Spot& spot, const TexturePlace& place,
                                 const TextureReader& texture, float scale, NormalSpace space);

/// The share of rays that its alpha stops.
[[nodiscard]] float coverage(const Contact& contact);
/// The share of light that crosses one surface of glass.
[[nodiscard]] Vec3 clearness(const Contact& contact, const Vec3& direction);

}  // namespace dio::trace
