#pragma once

#include <algorithm>
#include <cstdint>

#include "diorama/core/math.h"

namespace dio::trace {

[[nodiscard]] inline std::uint32_t mixed(std::uint32_t bits) {
    bits = (bits ^ (bits >> 16U)) * 0x7FEB352DU;
    bits = (bits ^ (bits >> 15U)) * 0x846CA68BU;
    return bits ^ (bits >> 16U);
}

/// From 0 up to 1.
[[nodiscard]] inline float to_share(std::uint32_t bits) { return static_cast<float>(bits >> 8U) * 0x1p-24F; }

[[nodiscard]] inline float largest(const Vec3& value) { return std::max({value.x, value.y, value.z}); }
[[nodiscard]] inline float mean(const Vec3& value) { return (value.x + value.y + value.z) / 3; }

/// The numbers of one sample of a pixel or texel. Over its samples, each pair is a shuffled and Owen-scrambled Sobol
/// sequence, as in Burley's "Practical Hash-based Owen Scrambling".
class Sampler {
public:
    Sampler(std::size_t pixel, int sample)
        : state_(mixed(static_cast<std::uint32_t>(pixel))), backward_(reversed(static_cast<std::uint32_t>(sample))) {}

    Vec2 pair() {
        const std::uint32_t seed = next_seed();
        const std::uint32_t first = reversed(scrambled(backward_, seed));
        // Sobol's second matrix is Pascal's triangle, which sums over supersets of bit positions.
        std::uint32_t second = first ^ ((first >> 1U) & 0x55555555U);
        second ^= (second >> 2U) & 0x33333333U;
        second ^= (second >> 4U) & 0x0F0F0F0FU;
        second ^= (second >> 8U) & 0x00FF00FFU;
        second ^= second >> 16U;
        return {to_share(reversed(scrambled(first, mixed(seed + 1)))),
                to_share(reversed(scrambled(second, mixed(seed + 2))))};
    }
    /// Plain random bits.
    std::uint32_t bits() { return mixed(next_seed() ^ backward_); }

private:
    std::uint32_t next_seed() { return mixed(state_ += 0x9E3779B9U); }

    static std::uint32_t reversed(std::uint32_t bits) {
        bits = ((bits >> 1U) & 0x55555555U) | ((bits & 0x55555555U) << 1U);
        bits = ((bits >> 2U) & 0x33333333U) | ((bits & 0x33333333U) << 2U);
        return __builtin_bswap32(((bits >> 4U) & 0x0F0F0F0FU) | ((bits & 0x0F0F0F0FU) << 4U));
    }
    /// Each bit changes only by those below it.
    static std::uint32_t scrambled(std::uint32_t bits, std::uint32_t seed) {
        bits ^= bits * 0x3D20ADEAU;
        bits = (bits + seed) * ((seed >> 16U) | 1U);
        bits ^= bits * 0x05526C56U;
        return bits ^ (bits * 0x53A22864U);
    }

    std::uint32_t state_;
    std::uint32_t backward_;
};

/// Axes whose Z is a unit vector, after Duff and others.
[[nodiscard]] inline Mat3 axes_around(const Vec3& z) {
    const float sign = std::copysign(1.0F, z.z);
    const float a = -1 / (sign + z.z);
    const float b = z.x * z.y * a;
    return {{1 + sign * z.x * z.x * a, sign * b, -sign * z.x}, {b, sign + z.y * z.y * a, -z.y}, z};
}

/// Around +Z, as likely as its cosine.
[[nodiscard]] inline Vec3 cosine_direction(const Vec2& chance) {
    const float radius = std::sqrt(chance.x);
    return {radius * std::cos(2 * pi * chance.y), radius * std::sin(2 * pi * chance.y), std::sqrt(1 - chance.x)};
}

/// The share of a sample that goes to the technique with the first density: Veach's power heuristic.
[[nodiscard]] inline float technique_share(float own, float other) {
    const float ratio = other / own;
    return 1 / (1 + ratio * ratio);
}

}  // namespace dio::trace
