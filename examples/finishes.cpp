// glTF's richer materials: clear coat, sheen, glass, frosted glass, brushed metal and a thin film.
#include <diorama/diorama.h>

int main() {
    dio::App app({.title = "Finishes"});
    dio::Scene& scene = app.scene();
    dio::HdrImage studio({256, 128});
    for (int y = 0; y < 128; ++y) {
        for (int x = 0; x < 256; ++x) {
            const bool lamp = y > 24 && y < 48 && x % 85 < 22;
            studio.at(x, y) = dio::Vec3(0.9F, 0.95F, 1) * (lamp ? 5.0F : 0.45F - 0.003F * static_cast<float>(y));
        }
    }
    app.view().settings().environment = dio::make_environment(studio);
    scene.add<dio::Light>(
        {.kind = dio::LightKind::parallel, .intensity = 0.7F, .direction = {0.5F, -1, -0.4F}, .shadows = true});

    dio::Image checks({2, 2}, dio::to_rgba8(dio::rgb(0xCFCAC0)));
    checks.at(0, 0) = checks.at(1, 1) = dio::to_rgba8(dio::rgb(0x7B8391));
    scene.add<dio::Plane>({.width = 40, .height = 40}, {.position = {0, -0.5, 0}, .rotation = {-90, 0, 0}})
        ->set_material({.texture = {.image = dio::share(checks), .filter = dio::Filter::nearest, .scale = {50, 50}},
                        .roughness = 0.8F});

    const dio::Color white = dio::colors::white;
    const dio::Transmission amber{.thickness = 1, .attenuation_color = dio::rgb(0xFFB347), .attenuation_distance = 1};
    const std::array<dio::Material, 6> materials{{
        {.color = dio::rgb(0xB3121B), .metallic = 0.7F, .roughness = 0.5F, .clear_coat = dio::ClearCoat{}},
        {.color = dio::rgb(0x1B1464), .roughness = 1, .sheen = dio::Sheen{.color = dio::rgb(0xC9A7FF)}},
        {.color = dio::rgb(0xDDDDDD),
         .metallic = 1,
         .roughness = 0.2F,
         .anisotropy = dio::Anisotropy{.strength = 0.8F}},
        {.color = white, .roughness = 0, .transmission = dio::Transmission{.thickness = 1}},
        {.color = white, .roughness = 0.4F, .transmission = amber},
        {.color = dio::rgb(0x909090),
         .metallic = 1,
         .roughness = 0.15F,
         .iridescence = dio::Iridescence{.ior = 1.8F, .thickest = 420}},
    }};
    for (int at = 0; at < 6; ++at)
        scene.add<dio::Sphere>({}, {.position = {1.35 * (at % 3 - 1), 0, at < 3 ? -0.8 : 0.8}})
            ->set_material(materials.at(at));
    scene.add<dio::Camera>({.fov = 28, .target = scene.add<dio::Group>()}, {.position = {0.6, 4, 4.8}})
        ->attach<dio::Orbit>();
    return app.run();
}
