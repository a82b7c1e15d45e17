#include "support/support.h"

namespace dio {
namespace {

class Tweens : public testing::Test {
protected:
    Scene scene;
    Ref<Sphere> ball = scene.add<Sphere>({.radius = 1}, {.name = "ball"});
};

TEST(Easing, FollowsPennersEquations) {
    EXPECT_DOUBLE_EQ(ease(Ease::in, 0.25), 1.0 / 16);
    EXPECT_DOUBLE_EQ(ease(Ease::out, 0.25), 7.0 / 16);
    EXPECT_DOUBLE_EQ(ease(Ease::cubic_in_out, 0.75), 15.0 / 16);
    EXPECT_NEAR(ease(Ease::sine_out, 1.0 / 3), 0.5, 1e-12);
    EXPECT_NEAR(ease(Ease::back_in, 0.42), -0.1, 1e-4);
    EXPECT_NEAR(ease(Ease::bounce_out, 1.5 / 2.75), 0.75, 1e-12);
    EXPECT_NEAR(ease(Ease::bounce_out, 2.625 / 2.75), 0.984375, 1e-12);
    EXPECT_EQ(ease(Ease::step, 0.99), 0);
}

TEST(Easing, EveryCurveRunsFromZeroToOneWithNoJump) {
    for (std::size_t curve = 2; curve < enum_names(Ease{}).size(); ++curve) {
        for (int at = 0; at < 10'000; ++at) {
            ASSERT_NEAR(ease(Ease(curve), at / 1e4), ease(Ease(curve), (at + 1) / 1e4), 0.003) << curve << ' ' << at;
        }
    }
}

TEST_F(Tweens, ReachTheirValueOnTimeAndEnd) {
    int ends = 0;
    const auto moving =
        tween(ball, &NodeOptions::position, {8, 0, 0}, {.seconds = 2, .on_end = [&](Node&) { ++ends; }});
    tween(ball, &NodeOptions::rotation, {0, 720, 0}, {.seconds = 2, .ease = Ease::linear});
    tween(ball, &NodeOptions::scale, Vec3(3), {.seconds = 0});
    scene.advance(0.5);
    EXPECT_TRUE(is_near(ball.position(), {1, 0, 0}));
    EXPECT_NEAR(ball.rotation().y, 180, 1e-3);
    EXPECT_EQ(ball.scale(), Vec3(3));
    scene.advance(1.5);
    EXPECT_EQ(ball.position(), DVec3(8, 0, 0));
    EXPECT_FALSE(moving);
    EXPECT_EQ(ends, 1);
    EXPECT_GT(scene.seconds_at_rest(), 0);
}

TEST_F(Tweens, ChangeShapesMaterialsAndFieldsOfFields) {
    ball.set(&Material::texture, {.scale = {2, 2}});
    const TweenOptions steady{.ease = Ease::linear};
    tween(ball, &Sphere::radius, 3, steady);
    tween(ball, &Material::roughness, 1, steady);
    tween(ball, &Material::color, {0, 0.4F, 1, 0}, steady);
    tween(ball, &Material::texture, &Texture::offset, {1, 0}, steady);
    scene.step(0.5);
    EXPECT_NEAR(ball.bounds().max.y, 2, 1e-5);
    EXPECT_FLOAT_EQ(ball.material().roughness, 0.75F);
    EXPECT_EQ(ball.material().metallic, 0);
    EXPECT_EQ(ball.material().color, (Color{0.4F, 0.6F, 0.9F, 0.5F}));
    EXPECT_EQ(ball.material().texture, (Texture{.offset = {0.5F, 0}, .scale = {2, 2}}));
}

TEST_F(Tweens, WhatCannotBlendChangesAtItsKey) {
    const SharedImage image = share(Image({2, 2}));
    track(ball, &NodeOptions::visible, {{1, false, Ease::step}});
    track(ball, &NodeOptions::name, {{1, "gone"}});
    track(ball, &Material::alpha, {{1, AlphaMode::mask}});
    track(ball, &Material::texture, &Texture::image, {{1, image}});
    scene.step(0.75);
    EXPECT_TRUE(ball.visible());
    EXPECT_EQ(ball.name(), "ball");
    EXPECT_EQ(ball.material(), Material{});
    scene.step(0.25);
    EXPECT_FALSE(ball.visible());
    EXPECT_EQ(ball.name(), "gone");
    EXPECT_EQ(ball.material().alpha, AlphaMode::mask);
    EXPECT_EQ(ball.material().texture.image.get(), image.get());
}

TEST_F(Tweens, LoopPingPongAndPause) {
    track(ball, &Sphere::radius, {{0, 1}, {1, 5}, {2, 3}}, {.playback = Playback::loop});
    const auto swing =
        track(ball, &NodeOptions::position, {{0, {0, 0, 0}}, {2, {4, 0, 0}}}, {.playback = Playback::ping_pong});
    scene.step(3.5);
    EXPECT_FLOAT_EQ(ball.get(&Sphere::radius), 4);
    EXPECT_TRUE(is_near(ball.position(), {1, 0, 0}));
    swing->speed = 0;
    scene.step(4000.75);
    EXPECT_FLOAT_EQ(ball.get(&Sphere::radius), 2);
    EXPECT_TRUE(is_near(ball.position(), {1, 0, 0}));
}

TEST_F(Tweens, ASmoothTrackIsACatmullRomCurve) {
    track(ball, &NodeOptions::position,
          {{0, {1, 0, 0}}, {1, {0, 1, 0}}, {2, {-1, 0, 0}}, {3, {0, -1, 0}}, {4, {1, 0, 0}}},
          {.playback = Playback::loop, .smooth = true});
    // Halfway between two keys, the four weights are -1, 9, 9 and -1 sixteenths.
    scene.step(0.5);
    EXPECT_TRUE(is_near(ball.position(), {0.625, 0.625, 0}));
    scene.step(3);
    EXPECT_TRUE(is_near(ball.position(), {0.625, -0.625, 0}));
}

TEST_F(Tweens, ALaterOneTakesOverFromWhereTheEarlierIs) {
    const auto first = tween(ball, &NodeOptions::position, {10, 0, 0}, {.seconds = 10, .ease = Ease::linear});
    tween(ball, &NodeOptions::position, {2, 4, 0}, {.delay = 2});
    for (const double seconds : {1.0, 1.0, 0.5}) scene.step(seconds);
    EXPECT_FALSE(first);
    EXPECT_TRUE(is_near(ball.position(), {2, 2, 0}));
}

TEST_F(Tweens, AnOvershootStaysInRange) {
    const LogCapture log;
    tween(ball, &Sphere::radius, 0.01F, {.ease = Ease::elastic_out});
    tween(ball, &Material::color, colors::red, {.ease = Ease::back_out});
    scene.advance(1);
    EXPECT_THAT(log.messages, IsEmpty());
    EXPECT_EQ(ball.get(&Sphere::radius), 0.01F);
    EXPECT_EQ(ball.material().color, colors::red);
}

TEST_F(Tweens, GoOnAfterASaveInMidFlight) {
    const Folder folder;
    tween(ball, &NodeOptions::position, {8, 0, 0}, {.seconds = 2});
    tween(ball, &Material::metallic, 1, {.ease = Ease::linear, .delay = 1});
    scene.step(0.5);
    or_throw(scene.save(folder / "a.dio"));
    Scene loaded;
    or_throw(loaded.load(folder / "a.dio"));
    loaded.step(1);
    EXPECT_TRUE(is_near(loaded.find("ball").position(), {7, 0, 0}));
    EXPECT_FLOAT_EQ(loaded.find("ball").material().metallic, 0.5F);
}

TEST_F(Tweens, BadOnesAreRefusedByName) {
    EXPECT_THAT(error_of([&] { tween(ball, &Sphere::radius, -1); }), HasSubstr("radius: must be above 0"));
    EXPECT_THAT(error_of([&] { tween(ball, &Cube::size, Vec3(1)); }), HasSubstr("the node is a Sphere"));
    EXPECT_THAT(error_of([&] { tween(ball, &Sphere::radius, 1, {.seconds = -1}); }), HasSubstr("at least 0"));
    EXPECT_THAT(error_of([&] { tween(ball, &Material::texture, {}); }), HasSubstr("fields of the Texture"));
    EXPECT_THAT(error_of([&] { track(ball, &Sphere::radius, {{2, 1}, {1, 2}}); }), HasSubstr("comes after"));
    EXPECT_FALSE(ball.attached<Tween>());

    const LogCapture log;
    ball.attach<Tween>({.property = "raduis", .keys = {{1, {2}}}});
    scene.advance(1);
    EXPECT_THAT(log.messages, ElementsAre(HasSubstr("Sphere has no property \"raduis\"")));
}

TEST(TweenInAFile, ThatDoesNotFitItsNodeFailsTheLoadWithItsLine) {
    const Folder folder;
    Scene scene;
    const auto load = [&](const std::string& tween) {
        return error_of(scene.load(folder.write("a.dio", R"({"diorama": 1, "nodes": [{"type": "Cube"},
            {"type": "Sphere", "behaviors": [{"type": "Tween", )" +
                                                             tween + "}]}]}")));
    };
    EXPECT_THAT(load(R"("property": "girth", "keys": [{"value": [1]}])"),
                AllOf(HasSubstr("a.dio:2:"), HasSubstr("girth")));
    EXPECT_THAT(load(R"("property": "radius", "keys": [{"value": [-1]}])"), HasSubstr("must be above 0"));
    EXPECT_THAT(load(R"("property": "stop_angle", "keys": [{"value": [400]}])"), HasSubstr("by 360 at most"));
    EXPECT_THAT(load(R"("property": "radius")"), HasSubstr("no keys"));
    EXPECT_THAT(scene.root().children(), IsEmpty());
    EXPECT_EQ(load(R"("property": "radius", "keys": [{"value": [1]}])"), "");
}

TEST_F(Tweens, AnOvershootStopsAtALimitThatAnotherPropertySets) {
    const LogCapture log;
    ball.set(&Sphere::stop_angle, 90);
    const auto ring = scene.add<Torus>({.major_radius = 0.5F});
    tween(ball, &Sphere::stop_angle, 360, {.ease = Ease::elastic_out});
    tween(ring, &Torus::minor_radius, 0.49F, {.ease = Ease::back_out});
    scene.step(0.58);
    EXPECT_NEAR(ring.get(&Torus::minor_radius), 0.5, 1e-3);
    scene.advance(0.5);
    EXPECT_EQ(ball.get(&Sphere::stop_angle), 360);
    EXPECT_EQ(ring.get(&Torus::minor_radius), 0.49F);
    EXPECT_THAT(log.messages, IsEmpty());
}

TEST_F(Tweens, ATargetPastSuchALimitNeedsATweenThatMakesRoom) {
    const auto ring = scene.add<Torus>();
    EXPECT_THAT(error_of([&] { tween(ring, &Torus::minor_radius, 3); }), HasSubstr("at most major_radius"));
    const LogCapture log;
    const auto stuck = scene.add<Torus>().attach<Tween>({.property = "minor_radius", .keys = {{1, {3}}}});
    tween(ring, &Torus::major_radius, 4);
    tween(ring, &Torus::minor_radius, 3);
    scene.advance(1.5);
    EXPECT_EQ(ring.get(&Torus::minor_radius), 3);
    EXPECT_EQ(stuck->state, Tween::State::broken);
    EXPECT_THAT(log.messages, ElementsAre(HasSubstr("at most major_radius")));
}

TEST_F(Tweens, AColorKeyNeedsNoAlphaAndAStepOfNoTimeShowsTheFirst) {
    const Folder folder;
    or_throw(scene.load(folder.write("a.dio", R"({"diorama": 1, "nodes": [{"type": "Cube", "name": "box", "behaviors": [
        {"type": "Tween", "property": "material.color",
         "keys": [{"value": [1, 0, 0]}, {"time": 2, "value": [0, 0, 1, 0]}]}]}]})")));
    scene.step(0);
    EXPECT_EQ(scene.find("box").material().color, (Color{1, 0, 0, 1}));
    scene.step(1);
    EXPECT_EQ(scene.find("box").material().color, (Color{0.5F, 0, 0.5F, 0.5F}));
}

}  // namespace
}  // namespace dio
