// A planet of layers: land and sea by day, towns by night, relief from the heights, and clouds on top.
#include <diorama/diorama.h>

int main() {
    constexpr dio::Size size{1024, 512};
    const dio::Image hills = dio::noise_image(size, 5, 7, 3);
    const dio::Image speckle = dio::noise_image(size, 96, 2);
    const dio::Image regions = dio::noise_image(size, 14, 2, 8);
    dio::Image day(size);
    dio::Image night(size);
    dio::Image heights(size);
    dio::Image finish(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const float height = (dio::luminance(hills.at(x, y)) - 0.47F) * 4;
            const float cold = std::abs(static_cast<float>(y) / 256 - 1) + 0.12F * height;
            const dio::Color land =
                height < 0.04F ? dio::rgb(0xD9C58B) : dio::hsv(105 - 80 * std::min(height, 1.0F), 0.62F, 0.55F);
            const dio::Color sea =
                dio::hsv(208 - 14 * std::max(height, -1.0F), 0.85F, 0.66F + 0.3F * std::max(height, -1.0F));
            day.at(x, y) = dio::to_rgba8(cold > 0.8F ? dio::colors::white : (height > 0 ? land : sea));
            heights.at(x, y) = dio::to_rgba8(dio::hsv(0, 0, std::max(height, 0.0F) / 2));
            finish.at(x, y).g = height > 0 ? 255 : 95;
            const bool town = height > 0 && cold < 0.7F && speckle.at(x, y).r + regions.at(x, y).r > 322;
            if (town) night.at(x, y) = dio::to_rgba8(dio::rgb(0xFFC864));
        }
    }

    dio::App app({.title = "Planet"});
    dio::Scene& scene = app.scene();
    app.view().settings().background = dio::rgb(0x03040A);
    app.view().settings().ambient = dio::rgb(0x2A3350);
    scene.add<dio::Light>({.kind = dio::LightKind::parallel, .intensity = 1.5F, .direction = {1, -0.25F, -0.4F}});

    auto planet = scene.add<dio::Sphere>({.radius = 1, .slices = 96, .stacks = 48}, {.rotation = {12, 150, -15}});
    planet->set_material({.color = dio::colors::white,
                          .texture = {dio::share(day)},
                          .roughness = 1,
                          .metallic_roughness_texture = {dio::share(finish)},
                          .normal_texture = {.image = dio::share(heights), .adjustments = {.relief = 14}},
                          .layers = {{.texture = {dio::share(night)}, .target = dio::LayerTarget::night}}});
    planet->attach<dio::Spin>({.degrees_per_second = 6});

    dio::Image cover = dio::noise_image(size, 7, 6, 5);
    for (dio::Rgba8& pixel : cover.pixels()) pixel = dio::to_rgba8({1, 1, 1, (dio::luminance(pixel) - 0.56F) * 5});
    auto clouds = planet->add<dio::Sphere>({.radius = 1.015F, .slices = 96, .stacks = 48});
    clouds->set_material(
        {.color = dio::colors::white, .texture = {dio::share(cover)}, .roughness = 1, .alpha = dio::AlphaMode::blend});
    clouds->attach<dio::Spin>({.degrees_per_second = 2});

    scene.add<dio::Camera>({.fov = 28}, {.position = {0, 0, 4.7}})->attach<dio::Orbit>();
    return app.run();
}
