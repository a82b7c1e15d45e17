// A room with two mirrors and a polished floor, a chrome ball with a probe in it, and a projector.
#include <diorama/diorama.h>

namespace {

dio::SharedImage rose_window() {
    dio::Image image({256, 256});
    for (int y = 0; y < 256; ++y) {
        for (int x = 0; x < 256; ++x) {
            const dio::Vec2 place = dio::Vec2(x, y) / 127.5F - 1.0F;
            const float ring = 3 * length(place);
            const float sector = 6 / static_cast<float>(dio::pi) * std::atan2(place.y, place.x) + 6;
            const float to_lead =
                std::min(std::abs(ring - std::round(ring)), 0.5F * ring * std::abs(sector - std::round(sector)));
            const float open = ring < 3 ? std::clamp(25 * to_lead - 1, 0.0F, 1.0F) : 0;
            image.at(x, y) = dio::to_rgba8(dio::hsv(30 * std::floor(sector) + 100 * std::floor(ring), 0.8F, open));
        }
    }
    return share(image);
}

}  // namespace

int main() {
    dio::App app({.title = "Mirror room"});
    dio::Scene& scene = app.scene();
    app.view().settings().ambient = dio::rgb(0x88888E);

    for (const float turn : {0.0F, 90.0F, 180.0F, 270.0F}) {
        auto side = scene.add<dio::Group>({}, {.rotation = {0, turn, 0}});
        side->add<dio::Plane>({.width = 8, .height = 5}, {.position = {0, 2.5, -4}})
            ->set_material({.color = dio::hsv(205 + turn * 0.62F, 0.35F, 0.6F), .roughness = 1});
        side->add<dio::Cube>({.size = {8, 0.2F, 0.08F}}, {.position = {0, 0.1, -4}});
        side->add<dio::Cylinder>({.radius = 0.25F, .height = 5}, {.position = {3.8, 2.5, -3.8}});
    }
    scene.add<dio::Plane>({.width = 8, .height = 8}, {.position = {0, 5, 0}, .rotation = {90, 0, 0}});
    scene.add<dio::Mirror>({.width = 8, .height = 8, .reflectivity = 0.3F, .bounces = 1}, {.rotation = {-90, 0, 0}})
        ->set_material({.color = dio::rgb(0x6A6470), .roughness = 1});

    const dio::Material brass{.color = dio::colors::gold, .metallic = 0.7F, .roughness = 0.35F};
    auto wide = scene.add<dio::Mirror>({.width = 4.6F, .height = 2.3F}, {.position = {-0.8, 1.55, -3.92}});
    wide->add<dio::Cube>({.size = {4.8F, 2.5F, 0.06F}}, {.position = {0, 0, -0.04}})->set_material(brass);
    auto round = scene.add<dio::Mirror>({.width = 1.5F, .height = 1.5F, .shape = dio::MirrorShape::disk},
                                        {.position = {-2.5, 0.82, -1}, .rotation = {0, 62, 0}});
    round->add<dio::Torus>({.major_radius = 0.77F, .minor_radius = 0.05F}, {.rotation = {90, 0, 0}})
        ->set_material(brass);
    round->add<dio::Disk>({.radius = 0.75F}, {.position = {0, 0, -0.01}, .rotation = {0, 180, 0}})->set_material(brass);

    auto teapot = scene.add<dio::Teapot>({.height = 0.9F}, {.position = {-0.9, 0.45, -1.5}});
    teapot->set_material({.color = dio::rgb(0xE0482A), .roughness = 0.25F});
    teapot->attach<dio::Spin>({.degrees_per_second = 20});
    auto ball = scene.add<dio::Sphere>({.radius = 0.6F}, {.position = {0.9, 0.6, -0.6}});
    ball->set_material({.color = dio::rgb(0xF0F0F0),
                        .metallic = 1,
                        .roughness = 0.05F,
                        .reflections = ball->add<dio::ReflectionProbe>()->image()});

    scene
        .add<dio::Light>({.color = dio::rgb(0xFFEEDD), .intensity = 1.5F, .attenuation = {1, 0, 0.03F}},
                         {.position = {0.5, 3.6, 0.5}})
        ->set_shadows(true);
    scene.add<dio::Projector>({.texture = {rose_window()}, .fov = 24, .intensity = 2.5F}, {.position = {-1, 2.4, -1}})
        ->point_at({4, 1.7, -1.9});
    scene.add<dio::Camera>({.fov = 50}, {.position = {-1.4, 1.6, 3.7}})->point_at({0.1, 0.95, -2});
    return app.run();
}
