#pragma once

#include <bit>
#include <cstdint>

#include "diorama/core/math.h"

namespace dio::land {

struct Noise {
    float value;  ///< -1 to 1.
    Vec2 slope;
};

/// Perlin's gradient noise, on a lattice of whole numbers. `mask` + 1, a power of two, is its period.
/// It has no branches, so that loops over it are vectorized.
[[nodiscard, gnu::always_inline]] inline Noise perlin(double x, double z, std::uint32_t seed,
                                                      std::uint32_t mask = ~0U) {
    // Adding this rounds a number, and leaves it in the low bits.
    constexpr double rounder = 0x1.8p52;
    const double west = (x - 0.5) + rounder;
    const double north = (z - 0.5) + rounder;
    const auto column = static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(west));
    const auto row = static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(north));
    const Vec2 at(x - (west - rounder), z - (north - rounder));
    const auto gradient = [&](std::uint32_t right, std::uint32_t down) {
        std::uint32_t bits =
            ((column + right) & mask) * 0x8DA6B343U ^ (((row + down) & mask) * 0xD8163841U + seed * 0x9E3779B9U);
        bits = (bits ^ (bits >> 15U)) * 0x2C1B3C6DU;
        bits = (bits ^ (bits >> 13U)) * 0x297A2D39U;
        return Vec2(static_cast<std::int32_t>(bits) >> 16, static_cast<std::int32_t>(bits << 12U) >> 16) *
               (1.0F / 32768);
    };
    const Vec2 a = gradient(0, 0);
    const Vec2 b = gradient(1, 0);
    const Vec2 c = gradient(0, 1);
    const Vec2 d = gradient(1, 1);
    const float first = dot(a, at);
    const float east = dot(b, at - Vec2(1, 0)) - first;
    const float south = dot(c, at - Vec2(0, 1)) - first;
    const float twist = dot(d, at - 1.0F) - first - east - south;
    const Vec2 ease = at * at * at * (at * (at * 6.0F - 15.0F) + 10.0F);
    const Vec2 rate = 30.0F * at * at * (at - 1.0F) * (at - 1.0F);
    return {first + ease.x * east + ease.y * (south + ease.x * twist),
            a + ease.x * (b - a) + ease.y * (c - a + ease.x * (a - b - c + d)) +
                rate * Vec2(east + ease.y * twist, south + ease.x * twist)};
}

/// Turns the lattice from one octave to the next, so that no direction stands out, and about halves it.
[[nodiscard]] inline glm::dvec2 next_octave(const glm::dvec2& place) {
    return {1.6 * place.x - 1.2 * place.y + 0.37, 1.2 * place.x + 1.6 * place.y + 0.71};
}

}  // namespace dio::land
