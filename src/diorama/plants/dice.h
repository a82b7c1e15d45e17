#pragma once

#include "diorama/core/hash.h"
#include "diorama/core/math.h"

namespace dio::plants {

/// Random numbers that are the same with every standard library.
class Dice {
public:
    template <class... Seeds>
    explicit Dice(Seeds... seeds) {
        (hash_.add(static_cast<std::uint64_t>(seeds)), ...);
    }

    /// From 0 to just below 1.
    float share() { return static_cast<float>(hash_.add(++rolls_).value() >> 40U) * 0x1p-24F; }
    float between(float low, float high) { return low + (high - low) * share(); }
    float either_way() { return between(-1, 1); }
    Vec3 in_cube() { return Vec3{either_way(), either_way(), either_way()}; }

private:
    Hash hash_;
    std::uint64_t rolls_ = 0;
};

}  // namespace dio::plants
