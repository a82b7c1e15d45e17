#pragma once

#include "diorama/mascot/bones.h"
#include "diorama/mascot/parts.h"

namespace dio::fox {

/// Where a foot is, as if it were the left one.
struct Footing {
    float ahead = 0;  ///< Meters from where it rests.
    float out = 0;
    float lift = 0;   ///< Meters from the ground to its lowest point.
    float pitch = 0;  ///< Degrees that it rolls onto its toe; below 0, onto its heel.
    float turn = 0;   ///< Degrees that the toe points outward.
};

/// One moment of a clip. The legs follow from the hips and the feet.
struct Posture {
    Vec3 shift{0};  ///< Of the hips.
    std::array<Footing, 2> feet{};
    Expression expression{};
    std::array<Vec3, bone_count> angles{};  ///< Degrees away from rest; those of the right side are mirrored.

    [[nodiscard]] Vec3& operator()(Bone bone, Side side = Side::left) { return angles[number_of(bone, side)]; }
    [[nodiscard]] Footing& footing(Side side) { return feet[static_cast<std::size_t>(side)]; }
};

/// Each bone's rotation in its parent's space.
[[nodiscard]] std::array<Quat, bone_count> rotations_of(Posture posture);

}  // namespace dio::fox
