// A corner of a room, built from ready-made shapes: a wooden table and a glass of nine each, and two balls.
#include <diorama/diorama.h>

namespace {

dio::SharedImage wood_grain() {
    dio::Image image({256, 256});
    for (int y = 0; y < 256; ++y) {
        for (int x = 0; x < 256; ++x) {
            const dio::Vec2 at = dio::Vec2(x, y) * (2 * dio::pi / 256);
            const float ring = at.y * 14 + 2 * std::sin(at.x + 2 * std::sin(at.y)) + 3 * std::sin(3 * at.y);
            const float light = 0.88F + 0.08F * std::sin(ring) + 0.04F * std::sin(3 * ring + at.y * 9);
            image.at(x, y) = dio::to_rgba8({0.72F * light, 0.47F * light * light, 0.26F * light * light});
        }
    }
    return dio::share(std::move(image));
}

void build_table(dio::Node table) {
    table.add<dio::Cube>({.size = {1.5F, 0.05F, 0.9F}}, {.position = {0, 0.725, 0}});
    for (const double side : {-1.0, 1.0}) {
        table.add<dio::Cube>({.size = {1.26F, 0.09F, 0.03F}}, {.position = {0, 0.655, 0.34 * side}});
        table.add<dio::Cube>({.size = {0.03F, 0.09F, 0.68F}}, {.position = {0.63 * side, 0.655, 0}});
        for (const double z : {-0.34, 0.34})
            table.add<dio::Cone>({.radius = 0.025F, .height = 0.7F, .top_radius = 0.05F},
                                 {.position = {0.63 * side, 0.35, z}});
    }
    const dio::Material wood{.color = dio::colors::white, .texture = {wood_grain()}, .roughness = 0.45F};
    for (const dio::Node part : table.children()) part.set_material(wood);
}

void build_glass(dio::Node glass) {
    const auto at = [](double y) { return dio::NodeOptions{.position = {0, y, 0}}; };
    glass.add<dio::Cylinder>({.radius = 0.07F, .height = 0.006F}, at(0.003));
    glass.add<dio::Cone>({.radius = 0.07F, .height = 0.02F, .top_radius = 0.009F, .bottom = false}, at(0.016));
    glass.add<dio::Cylinder>({.radius = 0.009F, .height = 0.13F}, at(0.09));
    glass.add<dio::Sphere>({.radius = 0.018F}, at(0.09));
    glass.add<dio::Cone>({.radius = 0.009F, .height = 0.02F, .top_radius = 0.03F}, at(0.155));
    glass.add<dio::Sphere>({.radius = 0.09F, .top = 0, .caps = false}, at(0.25));
    glass.add<dio::Cone>({.radius = 0.09F, .height = 0.1F, .top_radius = 0.075F, .top = false, .bottom = false},
                         at(0.3));
    glass.add<dio::Torus>({.major_radius = 0.075F, .minor_radius = 0.003F}, at(0.35));
    for (const dio::Node part : glass.children())
        part.set_material({.color = {0.85F, 0.95F, 1, 0.35F}, .roughness = 0.08F, .double_sided = true});
    glass.add<dio::Sphere>({.radius = 0.084F, .top = 0}, at(0.25))
        ->set_material({.color = {0.55F, 0.02F, 0.12F, 0.9F}, .roughness = 0.1F});
}

}  // namespace

int main() {
    dio::App app({.title = "Room"});
    dio::Scene& scene = app.scene();
    scene.add<dio::Camera>({.fov = 32}, {.position = {2.2, 1.75, 2.7}, .rotation = {-18, 39, 0}})
        ->attach<dio::Orbit>({.center = {0, 0.6, 0}});

    const auto wall = [&](std::uint32_t color, const dio::NodeOptions& options) {
        scene.add<dio::Plane>({.width = 6, .height = 6}, options)
            ->set_material({.color = dio::rgb(color), .roughness = 0.9F});
    };
    wall(0x5C7C8A, {.position = {1.5, 0, 1.9}, .rotation = {-90, 0, 0}});
    wall(0xF2DDB4, {.position = {1.5, 3, -1.1}});
    wall(0xD98A6C, {.position = {-1.5, 3, 1.9}, .rotation = {0, 90, 0}});

    build_table(scene.add<dio::Group>());
    build_glass(scene.add<dio::Group>({}, {.position = {0.3, 0.751, 0.15}}));
    scene.add<dio::Sphere>({.radius = 0.09F}, {.position = {-0.35, 0.84, 0.1}})
        ->set_material({.color = dio::rgb(0x3BB273), .roughness = 0.25F});
    scene.add<dio::Sphere>({.radius = 0.2F}, {.position = {-0.85, 0.2, 0.9}})
        ->set_material({.color = dio::rgb(0xFFD23F), .roughness = 0.25F});
    return app.run();
}
