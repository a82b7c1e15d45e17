// One switch gives a light its shadows. The keys 1, 2 and 3 choose maps, a plane or volumes.
#include <diorama/diorama.h>

int main() {
    dio::App app({.title = "Shadows: 1 map, 2 planar, 3 volume"});
    dio::Scene& scene = app.scene();
    app.view().settings().background = dio::rgb(0xBFD4EA);
    app.view().settings().ambient = dio::rgb(0x9FB0CC);
    app.view().settings().fog = {.mode = dio::FogMode::linear, .color = dio::rgb(0xBFD4EA), .start = 12, .end = 45};

    auto sun = scene.add<dio::Light>({.kind = dio::LightKind::parallel,
                                      .color = dio::rgb(0xFFF1D6),
                                      .intensity = 1.3F,
                                      .direction = {1, -1, 0.25F}});
    sun->set_shadows(true);

    scene.add<dio::Plane>({.width = 120, .height = 120}, {.rotation = {-90, 0, 0}})
        ->set_material({.color = dio::rgb(0xD8D2C4), .roughness = 0.9F});
    auto ball = scene.add<dio::Sphere>({.radius = 0.55F});
    ball->set_material({.color = dio::rgb(0xD9442E), .roughness = 0.25F});
    ball->on_update([](dio::Node& node, const dio::Tick& tick) {
        node.set_position({0.3, 0.55 + std::abs(std::cos(2 * tick.time)), 0});
    });
    scene.add<dio::Actor>({.model = dio::mascot(), .clip = "wave"},
                          {.position = {-1.5, 0, 0.9}, .rotation = {0, 20, 0}});
    scene
        .add<dio::Torus>({.major_radius = 0.6F, .minor_radius = 0.14F},
                         {.position = {1.9, 0.74, 1.2}, .rotation = {90, -50, 0}})
        ->set_material({.color = dio::rgb(0xE8B33C), .metallic = 1, .roughness = 0.3F});
    for (int at = 0; at < 9; ++at) {
        const dio::DVec3 place = dio::rotate({0, 1.3F, -4}, {0, 1, 0}, 22 * static_cast<float>(at) - 75);
        scene.add<dio::Cylinder>({.radius = 0.2F, .height = 2.6F}, {.position = place})
            ->set_material({.color = dio::rgb(0xF2EEE6)});
    }

    scene.on_update([=](const dio::Tick& tick) {
        if (tick.input.pressed(dio::Key::digit1)) sun->set_shadows({.technique = dio::ShadowTechnique::map});
        if (tick.input.pressed(dio::Key::digit2)) sun->set_shadows({.technique = dio::ShadowTechnique::planar});
        if (tick.input.pressed(dio::Key::digit3)) sun->set_shadows({.technique = dio::ShadowTechnique::volume});
    });
    auto focus = scene.add<dio::Group>({}, {.position = {0, 0.7, 0}});
    scene.add<dio::Camera>({.fov = 36, .target = focus}, {.position = {1.5, 3.4, 7.5}})->attach<dio::Orbit>();
    return app.run();
}
