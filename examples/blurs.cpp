// A cube that turns at 90 degrees a second. Space goes through the glows, and then to motion blur.
#include <diorama/diorama.h>

int main() {
    dio::App app({.title = "Blurs: Space"});
    dio::Scene& scene = app.scene();
    app.view().settings().background = dio::rgb(0x070A14);

    auto cube = scene.add<dio::Cube>({}, {.rotation = {25, 35, 15}});
    cube->set_material({.color = dio::rgb(0x2060E0), .roughness = 0.3F});
    cube->attach<dio::Spin>({.degrees_per_second = 90});
    for (unsigned corner = 0; corner < 8; ++corner) {
        cube->add<dio::Sphere>({.radius = 0.08F},
                               {.position = dio::Aabb{dio::DVec3(-0.5), dio::DVec3(0.5)}.corner(corner)})
            ->set_material({.color = dio::hsv(8.0F * static_cast<float>(corner), 0.7F), .unlit = true});
    }

    auto camera = scene.add<dio::Camera>({}, {.position = {0, 0, 3}});
    auto glow = camera->attach<dio::Blur>({.preset = dio::BlurPreset::glossy});
    auto trail = camera->attach<dio::MotionBlur>({.intensity = 0.94F, .alpha = 0});
    app.on_key(dio::Key::space, [&] {
        const bool last = glow->preset == dio::BlurPreset::over_blur;
        glow->preset = last ? dio::BlurPreset::plain : static_cast<dio::BlurPreset>(static_cast<int>(glow->preset) + 1);
        glow->amount = last ? 0 : 1;
        trail->alpha = last ? 1 : 0;
    });
    return app.run();
}
