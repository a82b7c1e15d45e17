// The same cobbles three times: a normal map, offset parallax, and parallax with occlusion.
#include <diorama/diorama.h>

int main() {
    const dio::Image grain = dio::noise_image({256, 256}, 16, 4);
    dio::Image heights({256, 256});
    dio::Image colors({256, 256});
    for (int y = 0; y < 256; ++y) {
        for (int x = 0; x < 256; ++x) {
            const int shifted = (x + y / 64 % 2 * 32) % 256;
            const dio::Vec2 place = (dio::Vec2(shifted % 64, y % 64) - 31.5F) / 30.0F;
            const float rim = std::pow(place.x, 4.0F) + std::pow(place.y, 4.0F);
            const float speck = dio::luminance(grain.at(x, y));
            const float height = std::sqrt(std::max(1 - rim, 0.0F)) * (0.85F + 0.15F * speck);
            const int stone = shifted / 64 * 7 + y / 64 * 13;
            heights.at(x, y) = dio::to_rgba8(dio::hsv(0, 0, height));
            colors.at(x, y) = dio::to_rgba8(dio::hsv(static_cast<float>(12 + stone % 5 * 6), 0.45F,
                                                     (0.25F + 0.6F * height) * (0.7F + 0.5F * speck)));
        }
    }

    dio::App app({.title = "Normal map, offset parallax, occlusion parallax"});
    dio::Scene& scene = app.scene();
    const dio::Texture relief{dio::share(heights)};
    const dio::Material stones{.color = dio::colors::white, .texture = {dio::share(colors)}, .roughness = 0.55F};
    dio::Material bumped = stones;
    bumped.normal_texture = {.image = relief.image, .adjustments = {.relief = 18}};
    const std::array materials{
        bumped, shaded(stones, dio::Parallax{.heights = relief, .depth = 0.04F, .mode = dio::ParallaxMode::offset}),
        shaded(stones, dio::Parallax{.heights = relief, .depth = 0.07F})};
    for (int at = 0; at < 3; ++at) {
        auto stand = scene.add<dio::Group>({}, {.position = {2.25 * (at - 1), 0, 0}, .rotation = {-48, 0, 0}});
        auto plane = stand->add<dio::Plane>({.width = 2, .height = 2});
        plane->set_material(materials.at(at));
        plane->on_update([](dio::Node& node, const dio::Tick& tick) {
            node.set_turn(static_cast<float>(14 * std::sin(tick.time)));
        });
    }
    scene.add<dio::Light>({.kind = dio::LightKind::parallel, .intensity = 1.3F, .direction = {1, -0.9F, -0.3F}});
    scene.add<dio::Camera>({.fov = 40, .fit = dio::FitSide::width}, {.position = {0, 0, 10}})->attach<dio::Orbit>();
    return app.run();
}
