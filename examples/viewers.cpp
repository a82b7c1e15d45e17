// One scene in three kinds of view. The picture on the wall was drawn off screen, from above.
// F11 fills the screen, N opens another window, and S saves a picture in four times full HD.
#include <diorama/diorama.h>

int main() {
    dio::App app({.title = "Viewers: F11, N, S"});
    dio::Scene& scene = app.scene();
    scene.add<dio::Cube>({.size = {6, 0.2F, 4}}, {.position = {0, -0.1, 0}})
        ->set_material({.color = dio::rgb(0x8D99AE)});
    auto ring = scene.add<dio::Group>();
    ring->attach<dio::Spin>({.degrees_per_second = 20});
    for (int index = 0; index < 8; ++index) {
        const float angle = 45.0F * static_cast<float>(index);
        auto ball =
            ring->add<dio::Sphere>({.radius = 0.4F}, {.position = dio::rotate({1.4F, 0.4F, 0}, {0, 1, 0}, angle)});
        ball->set_material({.color = dio::hsv(angle, 0.75F, 0.95F), .roughness = 0.25F});
    }
    scene.add<dio::Camera>({.fov = 35}, {.position = {3, 3.2, 7.5}, .rotation = {-17, 22, 0}})
        ->attach<dio::Orbit>({.center = {0, 0.7, 0}});
    auto above = scene.add<dio::Camera>({.projection = dio::Projection::orthographic, .height = 4.4F},
                                        {.position = {0, 5, 0}, .rotation = {-90, 0, 0}});

    dio::View off_screen(scene, {768, 512});
    off_screen.set_camera(above);
    off_screen.settings().background = dio::colors::white;
    const dio::SharedImage picture = dio::share(dio::or_throw(off_screen.snapshot()));
    scene.add<dio::Plane>({.width = 3, .height = 2, .two_sided = true}, {.position = {0, 1.3, -2}})
        ->set_material({.color = dio::colors::white, .texture = {picture}, .unlit = true});

    app.on_key(dio::Key::f11, [&] { app.window().set_fullscreen(!app.window().fullscreen()); });
    app.on_key(dio::Key::n,
               [&] { app.add_window({.title = "From above", .size = {640, 480}}).view().set_camera(above); });
    app.on_key(dio::Key::s, [&] {
        const dio::Result<> saved = app.view().save("viewers.png", {3840, 2160});
        dio::log(dio::LogLevel::info, saved ? "saved viewers.png" : saved.error().message);
    });
    return app.run();
}
