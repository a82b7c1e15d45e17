// Ready-made looks: cel shading on a whole actor, colored edges, an outline, and fur.
#include <diorama/diorama.h>

int main() {
    dio::App app({.title = "Cel shading, lines and fur"});
    dio::Scene& scene = app.scene();
    app.view().settings().background = dio::rgb(0xF6E7C8);
    app.view().settings().ambient = dio::rgb(0xC9C2DC);
    scene.add<dio::Light>(
        {.kind = dio::LightKind::parallel, .intensity = 0.75F, .direction = {0.8F, -1, -0.6F}, .shadows = true});
    scene.add<dio::Cylinder>({.radius = 3, .height = 0.1F, .slices = 96}, {.position = {0, -0.05, 0}})
        ->set_material(shaded({.color = dio::rgb(0xA8D5A2)}, dio::Cel{.bands = 1, .highlight = 0}));

    scene.add<dio::Actor>({.model = dio::mascot(), .clip = "wave"}, {.position = {-0.4, 0, 0.6}})->attach<dio::Cel>();
    auto teapot = scene.add<dio::Teapot>({.height = 0.6F}, {.position = {0.95, 0.3, -0.7}});
    teapot->set_material({.color = dio::rgb(0x4F8FE0)});
    teapot->attach<dio::Cel>({.bands = 3, .highlight = 0.8F});

    auto cube =
        scene.add<dio::Cube>({.size = dio::Vec3(0.7F)}, {.position = {-1.7, 0.35, 0.2}, .rotation = {0, 30, 0}});
    cube->attach<dio::HiddenLine>({.width = 4, .color = dio::rgb(0xD6336C), .fill = dio::colors::white});
    cube->attach<dio::Spin>({.degrees_per_second = 20});

    scene.add<dio::Sphere>({.radius = 0.3F}, {.position = {1.3, 0.42, 1}})
        ->set_material(shaded({.color = dio::rgb(0xF2A65A)}, dio::Fur{.length = 0.15F}));
    auto focus = scene.add<dio::Group>({}, {.position = {0, 0.55, 0.4}});
    scene.add<dio::Camera>({.fov = 28, .target = focus}, {.position = {0, 2, 5.6}})->attach<dio::Orbit>();
    return app.run();
}
