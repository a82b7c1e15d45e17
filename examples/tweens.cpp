// Balls rise and fall, each with its own easing, while a gold cube follows a keyed track around them.
// Space eases the balls to other colors.
#include <diorama/diorama.h>

int main() {
    using dio::Ease;
    dio::App app({.title = "Tweens: Space"});
    dio::Scene& scene = app.scene();
    scene.add<dio::Cube>({.size = {9, 0.2F, 5}}, {.position = {0, -0.5, 0}})
        ->set_material({.color = dio::rgb(0x39404E), .roughness = 0.9F});

    auto balls = scene.add<dio::Group>();
    double x = -3;
    for (const Ease ease : {Ease::linear, Ease::in, Ease::out, Ease::cubic_in_out, Ease::back_in_out, Ease::elastic_out,
                            Ease::bounce_out}) {
        auto ball = balls->add<dio::Sphere>({.radius = 0.4F}, {.position = {x, 2.5, 0}});
        ball->set_material({.color = dio::hsv(static_cast<float>(x + 3) * 45, 0.8F), .roughness = 0.3F});
        dio::tween(ball, &dio::NodeOptions::position, {x++, 0.6, 0},
                   {.seconds = 2.5, .ease = ease, .playback = dio::Playback::ping_pong});
    }

    auto cube = scene.add<dio::Cube>({.size = dio::Vec3(0.5F)}, {.position = {0, 0, 2}});
    cube->set_material({.color = dio::colors::gold, .metallic = 1, .roughness = 0.35F});
    dio::track(cube, &dio::NodeOptions::position,
               {{2, {4, 0.5, 0}}, {4, {0, 0, -2}}, {6, {-4, 0.5, 0}}, {8, {0, 0, 2}}},
               {.playback = dio::Playback::loop, .smooth = true});
    dio::tween(cube, &dio::NodeOptions::rotation, {360, 360, 0},
               {.seconds = 8, .ease = Ease::linear, .playback = dio::Playback::loop});
    scene.add<dio::Camera>({}, {.position = {0, 3, 8}, .rotation = {-15, 0, 0}});

    float hue = 0;
    app.on_key(dio::Key::space, [&] {
        for (const dio::Node ball : balls->children())
            dio::tween(ball, &dio::Material::color, dio::hsv(hue += 100, 0.8F), {.seconds = 0.5});
    });
    return app.run();
}
