#include "diorama/mascot/posture.h"

#include <algorithm>

namespace dio::fox {
namespace {

Quat mirrored_rotation(const Vec3& angles, Side side) {
    return rotation_from_angles(side == Side::left ? angles : angles * Vec3(1, -1, -1));
}

/// For a bone that hangs straight down at rest.
Quat hanging_along(const Vec3& way, const Vec3& hinge) {
    const Vec3 up = -normalize(way);
    return glm::quat_cast(Mat3(hinge, up, cross(hinge, up)));
}

void bend_leg(const Vec3& shift, const Footing& footing, Side side, std::array<Quat, bone_count>& rotations) {
    const Quat heading = mirrored_rotation({0, footing.turn, 0}, side);
    const Quat sole = mirrored_rotation({footing.pitch, footing.turn, 0}, side);
    const Vec3 pivot(0, -place_of(foot).y, footing.pitch > 0 ? toe_reach : heel_reach);
    const Vec3 ankle =
        on_side(place_of(foot) + Vec3(footing.out, footing.lift, footing.ahead), side) + heading * pivot - sole * pivot;
    const Vec3 hip = place_of(hips) + shift + rotations[hips] * (place_of(thigh, side) - place_of(hips));

    // The thigh and the shin are equally long, so the knee stands out from the middle, above the toe.
    const float bone = distance(place_of(thigh), place_of(shin));
    const Vec3 half = (ankle - hip) / 2.0F;
    const Vec3 hinge = normalize(cross(heading * Vec3(0, 0, 1), half));
    const Vec3 knee = normalize(cross(half, hinge)) * std::sqrt(std::max(bone * bone - dot(half, half), 0.0F));
    const Quat upper = hanging_along(half + knee, hinge);
    const Quat lower = hanging_along(half - knee, hinge);
    rotations[number_of(thigh, side)] = conjugate(rotations[hips]) * upper;
    rotations[number_of(shin, side)] = conjugate(upper) * lower;
    rotations[number_of(foot, side)] = conjugate(lower) * sole;
}

}  // namespace

std::array<Quat, bone_count> rotations_of(Posture posture) {
    std::array<Quat, bone_count> rotations{};
    for (std::size_t bone = 0; bone < bone_count; ++bone)
        rotations[bone] = mirrored_rotation(posture.angles[bone], bone <= foot ? Side::left : Side::right);
    for (const Side side : sides) {
        // An arm's angles count from hanging straight down, so that its elbow and wrist are true hinges.
        const Quat spread = mirrored_rotation({0, 0, arm_spread}, side);
        for (const Bone bone : {upper_arm, forearm, hand}) {
            Quat& rotation = rotations[number_of(bone, side)];
            rotation = (bone == upper_arm ? no_rotation : spread) * rotation * conjugate(spread);
        }
        bend_leg(posture.shift, posture.footing(side), side, rotations);
    }
    return rotations;
}

}  // namespace dio::fox
