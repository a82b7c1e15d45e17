#pragma once

#include "diorama/particles/emitter.h"

/// What emitters, fires, bolts and trails share.
namespace dio::particles {

/// A particle, or a corner of a ribbon, as the device gets it.
struct Speck {
    Vec3 place;  ///< Relative to the eye.
    /// From the top: 15 bits of its age as a share of its life, 12 of its own, and 5 for its layer. Its own are random;
    /// or a line's angle on screen; or 0 and 1 for the sides of a ribbon.
    std::uint32_t bits;
};

inline constexpr std::size_t layers_in_batch = 32;

[[nodiscard]] inline std::uint32_t speck_bits(float age_share, std::uint32_t own, std::uint32_t layer) {
    return static_cast<std::uint32_t>(static_cast<std::int32_t>(age_share * 32767)) << 17U | own << 5U | layer;
}

/// Specks of one appearance, in one picture.
struct Layer {
    Emitter look{};       ///< Only its life, its rotation, and the fields from `look` on count.
    float stretch = 1;    ///< Height at death over that at birth, beside growth.
    bool ribbon = false;  ///< Its specks are pairs of corners.
    Aabb box{};           ///< In the world, around all that it covers.
    std::size_t count = 0;
    std::function<void(std::span<Speck> specks, std::uint32_t layer)> fill{};
    LayerMask layers = all_layers;
};

struct RibbonPoint {
    DVec3 position;
    float half_width;
    float age_share;
    Vec3 across{0};  ///< A unit vector, or zero to face the eye.
};

}  // namespace dio::particles
