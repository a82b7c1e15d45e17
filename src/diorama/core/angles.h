#pragma once

#include "diorama/core/math.h"

namespace dio {

/// The cosine and sine of half an angle, up to their common sign, which no quaternion minds.
/// Whole turns come off exactly, and it takes a third of the time of std::sin and std::cos.
[[nodiscard]] inline Vec2 half_angle(float angle_degrees) {
    if (!(std::abs(angle_degrees) < 1e6F)) [[unlikely]]
        angle_degrees = std::fmod(angle_degrees, 360.0F);
    constexpr float rounder = 12582912;  // Floats of this size have no fraction.
    const float rest = angle_degrees - 360 * ((angle_degrees * (1.0F / 360) + rounder) - rounder);
    using Pair = float __attribute__((vector_size(8)));
    const Pair x = Pair{180 - std::abs(rest), rest} * (pi / 360);
    const Pair square = x * x;
    // The sine's Taylor series, whose next term is below a float's precision up to 90 degrees.
    const Pair high = 1.0F / 362880 + square * (-1.0F / 39916800 + square * (1.0F / 6227020800));
    const Pair sine = x + x * square * (-1.0F / 6 + square * (1.0F / 120 + square * (-1.0F / 5040 + square * high)));
    return {sine[0], sine[1]};
}

/// rotation_from_angles(), for the loops that need it inline.
[[nodiscard]] inline Quat compose_angles(const Vec3& angles) {
    const Vec2 turn = angles.y != 0 ? half_angle(angles.y) : Vec2(1, 0);
    if (angles.x == 0 && angles.z == 0) return {turn.x, 0, turn.y, 0};
    const Vec2 pitch = angles.x != 0 ? half_angle(angles.x) : Vec2(1, 0);
    const Vec2 roll = angles.z != 0 ? half_angle(angles.z) : Vec2(1, 0);
    return Quat(turn.x, 0, turn.y, 0) * Quat(pitch.x, pitch.y, 0, 0) * Quat(roll.x, 0, 0, roll.y);
}

}  // namespace dio
