// These need an X server of their own, with a window manager; see tests/CMakeLists.txt.
#include <algorithm>
#include <thread>

#include "support/support.h"

namespace dio {
namespace {

class OnScreen : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_TRUE(window.on_screen());
        app.view().settings().background = colors::blue;
        ASSERT_TRUE(comes_to_show("first", colors::blue));
    }

    /// Runs the loop until the condition holds; the limit only keeps a failure from hanging.
    bool run_until(const std::function<bool()>& condition) {
        for (const double end = real_time() + 30; real_time() < end;
             std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
            app.run_frame();
            if (condition()) return true;
        }
        return false;
    }
    static std::string id_of(const std::string& title) {
        const std::string lines = run_program({"xdotool", "search", "--sync", "--onlyvisible", "--name", "^" + title});
        return lines.substr(0, lines.find('\n'));
    }
    /// What the X server has at the window's center.
    bool comes_to_show(const std::string& title, const Color& color) {
        return run_until([&] {
            const Image image =
                or_throw(decode_image(run_program({"import", "-window", id_of(title), "png:-"})))->image;
            return is_color(image.at(image.width() / 2, image.height() / 2), color);
        });
    }

    App app{{.title = "first", .size = {200, 100}, .position = {{50, 50}}}};
    Window& window = app.window();
};

TEST_F(OnScreen, ShowsChangesAndDrawsNothingWhileThereAreNone) {
    app.view().settings().tone_map = ToneMap::none;
    const Node cube = app.scene().add<Cube>();
    for (const auto& [samples, color] : {std::pair(1, colors::red), std::pair(4, colors::green)}) {
        app.view().settings().samples = samples;
        cube.set_material(flat(color));
        EXPECT_TRUE(comes_to_show("first", color));
    }
    int frames = 0;
    app.view().after_draw().add([&] { ++frames; });
    for (int pass = 0; pass < 10; ++pass) app.run_frame();
    EXPECT_EQ(frames, 0);
}

TEST_F(OnScreen, WindowsAndOffScreenViewsTakeTurns) {
    app.scene().add<Cube>({}, {.visible = false});
    Window& second = app.add_window({.title = "second", .size = {100, 100}, .position = {{400, 50}}});
    second.view().settings().background = colors::red;
    View hidden(app.scene(), {4, 4});
    hidden.settings().background = colors::green;
    EXPECT_TRUE(comes_to_show("second", colors::red));
    EXPECT_EQ(count_pixels(or_throw(hidden.snapshot()), colors::green), 16);
    EXPECT_EQ(count_pixels(or_throw(app.view().snapshot({8, 8})), colors::blue), 64);
    app.view().settings().background = colors::yellow;
    EXPECT_TRUE(comes_to_show("first", colors::yellow));
    window.close();
    EXPECT_TRUE(app.run_frame());
    second.close();
    EXPECT_FALSE(app.run_frame());
}

TEST_F(OnScreen, KeysGoByTheirPlaceAndTextByWhatWasTyped) {
    std::string text;
    bool pressed = false;
    app.on_key(Key::w, [&] { pressed = true; });
    app.on_update([&](const Tick& tick) { text += tick.input.text(); });
    run_program({"xdotool", "windowfocus", "--sync", id_of("first"), "keydown", "shift+w"});
    EXPECT_TRUE(
        run_until([&] { return pressed && app.input().held(Key::w) && app.input().shift() && text.starts_with('W'); }));
    run_program({"xdotool", "keyup", "shift+w"});
    EXPECT_TRUE(run_until([&] { return !app.input().held(Key::w); }));
}

TEST_F(OnScreen, AClickPicksWhatIsUnderThePointerAndTheWheelTurns) {
    app.scene().add<Camera>({.projection = Projection::pixels});
    const Node card = app.scene().add<Plane>({.width = 4, .height = 4}, {.position = {150, 80, 0}});
    Node picked;
    float notches = 0;
    app.on_update([&](const Tick& tick) {
        if (tick.input.pressed(MouseButton::left)) picked = app.view().pick(tick.input.pointer());
        notches += tick.input.wheel().y;
    });
    run_program({"xdotool", "mousemove", "--window", id_of("first"), "150", "20", "click", "1", "click", "4"});
    EXPECT_TRUE(run_until([&] { return picked == card && notches == 1; }));
}

TEST_F(OnScreen, WithoutSwappingAFrameShowsOnlyWhenPresented) {
    app.view().settings().swap = false;
    app.view().settings().background = colors::red;
    app.view().draw();
    EXPECT_TRUE(comes_to_show("first", colors::blue));
    app.view().present();
    EXPECT_TRUE(comes_to_show("first", colors::red));
}

TEST_F(OnScreen, AnIdleClockWaitsOutFramesThatHaveInput) {
    app.clock().set_options({.mode = ClockMode::when_idle});
    std::optional<double> time_at_input;
    window.on_input().add([&](const InputEvent&) { time_at_input = app.scene().time(); });
    run_program({"xdotool", "mousemove", "--window", id_of("first"), "30", "30", "click", "1"});
    ASSERT_TRUE(run_until([&] { return time_at_input.has_value(); }));
    EXPECT_EQ(app.scene().time(), time_at_input);
    EXPECT_TRUE(run_until([&] { return app.scene().time() > time_at_input; }));
}

TEST_F(OnScreen, ACapturedCursorMovesOnPastTheWindowsEdge) {
    run_program(
        {"xdotool", "windowfocus", "--sync", id_of("first"), "mousemove", "--window", id_of("first"), "100", "50"});
    window.capture_cursor(true);
    float moved = 0;
    app.on_update([&](const Tick& tick) { moved += tick.input.pointer_movement().x; });
    // Farther than the screen is wide.
    EXPECT_TRUE(run_until([&] {
        run_program({"xdotool", "mousemove_relative", "60", "0"});
        return moved > 1500;
    }));
    window.capture_cursor(false);
}

TEST_F(OnScreen, FullScreenFillsTheCurrentModeAndComesBack) {
    const VideoMode mode = window.video_mode();
    EXPECT_EQ(mode.size, (Size{1024, 768}));
    EXPECT_EQ(std::ranges::count(window.video_modes(), mode), 1);
    EXPECT_THAT(error_of(window.set_video_mode({{123, 45}})), HasSubstr("123x45"));
    window.set_fullscreen(true);
    EXPECT_TRUE(run_until([&] { return app.view().size() == mode.size && app.input().view_size() == mode.size; }));
    window.set_fullscreen(false);
    EXPECT_TRUE(run_until([&] { return app.view().size() == Size{200, 100}; }));
    or_throw(window.set_video_mode(mode));
    EXPECT_TRUE(run_until([&] { return window.fullscreen() && app.view().size() == mode.size; }));
}

TEST_F(OnScreen, TheLoopCountsFramesInTheTitleAndReturnsTheStatus) {
    window.show_fps(true);
    app.scene().add<Cube>().attach<Spin>();
    app.on_idle().add([&] {
        if (window.fps() > 0) app.quit(7);
    });
    EXPECT_EQ(app.run(), 7);
    EXPECT_GT(window.mean_fps(), 0);
    EXPECT_THAT(run_program({"xdotool", "getwindowname", id_of("first")}),
                testing::ContainsRegex("first - [0-9]+ FPS"));
}

}  // namespace
}  // namespace dio
