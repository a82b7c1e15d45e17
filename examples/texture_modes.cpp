// One texture in each of the five layer modes, and below that in each way of blending.
#include <diorama/diorama.h>

namespace {

/// A colored flower on black.
dio::SharedImage flower() {
    dio::Image image({256, 256});
    for (int y = 0; y < 256; ++y) {
        for (int x = 0; x < 256; ++x) {
            const dio::Vec2 place = (dio::Vec2(x, y) - 127.5F) / 128.0F;
            const float angle = std::atan2(place.y, place.x);
            const float rim = 0.68F + 0.24F * std::cos(6 * angle);
            if (length(place) < rim) image.at(x, y) = dio::to_rgba8(dio::hsv(dio::degrees(angle), length(place) / rim));
        }
    }
    return dio::share(image);
}

}  // namespace

int main() {
    dio::App app({.title = "Modulate, replace, decal, add, blend; opaque, mask, blend, add, multiply"});
    dio::Scene& scene = app.scene();
    scene.add<dio::Camera>({.fov = 42, .fit = dio::FitSide::width}, {.position = {0, 0, 14}});
    scene.add<dio::Plane>({.width = 12, .height = 3.2F}, {.position = {0, -1.5, -1}})
        ->set_material({.color = dio::rgb(0x9DB4D0),
                        .texture = {.image = dio::share(dio::noise_image({256, 256})), .scale = {4, 1}},
                        .unlit = true});

    const dio::Texture keyed{.image = flower(), .adjustments = {.alpha = dio::AlphaSource::black_key}};
    constexpr std::array blendings{dio::AlphaMode::opaque, dio::AlphaMode::mask, dio::AlphaMode::blend,
                                   dio::AlphaMode::add, dio::AlphaMode::custom};
    for (int index = 0; index < 5; ++index) {
        auto cube = scene.add<dio::Cube>({.size = dio::Vec3(1.3F)},
                                         {.position = {2 * (index - 2), 1.5, 0}, .rotation = {15, -45, 0}});
        const dio::TextureLayer layer{
            .texture = keyed, .mode = static_cast<dio::LayerMode>(index), .blend_color = dio::colors::yellow};
        cube->set_material({.color = dio::rgb(0x6C91BF), .layers = {layer}});
        cube->attach<dio::Spin>({.degrees_per_second = 20});

        const dio::AlphaMode alpha = blendings.at(index);
        const dio::Color color{1, 1, 1, alpha == dio::AlphaMode::blend ? 0.55F : 1};
        scene.add<dio::Plane>({.width = 1.8F, .height = 1.8F}, {.position = {2 * (index - 2), -1.4, 0}})
            ->set_material({.color = color, .texture = keyed, .alpha = alpha, .unlit = true});
    }
    return app.run();
}
