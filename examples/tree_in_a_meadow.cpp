// A tree to tune, in a meadow with two bushes from an L-system.
#include <diorama/diorama.h>
#include <diorama/nature/earth_sky.h>
#include <diorama/plants/plants.h>
#include <diorama/terrain/terrain.h>

int main() {
    dio::App app({.title = "A tree in a meadow"});
    dio::Scene& scene = app.scene();
    scene.add<dio::EarthSky>();
    auto terrain = scene.add<dio::Terrain>();
    const auto on_ground = [&](double x, double z) { return dio::DVec3(x, terrain->height_at(x, z).value_or(0), z); };

    scene.add<dio::Grass>();
    scene.add<dio::Scatter>({.habitat = {.clearing = 45}});
    auto tree = scene.add<dio::Tree>({}, {.position = on_ground(0, 0)});
    scene.add<dio::LSystem>({}, {.position = on_ground(-4, 4)});
    scene.add<dio::LSystem>({.angle = 34}, {.position = on_ground(4.5, 3)});
    scene.add<dio::Camera>({.fov = 50}, {.position = on_ground(0, 13) + dio::DVec3(0, 1.7, 0)})
        ->point_at(tree->position() + dio::DVec3(0, 3.6, 0));
    scene.add<dio::HudText>(
        {.text = "Space  Another    Up, Down  Depth    Left, Right  Spread    L  Leader", .pixels = {24, 20}});

    tree->on_update([](dio::Node& node, const dio::Tick& tick) {
        const auto count = [&](dio::Key key) { return tick.input.pressed(key) ? 1 : 0; };
        auto tuned = node.get<dio::Tree>();
        tuned.seed += count(dio::Key::space);
        tuned.depth = std::clamp(tuned.depth + count(dio::Key::up) - count(dio::Key::down), 0, 8);
        const auto wider = static_cast<float>(count(dio::Key::right) - count(dio::Key::left));
        tuned.branch_spread = std::clamp(tuned.branch_spread + 5 * wider, 0.0F, 90.0F);
        if (count(dio::Key::l) == 1) tuned.leader = 1 - tuned.leader;
        if (tuned != node.get<dio::Tree>()) node.set(tuned);
    });
    return app.run();
}
