// A cube on fire, with sparks and smoke. Space puts it out and lights it again; the arrows make wind.
#include <diorama/diorama.h>
#include <diorama/particles/particles.h>
#include <diorama/shading/bloom.h>

int main() {
    dio::App app({.title = "Fire: Space, Left, Right"});
    dio::Scene& scene = app.scene();
    app.view().settings().background = dio::rgb(0x0B0D14);
    app.view().settings().ambient = dio::rgb(0x282C3C);
    scene.add<dio::Plane>({.width = 40, .height = 40}, {.rotation = {-90, 0, 0}})
        ->set_material({.color = dio::rgb(0x6A625A), .roughness = 0.9F});

    auto cube = scene.add<dio::Cube>({}, {.position = {0, 0.5, 0}, .rotation = {0, 30, 0}});
    cube->set_material({.color = dio::rgb(0x3A2418), .roughness = 0.8F, .emissive = dio::rgb(0x300A02)});
    auto fire = cube->add<dio::Fire>({.burst = 1.4F, .radius = 0.1F, .interval = 0.0015F, .size = 0.26F});
    cube->add<dio::Light>({.color = dio::rgb(0xFF9040), .intensity = 5, .range = 9, .attenuation = {1, 0, 0.6F}},
                          {.position = {0, 1.1, 0}});
    cube->add<dio::Emitter>({.interval = 0.012F,
                             .position_spread = 0.4F,
                             .velocity = {0, 2.4F, 0},
                             .velocity_spread = 1.3F,
                             .drag = 0.3F,
                             .look = dio::ParticleLook::line,
                             .size = 0.06F,
                             .color = dio::rgb(0xFFB050),
                             .end_color = dio::rgb(0xFF3000),
                             .brightness = 4,
                             .glow = 1,
                             .lit = false});
    cube->add<dio::Emitter>({.interval = 0.06F,
                             .life = 3,
                             .position_spread = 0.25F,
                             .rotation_spread = 0.6F,
                             .look = dio::ParticleLook::puff,
                             .size = 0.45F,
                             .growth = 2.5F,
                             .color = {0.3F, 0.3F, 0.32F, 0.3F},
                             .fade = dio::ParticleFade::in_and_out},
                            {.position = {0, 1.3, 0}});
    scene.add<dio::Camera>({}, {.position = {0, 1.9, 5}, .rotation = {-7, 0, 0}})->attach<dio::Bloom>();

    const auto blow = [&](float wind) { fire.set(&dio::Fire::drift, fire.get().drift + dio::Vec3(wind, 0, 0)); };
    app.on_key(dio::Key::left, [&] { blow(-0.5F); });
    app.on_key(dio::Key::right, [&] { blow(0.5F); });
    app.on_key(dio::Key::space, [&] { fire.set(&dio::Fire::burning, !fire.get().burning); });
    return app.run();
}
