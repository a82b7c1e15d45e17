#pragma once

#include <numbers>

#include "diorama/core/math.h"

namespace dio::particles {

/// Random numbers that follow from a seed and a serial number alone, and are the same everywhere (SplitMix64).
class Dice {
public:
    Dice(int seed, std::uint64_t serial) : state_(static_cast<std::uint64_t>(seed)) {
        state_ = next() + serial;
        state_ = next();
    }

    /// From 0 to just below 1.
    float share() { return static_cast<float>(static_cast<std::int32_t>(next() >> 40U)) * 0x1p-24F; }
    float either_way() { return 2 * share() - 1; }
    Vec3 in_box() {
        const std::uint64_t bits = next();
        const auto part = [&](unsigned shift) { return static_cast<std::int32_t>((bits >> shift) & 0x1FFFFFU); };
        return Vec3(part(0), part(21), part(42)) * 0x1p-20F - 1.0F;
    }
    Vec3 in_ball() {
        Vec3 point = in_box();
        while (dot(point, point) > 1) point = in_box();
        return point;
    }
    Vec3 on_level_ring() {
        const float angle = either_way() * std::numbers::pi_v<float>;
        return {std::cos(angle), 0, std::sin(angle)};
    }

private:
    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15U;
        bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
        return bits ^ (bits >> 31U);
    }

    std::uint64_t state_;
};

}  // namespace dio::particles
