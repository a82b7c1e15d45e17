// One drawing of a teapot fills four images: its color, its light, its normals and its base color.
#include <diorama/diorama.h>

int main() {
    dio::App app({.title = "Multiple targets"});
    dio::Scene& scene = app.scene();

    auto stage = scene.add<dio::Group>();
    scene.add<dio::Light>({.kind = dio::LightKind::parallel, .intensity = 1.5F, .direction = {0.4F, -0.7F, -1}});
    stage->attach<dio::Spin>({.degrees_per_second = 25});
    stage->add<dio::Teapot>({}, {.position = {0, 0.1, 0}})
        ->set_material({.color = dio::rgb(0xE0562F), .roughness = 0.25F});
    stage->add<dio::Torus>({.major_radius = 0.6F, .minor_radius = 0.08F}, {.position = {0, -0.2, 0}})
        ->set_material({.color = dio::rgb(0x2FA7C8), .roughness = 0.3F});
    auto lookout = scene.add<dio::Camera>({.fov = 28, .target = stage}, {.position = {0, 1, 2.4}});
    auto target = scene.add<dio::RenderTarget>({.camera = lookout,
                                                .subtree = stage,
                                                .exclusive = true,
                                                .width = 560,
                                                .height = 320,
                                                .background = dio::rgb(0x12151C)});

    for (int output = 0; output < 4; ++output) {
        const dio::DVec3 place{output % 2 == 0 ? -0.91 : 0.91, output < 2 ? 0.535 : -0.535, 0};
        scene.add<dio::Plane>({.width = 1.75F}, {.position = place})
            ->set_material({.color = dio::colors::white, .texture = {target->image(output)}, .unlit = true});
    }
    app.view().set_camera(scene.add<dio::Camera>({.projection = dio::Projection::orthographic, .height = 2.25F},
                                                 {.position = {0, 0, 5}}));
    return app.run();
}
