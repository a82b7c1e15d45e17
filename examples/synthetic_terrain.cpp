// Heights and textures from code: endless terraces, with a texture painted for each tile as it loads.
#include <diorama/diorama.h>
#include <diorama/scene/navigator.h>
#include <diorama/terrain/terrain.h>

namespace {

float mesa_height(double x, double z) {
    const double wave = 26 * std::sin(x / 71 + std::sin(z / 53)) * std::cos(z / 89 + std::sin(x / 97)) +
                        4 * std::sin(x / 19) * std::sin(z / 23);
    return static_cast<float>(wave + 1.5 * std::sin(wave / 1.5));
}

dio::Material paint_strata(const dio::TerrainTile& tile) {
    constexpr int side = 129;
    dio::Image image({side, side});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const auto place = tile.min + (tile.max - tile.min) * glm::dvec2(x + 0.5, y + 0.5) / double{side};
            const float height = mesa_height(place.x, place.y);
            image.at(x, y) = dio::to_rgba8(
                dio::hsv(24 + height * 0.4F, 0.58F - height * 0.009F, 0.74F + 0.09F * std::sin(height * 0.7F)));
        }
    }
    return {.color = dio::colors::white,
            .texture = {dio::share(std::move(image)), dio::Wrap::clamp, dio::Wrap::clamp},
            .roughness = 1};
}

}  // namespace

int main() {
    dio::App app({.title = "Synthetic terrain: W A S D, drag"});
    dio::Scene& scene = app.scene();
    dio::ViewSettings& settings = app.view().settings();
    settings.background = dio::rgb(0xF2DCC0);
    settings.fog = {.mode = dio::FogMode::linear, .color = settings.background, .start = 150, .end = 1500};
    scene.add<dio::Light>({.kind = dio::LightKind::parallel, .direction = {0.8F, -0.4F, 0.2F}, .shadows = true});

    auto terrain = scene.add<dio::Terrain>(
        {.source = dio::function_heights(mesa_height), .tile_material = paint_strata, .view_distance = 1500});
    scene.add<dio::Camera>({}, {.position = {0, 95, 0}, .rotation = {-17, 25, 0}})
        ->attach<dio::Navigator>({.speed = 40, .ground = terrain});
    return app.run();
}
