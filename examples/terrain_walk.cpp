// A walk on the ready-made landscape. The arrows or W, A, S and D move, Shift runs, and dragging looks around.
#include <diorama/diorama.h>
#include <diorama/scene/navigator.h>
#include <diorama/terrain/terrain.h>

int main() {
    dio::App app({.title = "Terrain walk: arrows, Shift, drag"});
    dio::Scene& scene = app.scene();
    dio::ViewSettings& settings = app.view().settings();
    settings.background = dio::rgb(0x9CC0EA);
    settings.ambient = {0.55F, 0.62F, 0.74F};
    settings.fog = {.mode = dio::FogMode::exponential, .color = settings.background, .end = 14000};
    scene.add<dio::Light>({.kind = dio::LightKind::parallel,
                           .color = dio::rgb(0xFFF0DA),
                           .intensity = 1.2F,
                           .direction = {0.8F, -0.5F, -0.25F},
                           .shadows = true});

    auto terrain = scene.add<dio::Terrain>();
    scene.add<dio::Plane>({}, {.rotation = {-90, 0, 0}, .scale = dio::Vec3(30000), .casts_shadows = false})
        ->set_material({.color = dio::rgb(0x2A5F80), .roughness = 0.15F});

    auto camera = scene.add<dio::Camera>({.fov = 55}, {.position = {-150, 0, 60}, .rotation = {6, -22, 0}});
    const dio::Navigator walker{.speed = 6, .hurry = 10, .walk = true, .smoothing = 0.1F, .ground = terrain};
    walker.move(camera, 0);
    camera->attach(walker);
    return app.run();
}
