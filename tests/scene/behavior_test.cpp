#include "support/support.h"

namespace dio {
namespace {

TEST(Behaviors, GetTheStepAndTheTotalTimeInTheOrderOfAttachment) {
    Scene scene;
    std::vector<double> calls;
    const Node node = scene.add<Group>();
    scene.on_update([&](const Tick& tick) { calls.push_back(tick.seconds); });
    node.on_update([&](Node&, const Tick& tick) { calls.push_back(tick.time); });
    scene.step(2);
    scene.step(0.5);
    EXPECT_THAT(calls, ElementsAre(2, 2, 0.5, 2.5));
}

TEST(Behaviors, SpinTurnsAtItsRateUntilItIsChangedOrDetached) {
    Scene scene;
    const Node node = scene.add<Cube>();
    const Attached<Spin> spin = node.attach<Spin>({.degrees_per_second = 10});
    scene.advance(2.51);
    EXPECT_NEAR(node.rotation().y, 25.1, 1e-3);
    node.attached<Spin>()->degrees_per_second = -25.1F;
    scene.advance(1);
    spin.detach();
    scene.advance(1);
    EXPECT_NEAR(node.rotation().y, 0, 1e-3);
    EXPECT_FALSE(spin);
    EXPECT_THAT(error_of([&] { spin->axis = {}; }), HasSubstr("not attached"));
}

TEST(Behaviors, MayRemoveTheirOwnNodeAndOthersWhichThenGetNoCalls) {
    Scene scene;
    const Node first = scene.add<Cube>();
    const Node second = scene.add<Cube>();
    std::string calls;
    first.on_update([&, text = std::string(40, 'a')](Node& node, const Tick&) {
        node.remove();
        second.remove();
        scene.add<Cube>().on_update([&](Node&, const Tick&) { calls += 'n'; });
        calls += text.back();
    });
    first.on_update([&](Node&, const Tick&) { calls += 'b'; });
    second.on_update([&](Node&, const Tick&) { calls += 'c'; });
    scene.step(1);
    scene.step(1);
    EXPECT_EQ(calls, "an");
}

TEST(Behaviors, MayDestroyTheSceneAsMayTimers) {
    for (const bool by_timer : {false, true}) {
        auto scene = std::make_unique<Scene>();
        int later_calls = 0;
        if (by_timer) scene->timers().every(0.001, [&] { scene.reset(); });
        scene->add<Cube>().on_update([&](Node&, const Tick&) { scene.reset(); });
        scene->on_update([&](const Tick&) { ++later_calls; });
        scene->advance(1);
        EXPECT_EQ(later_calls, 0);
    }
}

TEST(Behaviors, ReleaseWhatTheyHoldWhenTheirNodeGoes) {
    Scene scene;
    const auto token = std::make_shared<int>();
    const Node node = scene.add<Cube>();
    node.on_update([token](Node&, const Tick&) {});
    node.remove();
    EXPECT_EQ(token.use_count(), 1);
}

class Navigation : public testing::Test {
protected:
    void step(std::initializer_list<InputEvent> events, double seconds = 0) {
        for (const InputEvent& event : events) input.handle(event);
        scene.step(seconds, input);
        input.end_update();
    }

    Scene scene;
    Input input;
    Ref<Camera> camera = scene.add<Camera>({.fov = 90}, {.position = {0, 0, 10}});
};

TEST_F(Navigation, OrbitZoomsByATenthANotchAndSwingsWithADrag) {
    camera.attach<Orbit>({.degrees_per_pixel = 1});
    step({WheelEvent{{0, -2}}});
    EXPECT_TRUE(is_near(camera.position(), {0, 0, 12.1}));
    step({MoveEvent{.movement = {50, 0}}, ButtonEvent{}, MoveEvent{.movement = {90, 0}}});
    EXPECT_TRUE(is_near(camera.position(), {-12.1, 0, 0}));
    EXPECT_TRUE(is_near(camera.direction(), {1, 0, 0}));
}

TEST_F(Navigation, OrbitPansSoThatTheCenterFollowsThePointer) {
    camera.attach<Orbit>();
    // At 90 degrees, 200 pixels span 20 meters at the center.
    step({ResizeEvent{{200, 200}}, ButtonEvent{MouseButton::right}, MoveEvent{.movement = {30, 10}}});
    EXPECT_TRUE(is_near(camera.position(), {-3, 1, 10}));
}

TEST_F(Navigation, WalkingKeepsTheHeightAndLosingTheFocusStopsIt) {
    camera.set_pitch(-45);
    camera.attach<Fly>({.speed = 2, .walk = true});
    step({KeyEvent{Key::w}}, 1.5);
    step({FocusEvent{false}}, 1);
    EXPECT_TRUE(is_near(camera.position(), {0, 0, 7}));
}

TEST_F(Navigation, AFlightEasesToItsDestinationAndEnds) {
    const auto flight = camera.attach<Flight>({.destination = {8, 0, 10}, .look_at = {9, 0, 10}, .seconds = 2});
    scene.advance(0.5);
    EXPECT_NEAR(camera.position().x, 8 * (3.0 / 16 - 2.0 / 64), 1e-4);
    scene.advance(2);
    EXPECT_TRUE(is_near(camera.position(), {8, 0, 10}));
    EXPECT_TRUE(is_near(camera.direction(), {1, 0, 0}));
    EXPECT_FALSE(flight);
}

}  // namespace
}  // namespace dio
