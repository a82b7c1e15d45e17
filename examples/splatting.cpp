// One material, which mixes three textures by a mask, on a cube, a model and a terrain. Drag to orbit.
#include <diorama/diorama.h>
#include <diorama/terrain/terrain.h>

namespace {

dio::SharedImage mottled(const dio::Color& dark, const dio::Color& light, int cells) {
    dio::Image image = dio::noise_image({128, 128}, cells);
    for (dio::Rgba8& pixel : image.pixels()) {
        const float share = glm::smoothstep(0.3F, 0.7F, dio::luminance(pixel));
        pixel = dio::to_rgba8(dio::from_linear(dio::lerp(dio::to_linear(dark), dio::to_linear(light), share)));
    }
    return dio::share(std::move(image));
}

/// Green patches on red, and a blue path that winds through them.
dio::SharedImage patchy_mask() {
    dio::Image mask = dio::noise_image({256, 256}, 4, 5, 1);
    for (int y = 0; y < 256; ++y) {
        for (int x = 0; x < 256; ++x) {
            const float patch = glm::smoothstep(0.53F, 0.6F, dio::luminance(mask.at(x, y)));
            const float aside =
                std::abs(static_cast<float>(x) - 128 - 30 * std::sin(static_cast<float>(y) * dio::pi / 64));
            const float beside = glm::smoothstep(5.0F, 9.0F, aside);
            mask.at(x, y) = dio::to_rgba8({(1 - patch) * beside, patch * beside, 1 - beside});
        }
    }
    return dio::share(std::move(mask));
}

}  // namespace

int main() {
    dio::App app({.title = "Splatting"});
    dio::Scene& scene = app.scene();
    const dio::Material material =
        shaded({.roughness = 0.9F}, dio::Splat{.mask = {patchy_mask()},
                                               .red = {mottled(dio::rgb(0x3F6B24), dio::rgb(0x6F9A3A), 16)},
                                               .green = {mottled(dio::rgb(0x62666B), dio::rgb(0xA9ACAF), 4)},
                                               .blue = {mottled(dio::rgb(0xC7B07E), dio::rgb(0xE8D8AC), 32)},
                                               .tiling = 8});
    scene
        .add<dio::Terrain>(
            {.fractal = dio::Fractal{.wavelength = 60, .amplitude = 0.9F, .samples = 129}, .spacing = dio::Vec2(0.1F)})
        ->set_material(material);
    scene.add<dio::Cube>({.size = dio::Vec3(2)}, {.position = {-2.6, 2.4, 0}, .rotation = {20, 35, 0}})
        ->set_material(material);
    scene.add<dio::Teapot>({}, {.position = {2.6, 2.2, 0}, .scale = dio::Vec3(3.5F)})->set_material(material);
    scene.add<dio::Light>({.kind = dio::LightKind::parallel, .direction = {0.5F, -0.8F, -0.5F}, .shadows = true});

    auto camera = scene.add<dio::Camera>({}, {.position = {0, 7, 11.5}});
    camera->point_at({0, 0, 0.5});
    camera->attach<dio::Orbit>();
    return app.run();
}
