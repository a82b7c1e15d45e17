// Two spheres in purple fog that thickens from 0 to 9 meters. Space changes how it thickens.
#include <diorama/diorama.h>

int main() {
    dio::App app({.title = "Fog: Space"});
    dio::Scene& scene = app.scene();
    dio::ViewSettings& settings = app.view().settings();
    settings.background = dio::rgb(0x6A3D9A);
    settings.fog = {.mode = dio::FogMode::linear, .color = settings.background, .start = 0, .end = 9};

    auto pair = scene.add<dio::Group>({}, {.position = {0, 0.6, -4.5}, .rotation = {0, 40, 0}});
    pair->attach<dio::Spin>({.degrees_per_second = 20});
    for (const double x : {-2.0, 2.0}) {
        pair->add<dio::Sphere>({.radius = 0.6F}, {.position = {x, 0, 0}})
            ->set_material({.color = dio::colors::gold, .roughness = 0.3F});
    }
    for (int x = -9; x <= 9; ++x) {
        for (int z = -10; z <= 0; ++z) {
            scene.add<dio::Plane>({}, {.position = {x, 0, z}, .rotation = {-90, 0, 0}})
                ->set_material({.color = (x + z) % 2 == 0 ? dio::colors::silver : dio::rgb(0x333344), .roughness = 1});
        }
    }
    scene.add<dio::Camera>({}, {.position = {0, 1.2, 0.3}, .rotation = {-8, 0, 0}});

    app.on_key(dio::Key::space,
               [&] { settings.fog.mode = static_cast<dio::FogMode>((static_cast<int>(settings.fog.mode) + 1) % 4); });
    return app.run();
}
