// Raindrops on a tiled pool. Space makes a splash, and E makes the water stiffer.
#include <diorama/diorama.h>
#include <diorama/nature/nature.h>

int main() {
    dio::App app({.title = "Rain on a pool: Space, E"});
    dio::Scene& scene = app.scene();
    scene.add<dio::EarthSky>({.sun_elevation = 40, .clouds = 0.6F});
    auto water = scene.add<dio::Water>({.size = dio::Vec2(8),
                                        .color = dio::rgb(0x1B8296),
                                        .clarity = 3,
                                        .shore = 0.03F,
                                        .foam = 0,
                                        .waves = 0.04F,
                                        .wave_length = 2,
                                        .rain_interval = 0.02F,
                                        .rain_force = 2,
                                        .cells = 256});

    for (int x = -24; x < 24; ++x) {
        for (int z = -24; z < 12; ++z) {
            const int ring = std::max(std::abs(2 * x + 1), std::abs(2 * z + 1)) / 2;
            const double top = std::clamp(0.4 * (ring - 8) + 0.15, -1.05, 0.15);
            scene
                .add<dio::Cube>({.size = {0.49F, 1, 0.49F}}, {.position = {0.5 * x + 0.25, top - 0.5, 0.5 * z + 0.25}})
                ->set_material(
                    {.color = dio::rgb(ring < 8 && (x + z) % 2 == 0 ? 0x7FB5C9 : 0xDDD5C4), .roughness = 0.8F});
        }
    }
    scene.add<dio::Sphere>({.radius = 0.6F}, {.position = {0.8, 0.25, -1}})
        ->set_material({.color = dio::rgb(0xE4472B), .roughness = 0.3F});
    scene.add<dio::Camera>({}, {.position = {0, 1.9, 4.6}, .rotation = {-27, 0, 0}})->attach<dio::Orbit>();

    app.on_key(dio::Key::space, [&] { water->splash({-1, 0, 0}, 6); });
    app.on_key(dio::Key::e, [&] {
        water->set(&dio::Water::elasticity, std::fmod(water->get(&dio::Water::elasticity) + 30, 120.0F));
    });
    return app.run();
}
