// Lists an actor's bones and shows them. A blaster is held in a hand, with no code in any frame.
#include <diorama/diorama.h>

int main() {
    dio::App app({.title = "Bones"});
    dio::Scene& scene = app.scene();
    app.view().settings().background = dio::rgb(0x1B2130);
    scene.add<dio::Camera>({.fov = 28}, {.position = {1.8, 1.4, 3.86}, .rotation = {-9, 25, 0}})
        ->attach<dio::Orbit>({.center = {0, 0.73, 0}});
    scene.add<dio::Cylinder>({.radius = 0.65F, .height = 0.08F, .slices = 96}, {.position = {0, -0.04, 0}})
        ->set_material({.color = dio::rgb(0x4A5578), .roughness = 1});

    auto fox = scene.add<dio::Actor>({.model = dio::mascot(), .clip = "walk", .time = 0.4, .speed = 0.5});
    fox->attach<dio::ShowBones>({.color = dio::colors::white});
    const dio::Node blaster = fox->socket("right_grip").add<dio::Model>({.model = dio::mascot_blaster()});
    app.on_key(dio::Key::l, [=] { blaster.set_parent(fox->socket("left_grip")); });
    app.on_key(dio::Key::r, [=] { blaster.set_parent(fox->socket("right_grip")); });

    std::string list;
    for (const std::string& bone : fox->bones()) list += bone + "\n";
    scene.add<dio::HudText>(
        {.text = list, .font = {"monospace"}, .size = 18, .color = dio::rgb(0xB8C4E8), .pixels = {24, 20}});
    scene.add<dio::HudText>(
        {.text = "L, R  Change hands", .align = dio::Align::right, .relative = {1, 0}, .pixels = {-24, 20}});
    return app.run();
}
