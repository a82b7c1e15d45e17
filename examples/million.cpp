// A million ordinary nodes, a few thousand of them moving. Nothing is batched, merged or marked static.
// W, A, S and D fly, and dragging looks around.
#include <diorama/diorama.h>

#include <algorithm>

namespace {

double hill_height(double x, double z) {
    return 9 * std::sin(x * 0.031 + 1) * std::cos(z * 0.027) + 3.5 * std::sin(x * 0.09 + z * 0.05) +
           1.2 * std::cos(z * 0.21 - x * 0.13);
}

dio::Color ground_color(double height) {
    constexpr std::array bands{dio::rgb(0x1B6CA8), dio::rgb(0x3AAFC9), dio::rgb(0xEBD9A4), dio::rgb(0x7FB241),
                               dio::rgb(0x3F8443), dio::rgb(0x8A7C6C), dio::rgb(0xF4F6F8)};
    const double place = std::clamp((height + 8) / 3.2, 0.0, 5.999);
    const auto band = static_cast<std::size_t>(place);
    const double blend = std::round((place - std::floor(place)) * 8) / 8;
    return dio::from_linear(dio::lerp(dio::to_linear(bands.at(band)), dio::to_linear(bands.at(band + 1)), blend));
}

}  // namespace

int main() {
    dio::App app({.title = "A million nodes: W, A, S, D and drag", .show_fps = true});
    dio::Scene& scene = app.scene();
    dio::ViewSettings& settings = app.view().settings();
    settings.background = dio::rgb(0xCFE2F3);
    settings.fog = {.mode = dio::FogMode::linear, .color = settings.background, .start = 60, .end = 170};
    scene.add<dio::Light>(
        {.kind = dio::LightKind::parallel, .color = dio::rgb(0xFFF1D6), .direction = {0.7F, -0.75F, -0.2F}});

    for (int x = -500; x < 500; ++x) {
        for (int z = -500; z < 500; ++z) {
            const double height = hill_height(x, z);
            auto column = scene.add<dio::Cube>({.size = {1, 3, 1}}, {.position = {x, std::max(height, -5.0) - 1.5, z}});
            column->set_material({.color = ground_color(height), .roughness = 0.7F});
            if ((x * 73 + z * z * 31 + x * x * z) % 401 != 0) continue;

            auto balloon = scene.add<dio::Sphere>({.radius = 0.7F}, {.position = {x, height, z}});
            balloon->set_material(
                {.color = dio::hsv(static_cast<float>((x * 7 + z * 13) % 60), 0.85F), .roughness = 0.25F});
            balloon->on_update([x, z, height](dio::Node& node, const dio::Tick& tick) {
                node.set_position({x, std::max(height, -5.0) + 5 + 2 * std::sin(tick.time + x), z});
            });
        }
    }

    auto camera = scene.add<dio::Camera>({.far_plane = 170}, {.position = {-40, 27, 30}, .rotation = {-19, 28, 0}});
    camera->attach<dio::Fly>({.speed = 20});
    return app.run();
}
