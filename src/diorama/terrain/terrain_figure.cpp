#include "diorama/terrain/terrain_figure.h"

#include <algorithm>

#include "diorama/asset/files.h"
#include "diorama/terrain/tile_choice.h"

namespace dio::land {
namespace {

constexpr int most_exported_cells = 1024;
constexpr float usual_shadow_reach = 200;

/// Tiles are made anew when either changes, so both are rounded.
TileStyle style_for(const Vec3& scale, const std::optional<Vec3>& to_sun) {
    TileStyle style{glm::exp2(glm::round(glm::clamp(glm::log2(scale / scale.x), -20.0F, 20.0F) * 32.0F) / 32.0F)};
    if (to_sun) style.sun = radians(2 * std::round(degrees(std::atan2(to_sun->z, to_sun->x)) / 2));
    return style;
}

}  // namespace

TerrainFigure::TerrainFigure(const Terrain& terrain)
    : Figure(paint),
      relief(std::make_shared<const Relief>(terrain)),
      coarsest_level_(terrain.coarsest_level),
      sun_shadows_(terrain.sun_shadows),
      look_(terrain.cover, relief->zones),
      store_(relief, terrain.tile_material, static_cast<std::size_t>(terrain.memory) << 20U) {
    box = relief->box;
    if (!terrain.source && !terrain.file.empty()) file = or_throw(locate_file(terrain.file));
}

void TerrainFigure::paint(Figures& figures, Frame& frame) {
    for (const PlacedFigure& placed : figures.list)
        static_cast<const TerrainFigure*>(placed.figure)->draw(placed, frame);
}

void TerrainFigure::draw(const PlacedFigure& placed, Frame& frame) const {
    const Mat3& basis = placed.placement.basis;
    const Vec3 scale(length(basis[0]), length(basis[1]), length(basis[2]));
    if (!is_finite(scale / scale.x + 1.0F / scale)) return;
    const Mat3 axes(basis[0] / scale.x, basis[1] / scale.y, basis[2] / scale.z);

    double shadow_reach = 0;
    std::optional<Vec3> to_sun;
    float shade = 0;
    bool is_first = true;
    for (const auto& [light, placement] : frame.lights()) {
        const bool is_sun = light.kind == LightKind::parallel && std::exchange(is_first, false);
        if (!light.shadows || !frame.settings().quality.shadows) continue;
        shadow_reach =
            std::max<double>(shadow_reach, light.shadow.distance > 0 ? light.shadow.distance : usual_shadow_reach);
        if (!is_sun || !sun_shadows_) continue;
        to_sun = normalize_or(-(placement.basis * light.direction) * axes, {0, 1, 0});
        shade = frame.view().data ? 0 : light.shadow.strength;
    }

    store_.begin_picture();
    const std::vector<ChosenTile> tiles = choose_tiles(
        *relief, store_, {placed.placement, style_for(scale, to_sun), coarsest_level_, shadow_reach}, frame);
    const auto dress = [&](const Material& own, TileKind kind) {
        Material material = look_.dressed(own, kind);
        material.uniforms.emplace_back("terrain_axes", axes);
        material.uniforms.emplace_back("terrain_sun", Vec4(to_sun.value_or(Vec3(0)), shade));
        return material;
    };
    std::array<std::optional<Material>, 4> common;
    for (const auto& [tile, lag] : tiles) {
        const Copy copy{placed.placement * Affine{.origin = relief->to_meters(tile->key.first(), 0)},
                        to_linear(placed.tint), lag, placed.node};
        const TileKind kind{lag > 0 && tile->key.level >= 0, tile->key.level <= coarsest_grained_level};
        std::optional<Material> own;
        std::optional<Material>& material =
            tile->material ? own : common.at((kind.blends ? 1 : 0) + (kind.near ? 2 : 0));
        if (!material) material = dress(tile->material ? *tile->material : material_, kind);
        frame.draw(tile->mesh, *material, {&copy, 1});
    }
}

StandIn TerrainFigure::stand_in(const Material& material) const {
    const Rect& area = relief->frame;
    const int step = static_cast<int>(
        std::bit_ceil(static_cast<unsigned>(std::max(area.width, area.height) - 2) / most_exported_cells + 1));
    const HeightRegion grid{0, 0, (area.width - 1) / step + 1, (area.height - 1) / step + 1};
    const SampleWindow window{
        {-1, -1, grid.columns + 2, grid.rows + 2},
        relief->heights->read({area.x - step, area.y - step, grid.columns + 2, grid.rows + 2, step})};
    const std::optional<GroundCover> cover = look_.cover_for(material);
    const GroundCover colors = cover.value_or(GroundCover{});
    const Mat4 palette(to_linear(colors.grass), to_linear(colors.rock), to_linear(colors.sand), to_linear(colors.snow));

    Mesh mesh;
    constexpr std::uint32_t none = ~0U;
    std::vector<std::uint32_t> numbers(grid.count(), none);
    const auto add_corner = [&](glm::ivec2 at) {
        std::uint32_t& number = numbers[grid.index(at.x, at.y)];
        if (number == none) {
            number = static_cast<std::uint32_t>(mesh.positions.size());
            const glm::dvec2 sample(glm::ivec2(area.x, area.y) + at * step);
            const Vec2 slope = window.slope(at.x, at.y) / Vec2(relief->spacing * static_cast<double>(step));
            const Vec3 normal = mesh.normals.emplace_back(normalize_or(Vec3(-slope.x, 1, -slope.y), {0, 1, 0}));
            mesh.positions.emplace_back(relief->to_meters(sample, window.at(at.x, at.y)));
            mesh.uvs.emplace_back(sample / relief->uv_span);
            if (cover)
                mesh.colors.push_back(
                    from_linear(glm::min(palette * relief->zones.shares(window.at(at.x, at.y), normal.y), 1.0F)));
        }
        mesh.indices.push_back(number);
    };
    for (int z = 0; z + 1 < grid.rows; ++z) {
        for (int x = 0; x + 1 < grid.columns; ++x) {
            std::array<glm::ivec2, 4> ring{{{x, z}, {x, z + 1}, {x + 1, z + 1}, {x + 1, z}}};
            std::ranges::rotate(ring, ring.begin() + (x + z) % 2);
            for (const std::array triangle :
                 {std::array{ring[0], ring[1], ring[2]}, std::array{ring[2], ring[3], ring[0]}}) {
                if (std::ranges::none_of(triangle, [&](glm::ivec2 at) { return std::isnan(window.at(at.x, at.y)); }))
                    std::ranges::for_each(triangle, add_corner);
            }
        }
    }
    const std::size_t cells = HeightRegion{0, 0, area.width - 1, area.height - 1}.count();
    const std::size_t triangles = step == 1 ? mesh.triangle_count() : 2 * cells;
    return {mesh.indices.empty() ? SharedMesh() : SharedMesh(std::move(mesh)), look_.under_cover(material), triangles};
}

std::shared_ptr<const TerrainFigure> terrain_figure(Node node) {
    static_cast<void>(node.properties(type_of<Terrain>()));
    return std::static_pointer_cast<const TerrainFigure>(figure_of(node));
}

}  // namespace dio::land
