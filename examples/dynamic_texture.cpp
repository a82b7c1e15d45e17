// A radar screen that the program paints anew in each frame, on a cube and in the HUD.
#include <diorama/diorama.h>

namespace {

void paint_radar(dio::Image& image, double seconds) {
    const auto beam = static_cast<float>(seconds / 3);
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const dio::Vec2 place = (dio::Vec2(x, y) + 0.5F) / static_cast<float>(image.width()) * 2.0F - 1.0F;
            const float age = glm::fract(beam - std::atan2(place.y, place.x) / (2 * std::numbers::pi_v<float>));
            const float ring = std::max(1 - 25 * std::abs(glm::fract(length(place) * 3.3F + 0.5F) - 0.5F), 0.0F);
            const float blip = std::max(1 - 18 * distance(glm::abs(place + 0.1F), {0.3F, 0.45F}), 0.0F);
            const float glow = length(place) > 0.92F ? 0 : 0.12F + 0.4F * ring + (0.8F + 6 * blip) * std::exp(-5 * age);
            image.at(x, y) = dio::to_rgba8({0.05F + 0.2F * glow, 0.07F + glow, 0.08F + 0.4F * glow});
        }
    }
}

}  // namespace

int main() {
    dio::App app({.title = "Dynamic texture"});
    dio::Scene& scene = app.scene();
    app.view().settings().background = dio::rgb(0x2A3040);

    const dio::DynamicImage radar(dio::Image({256, 256}));
    const auto paint = [&] { radar.edit([&](dio::Image& image) { paint_radar(image, scene.time()); }); };
    paint();
    scene.on_update([&](const dio::Tick&) { paint(); });

    auto cube = scene.add<dio::Cube>({}, {.rotation = {0, 30, 0}});
    cube->set_material({.color = dio::rgb(0x303030), .emissive = dio::colors::white, .emissive_texture = {radar}});
    scene.add<dio::HudSprite>({.image = radar, .size = {128, 128}, .pixels = {16, 16}});
    scene.add<dio::Camera>({.fov = 34, .target = cube}, {.position = {0, 1.8, 3}})->attach<dio::Orbit>();
    return app.run();
}
