#include <diorama/actor/retarget.h>
#include <diorama/formats/model_files.h>

#include "actor/figures.h"

namespace dio {
namespace {

TEST_F(Actors, NodesFollowABoneFromAnywhereInTheTree) {
    const auto actor = add_arm({.clip = "raise"}, {.position = {0, 0, 5}, .scale = Vec3(2)});
    const Node held = actor.socket("hand").add<Cube>({}, {.position = {1, 0, 0}});
    const Node loose = scene.add<Group>({}, {.position = {7, 7, 7}}).add<Cube>();
    loose.attach<FollowBone>({.bone = "elbow", .actor = actor, .offset = {1, 0, 0}});
    scene.advance(0.5);
    EXPECT_TRUE(is_near(held.world_position(), polar(10, 45) + DVec3(0, 0, 5)));
    EXPECT_TRUE(is_near(loose.world_position(), polar(6, 45) + DVec3(0, 0, 5)));
    EXPECT_EQ(actor.socket("HAND"), held.parent());

    actor.set(&Actor::time, 0);
    EXPECT_TRUE(is_near(held.bounds().center(), {10, 0, 5})) << "with no step";
    actor.remove();
    scene.advance(0.1);
    EXPECT_TRUE(is_near(loose.world_position(), {6, 0, 5}));
}

TEST_F(Actors, AWrongBoneWarnsOnce) {
    const LogCapture log;
    const auto actor = add_arm();
    actor.add<Cube>().attach<FollowBone>({"tail"});
    actor.attach<ReachFor>({"elbow"});
    scene.advance(0.1);
    EXPECT_THAT(log.messages, ElementsAre(HasSubstr("tail"), HasSubstr("two bones")));
}

TEST_F(Actors, AHandReachesItsTargetAndTheElbowBendsAsAsked) {
    const auto actor = add_arm({.clip = "raise"}, {.position = {10, 0, 0}});
    const auto reach = actor.attach<ReachFor>({.bone = "hand", .point = {10, 0, 2}, .bend = {0, -1, 0}});
    scene.advance(0.3);
    EXPECT_TRUE(is_near(hand_of(actor), {10, 0, 2}, 1e-4));
    EXPECT_TRUE(is_near(actor.bone_transform("elbow").origin, {10, -std::sqrt(3.0), 1}, 1e-4));
    reach->point = {-100, 0, 0};
    scene.advance(0.1);
    EXPECT_TRUE(is_near(hand_of(actor), {6, 0, 0}, 1e-3));
    reach.detach();
    scene.advance(0.1);
    EXPECT_TRUE(is_near(hand_of(actor), DVec3(10, 0, 0) + polar(4, 45), 1e-4));
}

TEST_F(Actors, ABoneLooksAtATargetUpToItsLimit) {
    const auto actor = add_arm();
    const Node target = scene.add<Group>({}, {.position = DVec3(2, 0, 0) + polar(9, 30)});
    actor.attach<LookAt>({.bone = "elbow", .target = target, .front = {1, 0, 0}, .limit = 60});
    scene.advance(0.1);
    EXPECT_TRUE(is_near(hand_of(actor), DVec3(2, 0, 0) + polar(2, 30), 1e-4));
    target.set_position(DVec3(2, 0, 0) + polar(9, -150));
    scene.advance(0.1);
    EXPECT_TRUE(is_near(hand_of(actor), DVec3(2, 0, 0) + polar(2, -60), 1e-4));
}

TEST_F(Actors, APathIsFollowedAtASteadySpeed) {
    const Node walker = scene.add<Group>();
    const Node eye = scene.add<Camera>();
    const std::vector<DVec3> corners{{1e7, 0, 0}, {1e7 + 1, 0, 0}, {1e7 + 1, 0, 5}};
    const auto path =
        walker.attach<FollowPath>({.points = corners, .smooth = false, .speed = 2, .playback = Playback::once});
    eye.attach<FollowPath>({.points = corners, .smooth = false, .speed = 7, .playback = Playback::ping_pong});
    scene.advance(1);
    EXPECT_TRUE(is_near(walker.position(), {1e7 + 1, 0, 1}));
    EXPECT_TRUE(is_near(walker.direction(), {0, 0, 1}));
    EXPECT_TRUE(is_near(eye.position(), {1e7 + 1, 0, 4}));
    EXPECT_TRUE(is_near(eye.direction(), {0, 0, -1})) << "on its way back";
    scene.advance(3);
    EXPECT_FALSE(path);
    EXPECT_TRUE(is_near(walker.position(), corners[2]));
}

TEST_F(Actors, ASmoothClosedPathThroughACircleStaysOnIt) {
    std::vector<DVec3> ring;
    ring.reserve(24);
    for (int step = 0; step < 24; ++step) ring.push_back(polar(3, step * 15));
    const Node walker = scene.add<Group>();
    walker.attach<FollowPath>({.points = ring, .closed = true, .speed = 3 * radians(100.0)});
    scene.advance(4);
    EXPECT_TRUE(is_near(walker.position(), polar(3, 40), 5e-3));
}

TEST_F(Actors, AClipOfAnotherSkeletonKeepsTheActorsBoneLengths) {
    ModelData source = arm_model(2, "rig:");
    source.add({.name = "tail", .parent = 0});
    source.clips[1].tracks.push_back(quarter_turn("", 4).tracks[0]);
    source.clips[1].tracks.push_back({1, TrackKind::position, Interpolation::linear, {0}, {2, 0, 0}});
    or_throw(save_model(source, folder / "clips.glb"));
    ModelData longer = arm_model(5);
    longer.clips.clear();
    const auto actor = scene.add<Actor>({.model = shared_model(longer)});
    const LogCapture log;
    EXPECT_THAT(actor.add_clips({folder / "clips.glb"}), ElementsAre("tail"));
    EXPECT_THAT(log.messages, ElementsAre(HasSubstr("tail")));
    actor.play("bend");
    scene.advance(0.5);
    EXPECT_TRUE(is_near(hand_of(actor), DVec3(5, 0, 0) + polar(2, 45), 1e-4));
}

TEST_F(Actors, BonesWithOtherNamesAndAxesMoveAlikeInTheWorld) {
    // The same arm, with each bone's own axes turned some way.
    ModelData twisted = arm_model(2, "my_");
    twisted.clips.clear();
    Affine above;
    for (int bone = 0; bone < 3; ++bone) {
        const Affine placed = to_affine(
            {2.0 * bone, 0, 0}, rotation_from_angles(Vec3(70, -40, 110) * static_cast<float>(bone + 1)), Vec3(0.01F));
        twisted.nodes[bone].transform = decompose(relative_to(std::exchange(above, placed), placed));
    }
    EXPECT_THAT(error_of([&] { static_cast<void>(retarget(*arm, twisted)); }), HasSubstr("none of the bones"));
    twisted.clips =
        retarget(*arm, twisted,
                 std::vector<BoneMatch>{{"shoulder", "my_shoulder"}, {"elbow", "my_elbow"}, {"hand", "my_hand"}})
            .clips;
    const auto actor =
        scene.add<Actor>({.model = shared_model(twisted), .clip = "raise", .clip_layers = {{"bend"}, {"march"}}});
    scene.advance(0.5);
    EXPECT_TRUE(is_near(actor.bone_transform("my_hand").origin, DVec3(5, 0.5, 0) + polar(2, 45) + polar(2, 90), 1e-3));
}

TEST(Rigging, WeightsCrossOverAtAJointHoweverThickTheLimb) {
    Mesh mesh{.positions = {{0, 1, 3}, {0, 0.9F, 0.1F}, {0, 0.9F, 3}, {0, 0.5F, 1}, {0, 2.5F, 0}},
              .topology = Topology::points};
    bind_to_bones(mesh, std::vector<Joint>{{"a"}, {"b", "a", {0, 1, 0}}}, 0.25F);
    EXPECT_FLOAT_EQ(mesh.influences[0].weights[0], 0.5F);
    EXPECT_EQ(mesh.influences[1].joints[0], 0);
    EXPECT_EQ(mesh.influences[1].count(), 2);
    EXPECT_NEAR(mesh.influences[1].weights[1], mesh.influences[2].weights[1], 1e-4);
    EXPECT_EQ(mesh.influences[3], (Influences{{0}, {1}}));
    EXPECT_EQ(mesh.influences[4], (Influences{{1}, {1}}));
    EXPECT_THAT(error_of([&] { bind_to_bones(mesh, std::vector<Joint>{{"a", "b"}}); }), HasSubstr("parent"));
}

}  // namespace
}  // namespace dio
