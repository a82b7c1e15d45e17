// A flight over endless mountains. W, A, S and D move, X and Z rise and sink, and the mouse looks around.
// Space hides the cursor, so that no button is needed.
#include <diorama/diorama.h>
#include <diorama/scene/navigator.h>
#include <diorama/terrain/terrain.h>

int main() {
    dio::App app({.title = "Fly-through: W A S D, X Z, Space"});
    dio::Scene& scene = app.scene();
    dio::ViewSettings& settings = app.view().settings();
    settings.background = dio::rgb(0xE9C9A8);
    settings.ambient = {0.52F, 0.55F, 0.68F};
    settings.fog = {
        .mode = dio::FogMode::exponential_squared, .color = settings.background, .end = 12000, .density = 2};
    scene.add<dio::Light>({.kind = dio::LightKind::parallel,
                           .color = dio::rgb(0xFFDDB0),
                           .intensity = 1.4F,
                           .direction = {-0.9F, -0.36F, 0.1F},
                           .shadows = true});

    auto terrain = scene.add<dio::Terrain>(
        {.fractal = dio::Fractal{.wavelength = 700, .amplitude = 650, .octaves = 9, .ridges = 0.8F},
         .spacing = dio::Vec2(3),
         .base = 650});
    auto camera = scene.add<dio::Camera>(
        {}, {.position = {0, terrain->height_at(0, 0).value_or(0) + 420, 0}, .rotation = {-10, 0, 0}});
    auto navigator =
        camera->attach<dio::Navigator>({.speed = 120, .smoothing = 0.25F, .ground = terrain, .clearance = 10});

    app.on_key(dio::Key::space, [&] {
        const bool captured = navigator->mouse == dio::MouseLook::drag;
        navigator->mouse = captured ? dio::MouseLook::always : dio::MouseLook::drag;
        app.window().capture_cursor(captured);
    });
    return app.run();
}
