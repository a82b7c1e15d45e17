// Three ways to bend a clip: a layer waves one arm, a hand reaches for a ball, and heads turn to follow it.
#include <diorama/diorama.h>

int main() {
    dio::App app({.title = "Reach and look"});
    dio::Scene& scene = app.scene();
    app.view().settings().background = dio::rgb(0x2B2D52);
    scene.add<dio::Camera>({.fov = 22}, {.position = {0, 1.7, 6.4}, .rotation = {-9, 0, 0}})
        ->attach<dio::Orbit>({.center = {0, 0.69, 0}});
    const auto add_fox = [&](double x, const std::string& clip, const std::string& caption) {
        auto fox = scene.add<dio::Actor>({.model = dio::mascot(), .clip = clip}, {.position = {x, 0, 0}});
        fox->add<dio::Cylinder>({.radius = 0.55F, .height = 0.08F}, {.position = {0, -0.04, 0}})
            ->set_material({.color = dio::rgb(0x6C70B0), .roughness = 1});
        fox->add<dio::HudText>({.text = caption, .align = dio::Align::center, .pixels = {0, 84}, .anchored = true});
        return fox;
    };

    auto ball = scene.add<dio::Sphere>({.radius = 0.06F});
    ball->set_material({.color = dio::colors::gold, .emissive = dio::rgb(0xA06A10)});
    ball->attach<dio::FollowPath>(
        {.points = {{0.36, 0.78, 0.24}, {0.38, 0.96, 0.26}, {0.22, 0.92, 0.36}, {0.16, 0.78, 0.36}},
         .closed = true,
         .speed = 0.3});

    auto walker = add_fox(-1.3, "walk", "A layer (Space)");
    const dio::ClipLayer wave{.clip = "wave", .bones = {"right_upper_arm", "neck"}};
    walker->play_layer(wave);
    app.on_key(dio::Key::space, [=] {
        if (walker->get(&dio::Actor::clip_layers).empty()) {
            walker->play_layer(wave);
        } else {
            walker->stop_layer("wave");
        }
    });

    auto catcher = add_fox(0, "stand", "ReachFor");
    catcher->attach<dio::ReachFor>(
        {.bone = "left_hand", .target = ball, .point = {0, -0.08, -0.1}, .bend = {0.5F, -1, -1}});
    catcher->attach<dio::LookAt>({.bone = "head", .target = ball, .weight = 0.5F});
    catcher->set_morph("smile", 1);

    add_fox(1.3, "run", "LookAt")->attach<dio::LookAt>({.bone = "head", .target = ball, .limit = 55});
    return app.run();
}
