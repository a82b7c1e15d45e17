#include "diorama/terrain/tile.h"

#include <algorithm>

#include "diorama/terrain/noise.h"
#include "diorama/terrain/triangulation.h"

namespace dio::land {
namespace {

/// Of a cell's width. Cells are at most three pixels wide.
constexpr float height_tolerance = 0.52F;
constexpr int horizon_step = 4;
constexpr double horizon_samples = 1500;

class TileMaker {
public:
    TileMaker(const Relief& relief, const TileOrder& order)
        : relief_(relief),
          order_(order),
          key_(order.key),
          cells_(key_.cells()),
          cell_(relief.spacing * static_cast<double>(key_.step())),
          stretched_(cell_ * Vec2(order.style.stretch.x, order.style.stretch.z) / order.style.stretch.y) {
        const glm::ivec2 first = key_.first() - key_.step();
        window_ = {{-1, -1, cells_ + 3, cells_ + 3},
                   relief.heights->read({first.x, first.y, cells_ + 3, cells_ + 3, key_.step()})};
    }

    Tile make(const TileMaterials& materials) {
        Tile tile{key_, order_.style};
        measure(tile);
        if (tile.box.empty()) return tile;
        const float fineness = key_.level == finest_level ? 0 : std::exp2(static_cast<float>(std::min(key_.level, 0)));
        Triangulation surface = triangulate_tile(window_, order_, stretched_,
                                                 height_tolerance * fineness * std::min(stretched_.x, stretched_.y));
        Mesh mesh = mesh_of(surface, static_cast<float>(tile.slack), materials != nullptr);
        tile.corners = std::move(surface.corners);
        if (key_.level < 0) {
            tile.map = order_.parent->map;
            tile.material = order_.parent->material;
        } else {
            tile.map = share(draw_map());
            tile.bytes += 2 * tile.map->image.pixels().size_bytes();
            if (materials) choose_material(materials, tile);
        }
        const bool blends = order_.parent && key_.level >= 0;
        const glm::dvec2 meters = relief_.spacing;
        const double grain = std::min(16.0, std::exp2(std::floor(std::log2(48 / std::max(meters.x, meters.y)))));
        const auto map_of = [](const Tile& owner) {
            return Texture{owner.map, Wrap::clamp, Wrap::clamp, Filter::linear};
        };
        mesh.uniforms = {{"terrain_map", map_of(tile)},
                         {"terrain_parent_map", map_of(blends ? *order_.parent : tile)},
                         {"terrain_tile", Vec4(Vec2(key_.quarter()) * 0.5F, tile_cells * key_.step() / grain,
                                               key_.level == coarsest_grained_level ? 1 : 0)}};
        tile.bytes += 2 * 48 * mesh.positions.size() + 6 * mesh.indices.size() + tile.corners.size() / 8;
        if (!mesh.indices.empty()) tile.mesh = std::move(mesh);
        return tile;
    }

private:
    void measure(Tile& tile) const {
        float lowest = largest_height;
        float highest = -largest_height;
        for (const float height : window_.heights) {
            lowest = height < lowest ? height : lowest;
            highest = height > highest ? height : highest;
        }
        if (lowest > highest) return;
        tile.box = {relief_.to_meters(key_.first(), lowest), relief_.to_meters(key_.first() + key_.span(), highest)};
        // A coarser neighbor passes over what lies between its samples.
        float bend = 0;
        for (int at = 0; at + 4 <= cells_; ++at) {
            for (const int line : {0, cells_}) {
                bend = std::fmax(
                    bend, std::abs(window_.at(at, line) + window_.at(at + 4, line) - 2 * window_.at(at + 2, line)));
                bend = std::fmax(
                    bend, std::abs(window_.at(line, at) + window_.at(line, at + 4) - 2 * window_.at(line, at + 2)));
            }
        }
        tile.slack = bend + 4 * std::max(stretched_.x, stretched_.y) * std::exp2(std::min(key_.level, 0));
    }

    /// Whether a side of a triangle lies on one of the tile's that has a neighbor.
    [[nodiscard]] bool is_on_seam(glm::ivec2 from, glm::ivec2 to) const {
        const bool on_side = (from.x == to.x && from.x % cells_ == 0) || (from.y == to.y && from.y % cells_ == 0);
        return on_side && !(is_on_rim(from) && is_on_rim(to) && is_on_rim((from + to) / 2));
    }

    /// Whether the terrain ends beside a sample, so that a skirt would show.
    [[nodiscard]] bool is_on_rim(glm::ivec2 at) const {
        return std::isnan(window_.at(at.x - 1, at.y) + window_.at(at.x + 1, at.y) + window_.at(at.x, at.y - 1) +
                          window_.at(at.x, at.y + 1));
    }

    /// Skirts hang from the seams, and fill the gaps to neighbors of other detail.
    [[nodiscard]] Mesh mesh_of(const Triangulation& surface, float skirt, bool own_uvs) const {
        Mesh mesh{.attributes = {{"terrain_place"}}};
        const HeightRegion grid{0, 0, cells_ + 1, cells_ + 1};
        const glm::ivec2 in_map = key_.level < 0 ? key_.first() & (tile_cells - 1) : glm::ivec2(0);
        constexpr std::uint32_t none = ~0U;
        std::vector<std::uint32_t> numbers(2 * grid.count(), none);
        const auto vertex = [&](glm::ivec2 at, bool lowered) {
            std::uint32_t& number = numbers[2 * grid.index(at.x, at.y) + (lowered ? 1 : 0)];
            if (number != none) return number;
            const float height = window_.at(at.x, at.y);
            const float coarse = surface.coarse[grid.index(at.x, at.y)];
            const Vec2 share = Vec2(in_map + at) / float{tile_cells};
            const Vec2 place = Vec2(at) * cell_;
            mesh.positions.emplace_back(place.x, lowered && !is_on_rim(at) ? height - skirt : height, place.y);
            mesh.uvs.push_back(own_uvs ? share : Vec2(glm::dvec2(key_.first() + at * key_.step()) / relief_.uv_span));
            mesh.attributes[0].values.emplace_back(share, height, std::isnan(coarse) ? 0 : coarse - height);
            return number = static_cast<std::uint32_t>(mesh.positions.size() - 1);
        };
        const std::vector<glm::ivec2>& corners = surface.triangles;
        for (const glm::ivec2 at : corners) mesh.indices.push_back(vertex(at, false));
        for (std::size_t at = 0; at < corners.size(); ++at) {
            const glm::ivec2 from = corners[at];
            const glm::ivec2 to = corners[at % 3 == 2 ? at - 2 : at + 1];
            if (!is_on_seam(from, to)) continue;
            mesh.indices.insert(mesh.indices.end(), {vertex(to, false), vertex(from, false), vertex(from, true),
                                                     vertex(to, false), vertex(from, true), vertex(to, true)});
        }
        mesh.normals.assign(mesh.positions.size(), {0, 1, 0});
        return mesh;
    }

    /// The sine of the horizon's elevation toward the sun, at every `horizon_step`th sample.
    [[nodiscard]] Raster<float> find_horizon(float sun) const {
        constexpr int side = tile_cells / horizon_step + 1;
        Raster<float> rises({side, side}, 0);
        const glm::dvec2 way = normalize(glm::dvec2(std::cos(sun), std::sin(sun)) / glm::dvec2(stretched_));
        std::vector<float> others(rises.pixels().size());
        for (double cells = 3; cells * key_.step() < horizon_samples; cells *= 1.55) {
            // Far off, it reads samples that a coarser level of a file has.
            const double grain = cells > 8 * horizon_step ? horizon_step : 1;
            const glm::ivec2 offset(glm::round(way * cells / grain) * grain);
            const glm::ivec2 first = key_.first() + offset * key_.step();
            relief_.heights->read({first.x, first.y, side, side, horizon_step * key_.step()}, others);
            const float run = length(Vec2(offset) * stretched_);
            for (int at = 0; at < side * side; ++at) {
                const float rise = (others[static_cast<std::size_t>(at)] -
                                    window_.at(at % side * horizon_step, at / side * horizon_step)) /
                                   run;
                float& steepest = rises.at(at % side, at / side);
                steepest = rise > steepest ? std::min(rise, 1e3F) : steepest;
            }
        }
        for (float& rise : rises.pixels()) rise /= std::sqrt(1 + rise * rise);
        return rises;
    }

    /// -1 to 1.
    [[nodiscard]] float patches_at(glm::ivec2 at) const {
        glm::dvec2 place = glm::dvec2(key_.first() + at * key_.step()) / 90.0;
        float sum = 0;
        double wavelength = 90;
        for (std::uint32_t octave = 0; octave < 4 && wavelength > 2 * key_.step(); ++octave, wavelength /= 2.6) {
            sum += perlin(place.x, place.y, 77 + octave).value * (0.9F - 0.12F * static_cast<float>(octave));
            place = next_octave(place) * 1.3;
        }
        return std::clamp(sum, -1.0F, 1.0F);
    }

    [[nodiscard]] Image draw_map() const {
        Image map({tile_cells + 1, tile_cells + 1});
        const Raster<float> horizon = order_.style.sun ? find_horizon(*order_.style.sun) : Raster<float>();
        const auto signed_byte = [](float value) { return static_cast<std::uint8_t>(value * 127 + 127.5F); };
        for (int z = 0; z <= tile_cells; ++z) {
            for (int x = 0; x <= tile_cells; ++x) {
                const Vec2 slope = window_.slope(x, z) / stretched_;
                const Vec3 normal = normalize_or(Vec3(-slope.x, 1, -slope.y), {0, 1, 0});
                map.at(x, z) = {signed_byte(normal.x), signed_byte(normal.z), signed_byte(patches_at({x, z})), 0};
                if (horizon.empty()) continue;
                const glm::ivec2 cell = glm::min(glm::ivec2(x, z) / horizon_step, horizon.width() - 2);
                const Vec2 in = Vec2(x, z) / float{horizon_step} - Vec2(cell);
                const auto along = [&](int row) {
                    return glm::mix(horizon.at(cell.x, row), horizon.at(cell.x + 1, row), in.x);
                };
                map.at(x, z).a = static_cast<std::uint8_t>(glm::mix(along(cell.y), along(cell.y + 1), in.y) * 255);
            }
        }
        return map;
    }

    void choose_material(const TileMaterials& materials, Tile& tile) const {
        const Aabb& box = tile.box;
        tile.material =
            std::make_shared<const Material>(materials({{box.min.x, box.min.z}, {box.max.x, box.max.z}, key_.level}));
        check_material(*tile.material);
        for_each_texture(*tile.material, [&](const Texture& texture) {
            // Here, and on the device with its mipmaps. One that others hold too is not the tile's.
            if (texture.image.use_count() == 1)
                tile.bytes +=
                    10 * HeightRegion{0, 0, texture.image->image.width(), texture.image->image.height()}.count();
        });
    }

    const Relief& relief_;
    const TileOrder& order_;
    TileKey key_;
    int cells_;
    Vec2 cell_;            ///< Meters between its samples.
    Vec2 stretched_;       ///< The same in units of height, as the node's scale makes them.
    SampleWindow window_;  ///< With a border, and counted in its own samples.
};

}  // namespace

Tile make_tile(const Relief& relief, const TileMaterials& materials, const TileOrder& order) {
    return TileMaker(relief, order).make(materials);
}

}  // namespace dio::land
