// Shafts of a low sun between columns, lamps that bloom, and ambient occlusion. Space turns the effects off and on.
#include <diorama/diorama.h>

int main() {
    dio::App app({.title = "Temple at dusk: Space"});
    dio::Scene& scene = app.scene();
    dio::ViewSettings& settings = app.view().settings();
    settings.background = dio::rgb(0x323C66);
    settings.ambient = dio::rgb(0x8A8FB0);
    settings.fog = {.mode = dio::FogMode::linear, .color = settings.background, .start = 15, .end = 90};

    const dio::Material stone{.color = dio::rgb(0xC9BCA6), .roughness = 0.9F};
    const auto block = [&](const dio::Vec3& size, const dio::DVec3& position) {
        scene.add<dio::Cube>({.size = size}, {.position = position})->set_material(stone);
    };
    block({200, 1, 200}, {0, -0.5, 0});
    for (const float step : {0.0F, 1.0F, 2.0F}) block({14 - step, 0.25F, 5 - step}, {0, 0.125 + 0.25 * step, -4});
    block({11.6F, 0.6F, 1.4F}, {0, 5.3, -4});
    for (int column = -3; column <= 3; ++column) {
        const double x = 1.7 * column;
        scene
            .add<dio::Cylinder>({.radius = 0.42F, .height = 4, .taper = 0.85F, .slices = 20, .smooth = false},
                                {.position = {x, 2.9, -4}})
            ->set_material(stone);
        block({1.1F, 0.25F, 1.1F}, {x, 0.875, -4});
        block({1, 0.25F, 1}, {x, 4.875, -4});
    }
    for (const double x : {-3.6, 3.6}) {
        block({0.7F, 0.9F, 0.7F}, {x, 0.45, 0.4});
        const dio::Color glow = dio::rgb(x < 0 ? 0x40B0FF : 0xFF7030);
        auto lamp = scene.add<dio::Sphere>({.radius = 0.24F}, {.position = {x, 1.25, 0.4}, .casts_shadows = false});
        lamp->set_material({.color = dio::colors::black, .emissive = glow, .emissive_strength = 12});
        lamp->add<dio::Light>({.color = glow, .intensity = 2, .range = 6, .attenuation = {1, 0, 1}});
    }
    auto sun = scene.add<dio::Light>({.kind = dio::LightKind::parallel,
                                      .color = dio::rgb(0xFFB460),
                                      .intensity = 2.5F,
                                      .direction = {0.03F, -0.19F, 1},
                                      .shadows = true});

    auto camera = scene.add<dio::Camera>({.fov = 42}, {.position = {1.2, 1.5, 8}});
    camera->point_at({0, 2.2, -4});
    camera->attach<dio::AmbientOcclusion>();
    camera->attach<dio::Bloom>();
    camera->attach<dio::LightShafts>({.light = sun});
    app.on_key(dio::Key::space, [&] { settings.quality.effects = !settings.quality.effects; });
    return app.run();
}
