// One textured cube, seen by nine cameras: as it is, in gray, and through the other filters.
#include <diorama/diorama.h>

int main() {
    dio::App app({.title = "Grayscale and other filters"});
    dio::Scene& scene = app.scene();

    dio::Image tiles({6, 6});
    for (int y = 0; y < 6; ++y) {
        for (int x = 0; x < 6; ++x)
            tiles.at(x, y) = dio::to_rgba8(dio::hsv(static_cast<float>(x + y) * 36, (x + y) % 2 == 0 ? 0.9F : 0.35F));
    }
    auto cube = scene.add<dio::Cube>({}, {.position = {0, 0.5, 0}, .rotation = {0, 10, 0}});
    cube->set_material({.color = dio::colors::white,
                        .texture = {share(tiles), dio::Wrap::clamp, dio::Wrap::clamp, dio::Filter::nearest}});
    cube->attach<dio::Spin>({.degrees_per_second = 25});
    scene.add<dio::Disk>({.radius = 1.5F}, {.rotation = {-90, 0, 0}})->set_material({.color = dio::rgb(0x6E7C90)});
    scene.add<dio::Light>({.kind = dio::LightKind::parallel, .direction = {0.7F, -1, -0.6F}})->set_shadows(true);

    std::vector<dio::Viewport> views;
    for (const float top : {0.0F, 1.0F, 2.0F}) {
        for (const float left : {0.0F, 1.0F, 2.0F}) {
            auto camera = scene.add<dio::Camera>({.fov = 34, .target = cube}, {.position = {0, 1.9, 3}});
            views.push_back({camera, left / 3, top / 3, 1.0F / 3, 1.0F / 3});
        }
    }
    views[1].camera->attach<dio::Grayscale>();
    views[2].camera->attach<dio::Thermal>();
    views[3].camera->attach<dio::Dream>();
    views[4].camera->attach<dio::NightVision>();
    views[5].camera->attach<dio::Pixelate>({.rows = 30});
    views[6].camera->attach<dio::Posterize>();
    views[7].camera->attach<dio::Frost>();
    views[8].camera->attach<dio::Distortion>();
    app.view().set_viewports(views);
    return app.run();
}
