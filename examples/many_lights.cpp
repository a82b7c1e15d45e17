// A thousand moving lamps. Each pixel pays only for those that reach it.
#include <diorama/diorama.h>

int main() {
    dio::App app({.title = "Many lights", .show_fps = true});
    dio::Scene& scene = app.scene();
    app.view().settings().background = dio::rgb(0x05060A);
    app.view().settings().ambient = dio::rgb(0x202430);

    scene.add<dio::Plane>({.width = 100, .height = 100}, {.rotation = {-90, 0, 0}})->set_material({.roughness = 0.4F});
    for (int x = -15; x <= 15; ++x) {
        for (int z = -15; z <= 15; ++z)
            scene.add<dio::Sphere>({}, {.position = {2.4 * x, 0.5, 2.4 * z}})->set_material({.roughness = 0.25F});
    }

    auto lamps = scene.add<dio::Group>();
    lamps->attach<dio::Spin>({.degrees_per_second = 5});
    for (int index = 0; index < 1000; ++index) {
        const auto step = static_cast<float>(index);
        const dio::Color color = dio::hsv(47 * step, 0.8F);
        auto lamp = lamps->add<dio::Light>(
            {.color = color, .intensity = 1.2F, .range = 2.8F, .attenuation = {0, 0, 1}},
            {.position = dio::rotate({1.2F * std::sqrt(step), 1.25F, 0}, {0, 1, 0}, 137.5F * step)});
        lamp->add<dio::Sphere>({.radius = 0.05F})->set_material({.color = color, .unlit = true});
    }
    scene.add<dio::Camera>({.target = lamps}, {.position = {9, 6, 13}})->attach<dio::Orbit>();
    return app.run();
}
