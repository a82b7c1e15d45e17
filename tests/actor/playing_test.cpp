#include <diorama/formats/model_files.h>

#include "actor/figures.h"

namespace dio {
namespace {

TEST_F(Actors, AClipLoopsPlaysOnceOrSwings) {
    const auto looping = add_arm({.clip = "raise"});
    const auto once = add_arm({.clip = "RAISE", .playback = Playback::once});
    const auto swinging = add_arm({.clip = "0", .playback = Playback::ping_pong});
    const auto backward = add_arm({.clip = "raise", .speed = -1});
    scene.advance(1.25);
    EXPECT_TRUE(is_near(hand_of(looping), polar(4, 22.5)));
    EXPECT_TRUE(is_near(hand_of(once), polar(4, 90)));
    EXPECT_TRUE(is_near(hand_of(swinging), polar(4, 67.5)));
    EXPECT_TRUE(is_near(hand_of(backward), polar(4, 67.5)));
    EXPECT_TRUE(once.ended());
    EXPECT_FALSE(looping.ended());
    EXPECT_EQ(swinging.clip(), "raise");
    EXPECT_NEAR(looping.get(&Actor::time), 0.25, 1e-9);
}

TEST_F(Actors, AChangeOfClipFadesAllBonesOver) {
    const auto actor = add_arm({.clip = "raise", .time = 1 - 1e-7, .speed = 0, .fade = 1});
    scene.step(0);
    actor.play("bend");
    EXPECT_TRUE(is_near(hand_of(actor), polar(4, 90), 1e-4));
    scene.advance(0.25);
    EXPECT_TRUE(is_near(hand_of(actor), polar(4, 67.5), 1e-4));
    scene.advance(0.8);
    EXPECT_TRUE(is_near(hand_of(actor), {4, 0, 0}));
    EXPECT_EQ(scene.seconds_at_rest(), infinity);
}

TEST_F(Actors, PlayingTheLoopThatPlaysDoesNotRestartIt) {
    const auto actor = add_arm({.clip = "raise"});
    scene.advance(0.5);
    actor.play("raise");
    EXPECT_TRUE(is_near(hand_of(actor), polar(4, 45)));
    actor.play("raise", {.playback = Playback::once});
    EXPECT_TRUE(is_near(hand_of(actor), {4, 0, 0}));
}

TEST_F(Actors, TheEndCallsBackOnceAndThenStartsTheNextClip) {
    int ends = 0;
    const auto actor = add_arm({.fade = 0, .on_end = [&](Node&) { ++ends; }});
    const auto doomed = add_arm(
        {.clip = "raise", .playback = Playback::once, .then = "bend", .on_end = [](Node& node) { node.remove(); }});
    actor.play("raise", {.playback = Playback::once, .then = "bend"});
    scene.advance(1.5);
    EXPECT_EQ(ends, 1);
    EXPECT_EQ(actor.clip(), "bend");
    EXPECT_TRUE(is_near(hand_of(actor), DVec3(2, 0, 0) + polar(2, 45), 1e-4));
    EXPECT_FALSE(doomed);
}

TEST_F(Actors, ALayerMovesOnlyItsBonesByItsWeight) {
    const auto actor = add_arm({.clip = "raise"});
    actor.play_layer({.clip = "bend", .bones = {"elbow"}, .weight = 0.5F});
    actor.play_layer({.clip = "march", .bones = {"elbow"}});
    scene.advance(0.5);
    EXPECT_TRUE(is_near(hand_of(actor), polar(2, 45) + polar(2, 45 + 22.5), 1e-4));
    actor.stop_layer("bend");
    actor.stop_layer("march");
    scene.advance(0.25);
    EXPECT_THAT(actor.get(&Actor::clip_layers), IsEmpty());
    EXPECT_TRUE(is_near(hand_of(actor), polar(4, 67.5), 1e-4));
}

TEST_F(Actors, InPlaceTakesOutTravelAndKeepsHeight) {
    const auto actor = add_arm({.clip = "march", .time = 0.5, .in_place = true});
    EXPECT_TRUE(is_near(hand_of(actor), {4, 0.5, 0}));
}

TEST_F(Actors, FramesBlendAndALoopLeadsBackToTheFirst) {
    const auto actor = scene.add<Actor>({.model = shared_model(frames_model()), .clip = "slide", .time = 0.125});
    EXPECT_NEAR(actor.bounds().min.x, 1.25, 1e-5);
    EXPECT_NEAR(actor.frame(), 1.25, 1e-5);
    actor.set(&Actor::time, 0.35);
    EXPECT_NEAR(actor.bounds().min.x, 1.5, 1e-5);
    EXPECT_TRUE(is_color(seen_at(1.7, 0.2), colors::green));
    EXPECT_TRUE(is_color(seen_at(0.2, 0.2), colors::black));
    actor.set(&Actor::playback, Playback::once);
    EXPECT_NEAR(actor.bounds().min.x, 3, 1e-5);

    actor.set({.model = actor.get(&Actor::model), .clip = "slide", .frame_interval = 500});
    scene.advance(1);
    EXPECT_NEAR(actor.bounds().min.x, 2, 1e-5);
}

TEST_F(Actors, AWeaponTakesItsLeadersClipAndTime) {
    const auto weapon = scene.add<Actor>({.model = shared_model(frames_model())});
    const auto leader = scene.add<Actor>({.model = shared_model(frames_model()), .clip = "far"});
    weapon.set(&Actor::leader, leader);
    scene.advance(0.05);
    EXPECT_EQ(weapon.clip(), "far");
    EXPECT_NEAR(weapon.frame(), 0.5, 1e-5);
    EXPECT_NEAR(weapon.bounds().min.x, 4.5, 1e-5);
    leader.remove();
    scene.advance(0.06);
    EXPECT_GT(weapon.frame(), 0.9) << "it plays on alone";
}

TEST_F(Actors, WhatPlaysOnceBackwardStartsAtItsEnd) {
    const auto actor = add_arm({.clip = "raise", .playback = Playback::once, .speed = -1});
    const auto layered = add_arm({.clip_layers = {{.clip = "raise", .playback = Playback::once, .speed = -1}}});
    const Node walker = scene.add<Group>();
    walker.attach<FollowPath>({.points = {{0, 0, 0}, {4, 0, 0}}, .speed = -4, .playback = Playback::once});
    scene.advance(0.25);
    EXPECT_TRUE(is_near(hand_of(actor), polar(4, 67.5), 1e-4));
    EXPECT_TRUE(is_near(hand_of(layered), polar(4, 67.5), 1e-4));
    EXPECT_TRUE(is_near(walker.position(), {3, 0, 0}, 1e-4));
    scene.advance(1);
    EXPECT_TRUE(is_near(hand_of(scene.add(actor.get())), {4, 0, 0})) << "a copy of one that has ended";
}

TEST_F(Actors, AnExportKeepsRidersOnTheirBonesAndMovesAllActorsAtTheirRate) {
    const Node early = scene.add<Cube>({.size = Vec3(0.2F)}, {.name = "early"});
    const auto first = add_arm({.clip = "bend", .time = 0.3, .frame_interval = 2000});
    const auto second = add_arm({.frame_interval = 2000}, {.position = {0, 0, 5}});
    first.socket("hand").add<Cube>({.size = Vec3(0.2F)}, {.name = "held", .position = {1, 0, 0}});
    early.attach<FollowBone>({"hand", second});
    or_throw(scene.save(folder / "both.glb"));
    scene.clear();
    const auto both = scene.add<Actor>({.file = folder / "both.glb", .clip = "bend", .time = 1});
    EXPECT_EQ(both.clips().size(), 3);
    EXPECT_TRUE(is_near(both.find("held").bounds().center(), DVec3(2, 0, 0) + polar(3, 45), 1e-4));
    EXPECT_TRUE(is_near(both.find("early").bounds().center(), DVec3(2, 0, 5) + polar(2, 45), 1e-4));
}

TEST_F(Actors, AnSmdNamesEachBoneOnceAndSparesAStrangersClip) {
    const LogCapture log;
    add_arm();
    add_arm({}, {.position = {0, 0, 5}});
    folder.write("mine_bend.smd", "mine");
    EXPECT_THAT(error_of(scene.save(folder / "mine.smd")), HasSubstr("mine_bend.smd"));
    EXPECT_EQ(folder.read("mine_bend.smd"), "mine");
    or_throw(scene.save(folder / "two.smd"));
    or_throw(scene.save(folder / "two.smd"));
    const auto two = scene.add<Actor>({.file = folder / "two.smd",
                                       .clip = "two_bend",
                                       .playback = Playback::once,
                                       .time = 1,
                                       .clip_files = {{folder / "two_bend.smd"}}});
    EXPECT_TRUE(is_near(two.bounds().max, {2.5, 2, 5}, 1e-3));
}

TEST_F(Actors, AFrameListCutsClipsAcrossTheModelsOwn) {
    const auto actor = scene.add<Actor>({.model = shared_model(frames_model())});
    actor.add_clips({folder.write("a.AAF",
                                  "\xEF\xBB\xBF"
                                  "aaf\r\n2\r\n\r\n\"a, b\", 3, 4\r\nstill,1,1,morph")});
    EXPECT_THAT(actor.clips(), ElementsAre("slide", "far", "a, b", "still"));
    actor.play("a, b");
    scene.advance(0.05);
    EXPECT_NEAR(actor.bounds().min.x, 3.5, 1e-5);
    EXPECT_THAT(error_of([&] { actor.add_clips({folder.write("b.aaf", "AAF\n2\nx,0,1\ny,1\n")}); }),
                HasSubstr("b.aaf:4"));
    EXPECT_EQ(actor.clips().size(), 4);
}

TEST_F(Actors, BonesAreListedPosedAndKeyed) {
    const auto actor = add_arm({.clip = "bend", .time = 0.5});
    EXPECT_THAT(actor.bones(), ElementsAre("shoulder", "elbow", "hand"));
    EXPECT_TRUE(is_near(actor.angles()[1], {0, 0, 45}, 1e-3));
    actor.pose_bone({.bone = "1", .rotation = {0, 90, 0}});
    EXPECT_TRUE(is_near(hand_of(actor), {2, 0, -2}));
    actor.release_bone("elbow");
    actor.add_clip({"nod", {"shoulder"}, {{0, {{0, 0, 170}}}, {2, {{0, 0, -170}}}}});
    actor.play("nod");
    scene.advance(1);
    EXPECT_TRUE(is_near(hand_of(actor), {-4, 0, 0}, 1e-4)) << "the short way round";
    actor.set_angles(std::vector<Vec3>{{0, 0, 90}, {0, 0, -90}, {0, 0, 0}});
    EXPECT_TRUE(is_near(hand_of(actor), {2, 2, 0}));
}

TEST_F(Actors, AKeyEasesTheWayToIt) {
    const KeyedClip lift{"lift", {"shoulder"}, {{0, {Vec3(0)}}, {.time = 2, .angles = {{0, 0, 80}}, .ease = Ease::in}}};
    EXPECT_TRUE(is_near(hand_of(add_arm({.clip = "lift", .time = 1, .keyed_clips = {lift}})), polar(4, 20), 1e-4));
}

TEST_F(Actors, AModelShowsAMadeModelAtRest) {
    EXPECT_TRUE(is_near(scene.add<Model>({.model = arm}).bounds().max, {4, 0.5, 0}));
}

TEST_F(Actors, AMorphTargetIsHeldByName) {
    const auto actor = scene.add<Actor>({.model = shared_model(frames_model())});
    actor.set_morph("F4", -0.5F);
    EXPECT_NEAR(actor.bounds().min.x, -2, 1e-5);
    EXPECT_TRUE(is_color(seen_at(-1.8, 0.2), colors::green));
}

TEST_F(Actors, AWrongNameIsRefusedWithTheRightOnesAndChangesNothing) {
    const auto actor = add_arm({.clip = "raise", .time = 0.5});
    EXPECT_THAT(error_of([&] { actor.play("fly"); }), AllOf(HasSubstr("fly"), HasSubstr("raise, bend, march")));
    EXPECT_THAT(error_of([&] { actor.pose_bone({"tail"}); }), HasSubstr("shoulder, elbow, hand"));
    EXPECT_THAT(error_of([&] { actor.set_morph("smile", 1); }), HasSubstr("smile"));
    EXPECT_THAT(error_of([&] { actor.set(&Actor::leader, camera); }), HasSubstr("Actor.leader"));
    EXPECT_THAT(error_of([&] { actor.set(&Actor::speed, infinity); }), HasSubstr("Actor.speed"));
    EXPECT_TRUE(is_near(hand_of(actor), polar(4, 45)));
}

TEST_F(Actors, ASavedSceneGoesOnWhereItWas) {
    or_throw(save_model(*arm, folder / "arm.glb"));
    const auto actor = scene.add<Actor>({.file = folder / "arm.glb", .clip = "raise"}, {.name = "hero"});
    actor.play_layer({.clip = "bend", .speed = 0.5});
    actor.socket("hand").add<Cube>({}, {.name = "sword"});
    actor.find("skin").set_material(flat(colors::blue));
    scene.advance(0.25);
    or_throw(scene.save(folder / "scene.dio"));
    Scene other;
    or_throw(other.load(folder / "scene.dio"));
    other.advance(0.25);
    EXPECT_TRUE(is_near(other.find("sword").world_position(), polar(2, 45) + polar(2, 67.5), 1e-4));
    EXPECT_EQ(other.find("skin").material().color, colors::blue);
}

TEST_F(Actors, AModelThatTheProgramMadeIsEmbeddedOnce) {
    add_arm({.clip = "bend", .time = 0.5}, {.name = "first"});
    add_arm({}, {.name = "second"});
    or_throw(scene.save(folder / "scene.dio"));
    Scene other;
    or_throw(other.load(folder / "scene.dio"));
    EXPECT_TRUE(is_near(hand_of(other.find("first").as<Actor>()), DVec3(2, 0, 0) + polar(2, 45), 1e-4));
    EXPECT_EQ(other.find("first").get(&Actor::model), other.find("second").get(&Actor::model));
}

TEST_F(Actors, AFormsActorKeepsItsWayOfPlaying) {
    or_throw(scene.load(folder.write(
        "a.dfm",
        "object S: TGLScene\nobject Hero: TGLActor\nAnimationMode = aamBounceBackward\nInterval = 75\nend\nend\n")));
    const auto actor = scene.find("Hero").get<Actor>();
    EXPECT_EQ(actor.playback, Playback::ping_pong);
    EXPECT_EQ(actor.speed, -1);
    EXPECT_EQ(actor.frame_interval, 75);
}

TEST_F(Actors, AChangedFileIsLoadedAgainAndPlaysOn) {
    or_throw(save_model(*arm, folder / "arm.glb"));
    const auto actor = scene.add<Actor>({.file = folder / "arm.glb", .clip = "raise", .time = 0.5});
    FileWatcher watcher(scene);
    or_throw(save_model(arm_model(30.5F), folder / "arm.glb"));
    EXPECT_EQ(watcher.poll(), 1);
    EXPECT_TRUE(is_near(hand_of(actor), polar(32.5, 45), 1e-4));
}

}  // namespace
}  // namespace dio
