// More than a thousand actors walk and run along paths, each at its own time and pace.
#include <diorama/diorama.h>

int main() {
    dio::App app({.title = "Crowd", .show_fps = true});
    dio::Scene& scene = app.scene();
    const dio::Color sky = dio::rgb(0xCFE6F2);
    app.view().settings().background = sky;
    app.view().settings().fog = {.mode = dio::FogMode::linear, .color = sky, .start = 12, .end = 70};
    scene.add<dio::Camera>({.fov = 34}, {.position = {21, 2.7, 19}, .rotation = {-9, 17, 0}})->attach<dio::Fly>();
    scene.add<dio::Plane>({.width = 400, .height = 400}, {.rotation = {-90, 0, 0}})
        ->set_material({.color = dio::rgb(0x8CC56A), .roughness = 1});

    // The lanes are rings with five lobes. Every third is for runners.
    int count = 0;
    for (int lane = 0; lane < 20; ++lane) {
        const float radius = 3 + 1.1F * static_cast<float>(lane);
        dio::FollowPath path{.closed = true};
        for (int point = 0; point < 30; ++point) {
            const float angle = 12 * static_cast<float>(point);
            const float reach = radius * (1 + 0.06F * std::sin(dio::radians(5 * angle)));
            path.points.emplace_back(dio::rotate(dio::Vec3(0, 0, reach), {0, -1, 0}, angle));
        }
        const bool runs = lane % 3 == 0;
        const double pace = 1 + 0.1 * std::sin(5 * lane);
        path.speed = pace * (runs ? dio::mascot_run_speed : dio::mascot_walk_speed);
        for (int place = 0; place < static_cast<int>(4 * radius); ++place) {
            // The clip of a smaller fox plays faster, so that its feet keep their hold.
            const double size = 0.9 + 0.12 * std::sin(3.7 * ++count);
            path.distance = 1.6 * place + 0.3 * std::sin(count);
            scene
                .add<dio::Actor>(
                    {.model = dio::mascot(), .clip = runs ? "run" : "walk", .time = 0.37 * count, .speed = pace / size},
                    {.scale = dio::DVec3(size)})
                ->attach(path);
        }
    }
    scene.add<dio::HudText>({.text = std::to_string(count) + " actors · W, A, S and D fly · Drag to look around",
                             .color = dio::rgb(0x1D3557),
                             .pixels = {24, 20}});
    return app.run();
}
