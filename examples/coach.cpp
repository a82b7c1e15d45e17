// A coach shows exercises, and a class follows. Each is a few keys of joint angles, played there and back.
#include <diorama/diorama.h>

namespace {

/// Angles are degrees of pitch, turn and roll away from rest, and the offset moves the first bone.
std::vector<dio::KeyedClip> exercises() {
    const dio::KeyedClip side_bends{
        .name = "Side bends",
        .bones = {"spine", "chest", "left_upper_arm", "left_forearm", "right_upper_arm", "right_forearm"},
        .keys = {{0, {{0, 0, 14}, {0, 0, 16}, {0, 0, 85}, {0, 0, 40}, {0, 0, -35}, {0, 0, 85}}},
                 {1.1,
                  {{0, 0, -14}, {0, 0, -16}, {0, 0, 35}, {0, 0, -85}, {0, 0, -85}, {0, 0, -40}},
                  {},
                  dio::Ease::sine_in_out}}};

    const dio::KeyedClip twists{
        .name = "Twists",
        .bones = {"spine", "chest", "head", "left_upper_arm", "right_upper_arm", "tail"},
        .keys = {{0, {{0, 25, 0}, {0, 30, 0}, {0, 15, 0}, {0, 0, 70}, {0, 0, -70}, {0, -30, 0}}},
                 {0.9,
                  {{0, -25, 0}, {0, -30, 0}, {0, -15, 0}, {0, 0, 70}, {0, 0, -70}, {0, 30, 0}},
                  {},
                  dio::Ease::sine_in_out}}};

    // The hips sink by as much as the bent legs get shorter, so that the feet stay on the floor.
    dio::KeyedClip squats{.name = "Squats",
                          .bones = {"hips", "spine", "left_upper_arm", "right_upper_arm", "left_thigh", "right_thigh",
                                    "left_shin", "right_shin", "left_foot", "right_foot"}};
    for (int key = 0; key <= 10; ++key) {
        const float bend = 30 - 30 * std::cos(dio::pi * static_cast<float>(key) / 10);
        const dio::Vec3 pitch(bend, 0, 0);
        squats.keys.push_back({.time = 0.1 * key,
                               .angles = {dio::Vec3(0), 0.25F * pitch, -1.7F * pitch, -1.7F * pitch, -pitch, -pitch,
                                          2.0F * pitch, 2.0F * pitch, -pitch, -pitch},
                               .offsets = {{0, 0.42F * (std::cos(dio::radians(bend)) - 1), 0}}});
    }
    return {side_bends, squats, twists};
}

}  // namespace

int main() {
    dio::App app({.title = "Coach"});
    dio::Scene& scene = app.scene();
    app.view().settings().background = dio::rgb(0xFCE8C8);
    scene.add<dio::Camera>({.fov = 26}, {.position = {0, 1.9, 5.2}, .rotation = {-11, 0, 0}})
        ->attach<dio::Orbit>({.center = {0, 0.89, 0}});

    const auto add_gymnast = [&](const dio::NodeOptions& place, dio::Node leader) {
        auto fox = scene.add<dio::Actor>(
            {.model = dio::mascot(), .fade = 0.5F, .leader = leader, .keyed_clips = exercises()}, place);
        fox->set_morph("smile", 0.7F);
        fox->add<dio::Cube>({.size = {1.3F, 0.04F, 1}}, {.position = {0, -0.02, 0}})
            ->set_material({.color = dio::rgb(leader ? 0x7FB5E0 : 0x8E6FC9), .roughness = 1});
        return fox;
    };
    auto coach = add_gymnast({}, {});
    for (const double x : {-1.6, 1.6}) add_gymnast({.position = {x, 0, -0.6}, .scale = dio::Vec3(0.72F)}, coach);

    const dio::Color ink = dio::rgb(0x4A3060);
    scene.add<dio::HudText>({.text = "Space  Next exercise", .color = ink, .pixels = {24, 20}});
    auto caption = scene.add<dio::HudText>(
        {.font = {.bold = true}, .size = 34, .align = dio::Align::center, .color = ink, .relative = {0.5F, 0.07F}});
    const std::array<std::array<std::string, 2>, 3> lessons{{{"Side bends", "reach over, and breathe out"},
                                                             {"Squats", "keep your heels on the floor"},
                                                             {"Twists", "hold your hips still"}}};
    std::size_t lesson = 0;
    const auto go_on = [&] {
        const auto& [name, advice] = lessons.at(lesson++ % lessons.size());
        coach->play(name, {.playback = dio::Playback::ping_pong});
        caption->set(&dio::HudText::text, name + ": " + advice);
    };
    go_on();
    app.on_key(dio::Key::space, go_on);
    scene.timers().every(9, go_on);
    return app.run();
}
