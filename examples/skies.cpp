// A planet in its atmosphere, before a dome of stars. Space swaps that for a sky box with drifting clouds.
#include <diorama/diorama.h>
#include <diorama/nature/nature.h>

int main() {
    dio::App app({.title = "Skies: Space"});
    dio::Scene& scene = app.scene();
    app.view().settings().ambient = dio::rgb(0x1C2338);
    auto dome = scene.add<dio::SkyDome>(
        {.bands = {{-90, 0, dio::colors::black, dio::rgb(0x0B0E24)}, {0, 90, dio::rgb(0x0B0E24), dio::colors::black}},
         .stars = {.random = 30000, .twinkle = true, .brightness = 1.5F}});

    dio::Image side({64, 64});
    for (int y = 0; y < 64; ++y) {
        for (int x = 0; x < 64; ++x)
            side.at(x, y) = dio::to_rgba8(dio::hsv(215, 0.75F - static_cast<float>(y) / 100, 0.85F));
    }
    dio::Image clouds = dio::noise_image({256, 256});
    for (dio::Rgba8& pixel : clouds.pixels()) pixel = dio::to_rgba8({1, 1, 1, (dio::luminance(pixel) - 0.5F) * 5});
    const dio::SharedImage wall = dio::share(side);
    auto box = scene.add<dio::SkyBox>({.right = wall,
                                       .left = wall,
                                       .top = dio::share(dio::Image({64, 64}, side.at(0, 0))),
                                       .bottom = dio::share(dio::Image({64, 64}, side.at(0, 63))),
                                       .front = wall,
                                       .back = wall,
                                       .clouds = dio::share(clouds)},
                                      {.visible = false});

    dio::Image land = dio::noise_image({1024, 512}, 6, 7, 11);
    for (dio::Rgba8& pixel : land.pixels()) {
        const float height = (dio::luminance(pixel) - 0.52F) * 4;
        pixel = dio::to_rgba8(height > 0 ? dio::hsv(100 - 65 * std::min(height, 1.0F), 0.55F, 0.55F)
                                         : dio::hsv(212, 0.85F, 0.55F + 0.15F * height));
    }
    auto planet = scene.add<dio::Sphere>({.radius = 1, .slices = 96, .stacks = 48});
    planet->set_material({.color = dio::colors::white, .texture = {dio::share(land)}, .roughness = 0.8F});
    planet->attach<dio::Spin>({.degrees_per_second = 5});
    auto sun =
        scene.add<dio::Light>({.kind = dio::LightKind::parallel, .intensity = 1.4F, .direction = {1, -0.4F, -0.3F}});
    scene.add<dio::Atmosphere>({.planet_radius = 1, .radius = 1.12F, .opacity = 3, .sun = sun});
    scene.add<dio::Camera>({.fov = 40}, {.position = {0, 0, 3.8}})->attach<dio::Orbit>();

    app.on_key(dio::Key::space, [&] {
        box->set_visible(dome->visible());
        dome->set_visible(!box->visible());
    });
    return app.run();
}
