// A bolt between two electrodes. Up and Down tune its wildness, Left and Right its vibration, and Space its glow.
#include <diorama/diorama.h>
#include <diorama/particles/particles.h>
#include <diorama/shading/bloom.h>

#include <algorithm>

int main() {
    dio::App app({.title = "Lightning: arrows, Space"});
    dio::Scene& scene = app.scene();
    app.view().settings().background = dio::rgb(0x080A14);
    app.view().settings().ambient = dio::rgb(0x404868);
    scene.add<dio::Plane>({.width = 40, .height = 40}, {.rotation = {-90, 0, 0}})
        ->set_material({.color = dio::rgb(0x484C58), .roughness = 0.5F});
    for (const double x : {-2.2, 2.2}) {
        scene.add<dio::Cylinder>({}, {.position = {x, 0.75, 0}, .scale = {0.16F, 1.5F, 0.16F}})
            ->set_material({.color = dio::rgb(0xB87333), .roughness = 0.4F});
        scene.add<dio::Sphere>({.radius = 0.3F}, {.position = {x, 1.7, 0}})
            ->set_material({.color = dio::colors::silver, .metallic = 0.6F, .roughness = 0.3F});
    }
    scene.add<dio::Light>({.color = dio::rgb(0x90A8FF), .intensity = 4, .range = 9, .attenuation = {1, 0, 0.4F}},
                          {.position = {0, 1.9, 0.6}});
    auto bolt = scene.add<dio::Lightning>({.target = {3.8F, 0, 0}, .branches = 7}, {.position = {-1.9, 1.7, 0}});
    scene.add<dio::Camera>({}, {.position = {0, 1.9, 5.2}, .rotation = {-6, 0, 0}})->attach<dio::Bloom>();

    const auto tune = [&](dio::Key key, float dio::Lightning::* field, float change, float most) {
        app.on_key(key, [=] { bolt.set(field, std::clamp(bolt.get(field) + change, 0.0F, most)); });
    };
    tune(dio::Key::up, &dio::Lightning::wildness, 0.25F, 4);
    tune(dio::Key::down, &dio::Lightning::wildness, -0.25F, 4);
    tune(dio::Key::right, &dio::Lightning::vibration, 0.1F, 1);
    tune(dio::Key::left, &dio::Lightning::vibration, -0.1F, 1);
    app.on_key(dio::Key::space,
               [&] { bolt.set(&dio::Lightning::glow_size, std::fmod(bolt.get().glow_size, 0.45F) + 0.1F); });
    return app.run();
}
