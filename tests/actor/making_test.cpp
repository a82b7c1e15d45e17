#include "actor/figures.h"

namespace dio {
namespace {

TEST_F(Actors, KeysMoveBonesToo) {
    const auto actor = add_arm({});
    const std::vector<Vec3> straight(2, Vec3(0));
    actor.add_clip({"duck", {"elbow", "shoulder"}, {{0, straight}, {2, straight, {{0, -1, 0}, {0, 0, 3}}}}});
    actor.play("duck", {.fade = 0});
    scene.advance(1);
    EXPECT_TRUE(is_near(hand_of(actor), {4, -0.5, 1.5}, 1e-4));
    EXPECT_THAT(error_of([&] { actor.add_clip({"bad", {"elbow"}, {{0, {Vec3(0)}, straight}}}); }),
                HasSubstr("2 offsets for 1 bones"));
}

TEST(Rigging, MakesMorphTargetsAndFindsNodes) {
    const Mesh mesh{.positions = {{1, 0, 0}, {0, 2, 0}}, .normals = {{0, 0, 1}, {0, 0, 1}}};
    const MorphTarget target = morph_target("lean", mesh, {{{1, 0, 3}, {0, 1, 0}}, {{0, 0, 1}, {1, 0, 0}}});
    EXPECT_EQ(target, (MorphTarget{"lean", {{0, 0, 3}, {0, -1, 0}}, {{0, 0, 0}, {1, 0, -1}}}));
    EXPECT_THAT(error_of([&] { std::ignore = morph_target("lean", mesh, {}); }), HasSubstr("0 vertices"));

    ModelData model;
    add_skeleton(model, std::vector<Joint>{{"hip"}, {"knee", "hip"}});
    EXPECT_EQ(node_named(model, "knee"), 1);
    EXPECT_THAT(error_of([&] { std::ignore = node_named(model, "toe"); }), HasSubstr("toe"));
}

}  // namespace
}  // namespace dio
