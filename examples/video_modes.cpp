// Lists the screen's modes. M switches to the next one, W goes back to a window, and L changes the letterbox.
#include <diorama/diorama.h>

#include <iostream>

int main() {
    dio::App app({.title = "Video modes: M, W, L"});
    dio::Window& window = app.window();
    for (int index = -3; index <= 3; ++index) {
        auto cube = app.scene().add<dio::Cube>({}, {.position = {1.7 * index, 0, 0}, .rotation = {25, 15 * index, 0}});
        cube->set_material({.color = dio::hsv(200 + 25 * static_cast<float>(index), 0.7F), .roughness = 0.3F});
        cube->attach<dio::Spin>();
    }
    // Measured across the width, the row stays in view at any aspect.
    app.scene().add<dio::Camera>({.fov = 50, .fit = dio::FitSide::width}, {.position = {0, 0, 14}});

    const std::vector<dio::VideoMode> modes = window.video_modes();
    for (const dio::VideoMode& mode : modes) {
        std::cout << mode.size.width << 'x' << mode.size.height << ", " << mode.color_bits << " bits, "
                  << mode.refresh_rate << " Hz" << (mode == window.video_mode() ? " (current)\n" : "\n");
    }
    std::size_t next_mode = 0;
    app.on_key(dio::Key::m, [&] {
        const dio::Result<> switched = window.set_video_mode(modes[next_mode++ % modes.size()]);
        if (!switched) dio::log(dio::LogLevel::warning, switched.error().message);
    });
    app.on_key(dio::Key::w, [&] { window.set_fullscreen(false); });

    constexpr std::array aspects{2.39F, 16.0F / 9, 16.0F / 10, 4.0F / 3, 0.0F};
    std::size_t aspect = 0;
    app.view().settings().aspect = aspects[aspect];
    app.on_key(dio::Key::l, [&] { app.view().settings().aspect = aspects.at(++aspect % aspects.size()); });
    return app.run();
}
