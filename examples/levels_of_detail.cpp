// Two rows slide to and fro. The balls dissolve to coarser ones in other colors, and the far rings are sprites.
#include <diorama/diorama.h>
#include <diorama/plants/plants.h>

int main() {
    dio::App app({.title = "Levels of detail and impostors"});
    dio::Scene& scene = app.scene();
    scene.add<dio::Light>({.kind = dio::LightKind::parallel, .direction = {1, -2, -1}, .shadows = true});
    scene.add<dio::Plane>({}, {.rotation = {-90, 0, 0}, .scale = dio::Vec3(200)})
        ->set_material({.color = dio::rgb(0x9A9C9E), .roughness = 1});
    scene.add<dio::Camera>({.fov = 40}, {.position = {0, 3, 7}})->point_at({0, 0, -3});

    const auto ball = [&](int slices, const dio::Color& color) {
        auto node = scene.add<dio::Sphere>({.slices = slices, .stacks = slices / 2}, {.visible = false});
        node->set_material({.color = color, .roughness = 0.35F});
        return node;
    };
    const dio::LevelOfDetail detail{.levels = {{.master = ball(48, dio::rgb(0xD9482B)), .max_distance = 10},
                                               {ball(10, dio::rgb(0xE9B23A)), 10, 17},
                                               {ball(5, dio::rgb(0x3D86C6)), 17}}};
    auto ring = scene.add<dio::Torus>({}, {.rotation = {60, 20, 0}, .visible = false});
    ring->set_material({.color = dio::rgb(0x3FA672), .roughness = 0.35F});

    auto rows = scene.add<dio::Group>();
    for (int at = 0; at < 12; ++at) {
        rows->add(detail, {.position = {-1.5, 0.5, 1 - 2.2 * at}});
        rows->add<dio::Impostor>({.master = ring, .distance = 12}, {.position = {1.5, 0.7, 1 - 2.2 * at}});
    }
    rows->on_update(
        [](dio::Node& node, const dio::Tick& tick) { node.set_position({0, 0, 3 * std::cos(tick.time / 2) - 3}); });
    return app.run();
}
