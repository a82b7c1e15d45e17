// Puffs of noise rise from a grate of 4 by 1 meters, between a warm and a cold lamp.
#include <diorama/diorama.h>
#include <diorama/particles/particles.h>

int main() {
    dio::App app({.title = "Smoke"});
    dio::Scene& scene = app.scene();
    app.view().settings().background = dio::rgb(0x10131B);
    app.view().settings().ambient = dio::rgb(0x505868);
    scene.add<dio::Plane>({.width = 60, .height = 60}, {.rotation = {-90, 0, 0}})
        ->set_material({.color = dio::rgb(0x34363C), .roughness = 0.8F});
    for (int bar = -10; bar <= 10; ++bar) {
        scene.add<dio::Cube>({.size = {0.08F, 0.1F, 1}}, {.position = {bar * 0.2, 0, 0}})
            ->set_material({.color = dio::rgb(0x111111)});
    }
    for (const double x : {-3.5, 3.5}) {
        const dio::Color color = dio::rgb(x < 0 ? 0xFFA860 : 0x70A8FF);
        auto lamp = scene.add<dio::Light>({.color = color, .intensity = 16, .range = 12, .attenuation = {1, 0, 0.5F}},
                                          {.position = {x, 2.5, 1}});
        lamp->add<dio::Sphere>({.radius = 0.1F})->set_material({.color = color, .unlit = true});
    }

    scene.add<dio::Emitter>({.interval = 0.005F,
                             .life = 3,
                             .position_spread = 0.5F,
                             .spread_range = {4, 0, 1},
                             .velocity = {0, 0.5F, 0},
                             .velocity_spread = 1,
                             .rotation_spread = 1,
                             .look = dio::ParticleLook::puff,
                             .size = 1.5F,
                             .color = {1, 1, 1, 0.5F},
                             .brightness = 0.2F,
                             .fade = dio::ParticleFade::in_and_out,
                             .softness = 1.5F});
    scene.add<dio::Camera>({}, {.position = {0, 2.4, 10}, .rotation = {-6, 0, 0}});
    return app.run();
}
