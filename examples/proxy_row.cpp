// A hundred mushrooms from one hidden master. Each mesh is one draw call, however many show it.
#include <diorama/diorama.h>

int main() {
    dio::App app({.title = "Proxy row", .show_fps = true});
    dio::Scene& scene = app.scene();

    auto mushroom = scene.add<dio::Group>({}, {.visible = false});
    mushroom->add<dio::Sphere>({.radius = 0.16F}, {.position = {0, 0.2, 0}, .scale = {1, 2.6F, 1}})
        ->set_material({.color = dio::rgb(0xF4E9D8), .roughness = 0.8F});
    auto cap = mushroom->add<dio::Sphere>({.radius = 0.42F}, {.position = {0, 0.58, 0}, .scale = {1, 0.5F, 1}});
    cap->set_material({.color = dio::rgb(0xD62828), .roughness = 0.35F});
    for (int index = 0; index < 12; ++index) {
        const auto step = static_cast<float>(index);
        auto spot = cap->add<dio::Sphere>({.radius = 0.06F},
                                          {.rotation = {-80 + 5.5F * step, 137.5F * step, 0}, .scale = {1, 1, 0.4F}});
        spot->move(0.41);
        spot->set_material({.color = dio::colors::white});
    }

    for (int row = 0; row < 10; ++row) {
        for (int column = 0; column < 10; ++column) {
            const auto seed = static_cast<float>(row * 10 + column);
            scene.add<dio::Proxy>({.master = mushroom}, {.position = {1.2 * (column - 4.5), 0, 1.2 * (row - 4.5)},
                                                         .rotation = {8 * std::sin(3 * seed), 77 * seed, 0},
                                                         .scale = dio::Vec3(1 + 0.3F * std::sin(5 * seed))});
        }
    }
    // What happens to the master happens to all.
    cap->attach<dio::Spin>({.degrees_per_second = 30});

    scene.add<dio::Plane>({.width = 200, .height = 200}, {.rotation = {-90, 0, 0}})
        ->set_material({.color = dio::rgb(0x588157), .roughness = 1});
    scene.add<dio::Camera>({.fov = 35}, {.position = {6.5, 3.4, 9}, .rotation = {-19, 36, 0}})->attach<dio::Orbit>();
    app.view().settings().background = dio::rgb(0xCDE3D0);
    app.view().settings().fog = {.mode = dio::FogMode::linear, .color = dio::rgb(0xCDE3D0), .start = 8, .end = 36};
    return app.run();
}
