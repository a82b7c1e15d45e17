#include "support/support.h"

namespace dio {
namespace {

TEST(App, ACaptureSavesTheSceneAtItsTime) {
    const Folder folder;
    App::capture(Capture{folder / "a.png", 2});
    App app({.size = {32, 16}});
    App::capture({});
    app.on_update(
        [&](const Tick& tick) { app.view().settings().background = {static_cast<float>(tick.time / 4), 0, 0}; });
    EXPECT_EQ(app.run(), 0);
    EXPECT_TRUE(is_color(or_throw(load_image(folder / "a.png"))->image.at(31, 15), {0.5, 0, 0}));
}

TEST(App, WithNoDisplaySavesAPictureAndOverwritesNothing) {
    const Folder folder;
    folder.write("diorama.png", "mine");
    const auto home = std::filesystem::current_path();
    std::filesystem::current_path(folder / "");
    EXPECT_EQ(App({.size = {8, 8}}).run(), 0);
    std::filesystem::current_path(home);
    EXPECT_EQ(folder.read("diorama.png"), "mine");
    EXPECT_TRUE(load_image(folder / "diorama-2.png"));
}

TEST(App, EachKeyPressReachesExactlyOneFixedStep) {
    App app({.size = {8, 8}});
    double now = 0;
    app.clock().set_options({.fixed_step = 1, .source = [&] { return now; }});
    std::string steps;
    app.on_update([&](const Tick& tick) { steps += tick.input.pressed(Key::a) ? 'p' : '-'; });
    app.window().send(KeyEvent{Key::a});
    for (const double moment : {0.0, 0.5, 3.0}) {
        now = moment;
        app.run_frame();
    }
    app.clock().set_paused(true);
    now = 9;
    app.run_frame();
    EXPECT_EQ(steps, "p--");
}

TEST(App, AManualClockStepsOnlyByHand) {
    App app({.size = {8, 8}});
    app.clock().set_options({.mode = ClockMode::manual, .source = [now = 0.0]() mutable { return ++now; }});
    app.run_frame();
    app.step(0.25);
    app.run_frame();
    EXPECT_EQ(app.scene().time(), 0.25);
}

TEST(App, MayBeDestroyedInItsOwnCallback) {
    auto app = std::make_unique<App>(WindowOptions{.size = {8, 8}});
    app->clock().set_options({.source = [now = 0.0]() mutable { return ++now; }});
    app->on_update([&](const Tick&) { app.reset(); });
    EXPECT_FALSE(app->run_frame());
}

}  // namespace
}  // namespace dio
