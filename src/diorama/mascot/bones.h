#pragma once

#include "diorama/formats/model_data.h"

/// How the mascot is made. Its left is +X.
namespace dio::fox {

/// The numbers of its nodes and of its skin's joints. Those of the right side follow those of the left.
// clang-format off
enum Bone : std::uint8_t {
    hips, spine, chest, neck, skull, scarf, tail, tail_tip,
    ear, upper_arm, forearm, hand, grip, thigh, shin, foot,
};
// clang-format on
inline constexpr std::size_t bones_of_a_side = foot + 1 - ear;
inline constexpr std::size_t bone_count = foot + 1 + bones_of_a_side;

enum class Side : std::uint8_t { left, right };
inline constexpr std::array sides{Side::left, Side::right};

[[nodiscard]] constexpr std::size_t number_of(Bone bone, Side side) {
    return bone + (side == Side::right && bone >= ear ? bones_of_a_side : 0);
}
/// A point or direction of the left side, as it is on this one.
[[nodiscard]] inline Vec3 on_side(const Vec3& point, Side side) {
    return {side == Side::left ? point.x : -point.x, point.y, point.z};
}

/// Degrees that the arms hang away from the body at rest.
inline constexpr float arm_spread = 20;
/// Where the flat of a sole begins and ends, in meters ahead of the ankle.
inline constexpr float heel_reach = -0.06F;
inline constexpr float toe_reach = 0.14F;

/// In the model, at rest.
[[nodiscard]] Vec3 place_of(Bone bone, Side side = Side::left);
/// Adds the bones to an empty model, and returns their skin. At rest only the grips are rotated.
std::uint32_t add_bones(ModelData& model);

}  // namespace dio::fox
