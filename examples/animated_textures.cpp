// Sprites that play a sheet of frames, and a cube that cycles through materials of the library.
#include <diorama/diorama.h>

namespace {

/// Sixteen frames of a burst, four in a row.
dio::SharedImage burst_sheet() {
    const dio::Image clouds = dio::noise_image({128, 128}, 6, 4);
    dio::Image sheet({512, 512});
    for (int y = 0; y < 512; ++y) {
        for (int x = 0; x < 512; ++x) {
            const int frame = y / 128 * 4 + x / 128;
            const float age = (static_cast<float>(frame) + 1) / 17;
            const float reach = length(dio::Vec2(x % 128, y % 128) - 63.5F) / 64 +
                                0.7F * (dio::luminance(clouds.at(x % 128, y % 128)) - 0.5F);
            const float heat = std::max(1 - std::abs(reach - 0.62F * age) / 0.24F, 0.0F) * (1.6F - 1.5F * age);
            sheet.at(x, y) = dio::to_rgba8({2 * heat, heat, heat * heat * 0.5F});
        }
    }
    return dio::share(sheet);
}

}  // namespace

int main() {
    dio::App app({.title = "Animated textures"});
    dio::Scene& scene = app.scene();
    app.view().settings().background = dio::rgb(0x14161F);

    const dio::Material fire{
        .color = dio::colors::white, .texture = {burst_sheet()}, .alpha = dio::AlphaMode::add, .unlit = true};
    for (int index = 0; index < 12; ++index) {
        const auto step = static_cast<float>(index);
        auto sprite = scene.add<dio::Sprite>({.width = 2, .height = 2, .angle = 50 * step},
                                             {.position = dio::rotate({3, 0, 0}, {0, 1, 0}, 30 * step)});
        sprite->set_material(fire);
        sprite->attach<dio::AnimatedSprite>({.columns = 4, .rows = 4, .fps = 16, .frame = index * 16.0 / 12});
    }

    std::vector<std::string> names;
    for (unsigned index = 0; index < 6; ++index) {
        const dio::Texture marble{.image = dio::share(dio::noise_image({128, 128}, 3, 5, index)),
                                  .adjustments = {.brightness = 1.6F}};
        scene.define_material(names.emplace_back("marble " + std::to_string(index)),
                              {.color = dio::hsv(60 * static_cast<float>(index), 0.6F), .texture = marble});
    }
    auto cube = scene.add<dio::Cube>({.size = dio::Vec3(1.6F)}, {.rotation = {0, 30, 0}});
    cube->attach<dio::MaterialCycle>({.materials = names, .fps = 3});

    scene.add<dio::Camera>({.fov = 34, .target = cube}, {.position = {0, 5.5, 8.5}})->attach<dio::Orbit>();
    return app.run();
}
