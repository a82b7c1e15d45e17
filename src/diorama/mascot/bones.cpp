#include "diorama/mascot/bones.h"

#include "diorama/actor/rigging.h"

namespace dio::fox {
namespace {

struct BoneRow {
    std::string_view name;
    Bone parent;
    Vec3 place;
};

constexpr std::array<BoneRow, foot + 1> bone_rows{{
    {"hips", hips, {0, 0.55F, 0}},
    {"spine", hips, {0, 0.61F, 0}},
    {"chest", spine, {0, 0.74F, 0}},
    {"neck", chest, {0, 0.9F, 0}},
    {"head", neck, {0, 0.97F, 0}},
    {"scarf", chest, {0.05F, 0.91F, -0.12F}},
    {"tail", hips, {0, 0.53F, -0.1F}},
    {"tail_tip", tail, {0, 0.53F, -0.33F}},
    {"ear", skull, {0.13F, 1.26F, -0.02F}},
    {"upper_arm", chest, {0.145F, 0.825F, 0}},
    {"forearm", upper_arm, {0.2031F, 0.6653F, 0}},
    {"hand", forearm, {0.2544F, 0.5243F, 0}},
    {"grip", hand, {0.2698F, 0.482F, 0}},
    {"thigh", hips, {0.082F, 0.52F, 0}},
    {"shin", thigh, {0.082F, 0.31F, 0}},
    {"foot", shin, {0.082F, 0.1F, 0}},
}};

std::string name_of(Bone bone, Side side) {
    return (bone < ear ? "" : (side == Side::left ? "left_" : "right_")) + std::string(bone_rows[bone].name);
}

}  // namespace

Vec3 place_of(Bone bone, Side side) { return on_side(bone_rows[bone].place, bone < ear ? Side::left : side); }

std::uint32_t add_bones(ModelData& model) {
    std::vector<Joint> joints(bone_count);
    for (const Side side : sides) {
        for (std::size_t row = 0; row < bone_rows.size(); ++row) {
            const auto bone = static_cast<Bone>(row);
            joints[number_of(bone, side)] = {
                name_of(bone, side), bone == hips ? "" : name_of(bone_rows[row].parent, side), place_of(bone, side)};
        }
    }
    const std::uint32_t skin = add_skeleton(model, joints);
    // What a hand holds points along the forearm. No vertex is bound to a grip.
    for (const Side side : sides) {
        model.nodes[number_of(grip, side)].transform.rotation =
            rotation_toward(place_of(grip, side) - place_of(hand, side), {0, 0, 1});
    }
    return skin;
}

}  // namespace dio::fox
