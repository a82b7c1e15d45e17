// A shot is a ray. It hits the runner as it is posed at that moment, unless a wall is nearer.
#include <diorama/diorama.h>

int main() {
    dio::App app({.title = "Shooting"});
    dio::Scene& scene = app.scene();
    app.view().settings().background = dio::rgb(0xBFE0F0);
    scene.add<dio::Camera>({.fov = 28}, {.position = {5.2, 2.7, 6.2}, .rotation = {-14, 40, 0}});
    scene
        .add<dio::Cylinder>({.radius = 4.2F, .height = 0.2F, .slices = 128},
                            {.name = "the ground", .position = {0, -0.1, 0}})
        ->set_material({.color = dio::rgb(0x8CC56A), .roughness = 1});
    for (const double x : {-1.7, 2.0}) {
        scene.add<dio::Cube>({.size = {1.1F, 1.1F, 0.25F}}, {.name = "a wall", .position = {x, 0.55, -0.3}})
            ->set_material({.color = dio::rgb(0xE8D5B5), .roughness = 0.9F});
    }

    auto runner = scene.add<dio::Actor>({.model = dio::mascot(), .clip = "run"}, {.name = "the runner"});
    runner->attach<dio::FollowPath>(
        {.points = {{-2.6, 0, -1.1}, {0, 0, -1.1}, {2.6, 0, -1.1}, {1.5, 0, -2.7}, {-1.5, 0, -2.7}},
         .closed = true,
         .speed = dio::mascot_run_speed});

    auto shooter = scene.add<dio::Actor>({.model = dio::mascot(), .clip = "stand"}, {.position = {0, 0, 2.5}});
    shooter->pose_bone({.bone = "right_upper_arm", .rotation = {-88, 0, 18}});
    shooter->pose_bone({.bone = "right_forearm"});
    const dio::Node blaster = shooter->socket("right_grip").add<dio::Model>({.model = dio::mascot_blaster()});
    shooter->on_update([=](dio::Node& self, const dio::Tick& /*tick*/) { self.point_at(runner); });

    auto beam = scene.add<dio::Lines>({}, {.pickable = false});
    beam->set_material({.color = dio::rgb(0xFF3060), .unlit = true, .line_width = 5});
    auto spark = scene.add<dio::Sphere>({.radius = 0.1F}, {.visible = false, .pickable = false});
    spark->set_material({.color = dio::rgb(0xFFF3A0), .unlit = true});
    const dio::Color ink = dio::rgb(0x1D3557);
    scene.add<dio::HudText>({.text = "Space  Shoot", .color = ink, .pixels = {24, 20}});
    auto caption =
        scene.add<dio::HudText>({.text = "", .font = {.bold = true}, .size = 28, .color = ink, .pixels = {24, 52}});

    const auto shoot = [&] {
        const dio::DVec3 muzzle = blaster.to_world({0, 0.1, 0.28});
        const dio::Ray ray{muzzle, normalize(runner->bone_transform("chest").origin - muzzle)};
        const std::optional<dio::Hit> hit = scene.cast(ray, {.ignore = shooter});
        caption->set(&dio::HudText::text, hit ? "Hit " + hit->node.name() : "Missed");
        spark->set_position(hit ? hit->point : ray.at(100));
        beam->set(&dio::Lines::points, {muzzle, spark->position()});
        scene.timers().during(0, 0.15, [=](double progress) {
            beam->set_visible(progress < 1);
            spark->set_visible(progress < 1);
        });
    };
    app.on_key(dio::Key::space, shoot);
    scene.timers().every(0.97, shoot);
    return app.run();
}
