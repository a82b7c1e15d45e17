#include "diorama/plants/field.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/parallel.h"
#include "diorama/nature/water.h"
#include "diorama/plants/dice.h"
#include "diorama/scene/scene.h"
#include "diorama/terrain/terrain.h"

namespace dio {

void Habitat::describe(PropertyList<Habitat>& list) {
    list.name("Habitat", "Where plants grow.");
    list.add("ground", &Habitat::ground, "A Terrain; by default the scene's first.");
    list.add("size", &Habitat::size, "Meters along X and Z, around the node.", {.above = 0, .at_most = 1e9});
    list.add("clearing", &Habitat::clearing, "Meters around the node that stay empty.", {.at_least = 0});
    list.add("steepest", &Habitat::steepest, "Degrees of slope.", {.at_least = 0, .at_most = 90});
    list.add("grassy", &Habitat::grassy, "Keeps off the terrain's sand, rock and snow.");
    list.add("lowest", &Habitat::lowest, "The world's Y.");
    list.add("highest", &Habitat::highest, "The world's Y.");
}

namespace plants {
namespace {

constexpr int spots_in_cell = 256;
/// Visits for which an unused cell stays, so that several cameras do not drive out each other's.
constexpr std::uint64_t cell_life = 64;
/// Above what the properties allow, unless a scale stretches the habitat.
constexpr double most_spots = 16e6;
constexpr double farthest_field = 1e12;

bool is_shown(Node node) {
    while (node && node.visible()) node = node.parent();
    return !node;
}

bool within(const Affine& placement, const std::optional<Vec2>& size, const DVec3& point) {
    if (!size) return true;
    const DVec3 local = placement.unapply({point.x, placement.origin.y, point.z});
    return std::abs(local.x) <= size->x / 2 && std::abs(local.z) <= size->y / 2;
}

}  // namespace

float patch_noise(const glm::dvec2& place, int seed) {
    const glm::dvec2 corner = floor(place);
    const Vec2 share = glm::smoothstep(Vec2(0), Vec2(1), Vec2(place - corner));
    const auto at = [&](int x, int z) {
        return Dice(seed, std::llround(corner.x) + x, std::llround(corner.y) + z).share();
    };
    return std::lerp(std::lerp(at(0, 0), at(1, 0), share.x), std::lerp(at(0, 1), at(1, 1), share.x), share.y);
}

Field::Field(const Habitat& habitat, double density, int seed, float plot, float height)
    : Figure([](Figures& /*figures*/, Frame& /*frame*/) {}),
      habitat_(habitat),
      side_(std::sqrt(spots_in_cell / std::max(density, 1e-12))),
      seed_(seed),
      plot_(plot) {
    const Vec2 half = habitat.size.value_or(Vec2(plot)) / 2.0F;
    if (density > 0) box = {{-half.x, 0, -half.y}, {half.x, height, half.y}};
}

void Field::survey(Node node) {
    Site site{ground_of(habitat_.ground), node.world_transform(), {}};
    for (const Node other : node.scene().root().descendants()) {
        if (other.is<Water>() && is_shown(other))
            site.ponds.push_back({other.world_transform(), other.get(&Water::size)});
        if (!site.ground && other.is<Terrain>() && is_shown(other)) site.ground = ground_of(other);
    }
    if (site == site_) return;
    site_ = std::move(site);
    cells_.clear();
}

std::optional<Vec2> Field::extent() const { return habitat_.size || site_.ground ? habitat_.size : Vec2(plot_); }

float Field::vigor_at(const DVec3& position, const GroundPoint& point) const {
    const DVec3 offset = position - site_.placement.origin;
    if (!point.exists() || !within(site_.placement, extent(), position) ||
        std::hypot(offset.x, offset.z) < habitat_.clearing || point.normal.y < std::cos(radians(habitat_.steepest)) ||
        (habitat_.lowest && position.y < *habitat_.lowest) || (habitat_.highest && position.y > *habitat_.highest))
        return 0;
    for (const Pond& pond : site_.ponds) {
        if (position.y < pond.placement.origin.y && within(pond.placement, pond.size, position)) return 0;
    }
    return habitat_.grassy ? glm::smoothstep(0.45F, 0.95F, point.grass) : 1;
}

void Field::fill(const CellKey& key, Cell& cell, int count) const {
    // Steps by powers of the plastic number cover a square evenly however many are taken. Each spot is then shaken.
    Dice dice(seed_, key.first, key.second);
    const glm::dvec2 start{dice.share(), dice.share()};
    std::vector<glm::dvec2> places;
    for (int at = cell.tried; at < count; ++at) {
        Dice shake(seed_, key.first, key.second, at);
        const glm::dvec2 step = glm::dvec2(0.7548776662, 0.5698402910) * static_cast<double>(at);
        const glm::dvec2 inside = fract(start + step + glm::dvec2{shake.share(), shake.share()} * 0.045);
        places.push_back((glm::dvec2(key.first, key.second) + inside) * side_);
    }
    std::vector<GroundPoint> points(places.size(), {site_.placement.origin.y, {0, 1, 0}, 1});
    if (site_.ground) site_.ground.at(places, points);
    for (std::size_t at = 0; at < places.size(); ++at, ++cell.tried) {
        const DVec3 position(places[at].x, points[at].height, places[at].y);
        const float vigor = vigor_at(position, points[at]);
        if (vigor <= 0) continue;
        const std::optional<Sprout> grown =
            sprout({position, points[at].normal, (static_cast<float>(cell.tried) + 0.5F) / spots_in_cell, vigor,
                    Hash().add_number(position.x).add_number(position.z).value()});
        if (!grown) continue;
        cell.sprouts.push_back(*grown);
        cell.box.add(position);
    }
}

void Field::visit(const DVec3& center, double reach, const FunctionRef<void(const Cell&)>& take) {
    if (box.empty() || !(length(center) < farthest_field)) return;
    Aabb area{center - reach, center + reach};
    const auto keep_to = [&](const Aabb& bounds) {
        area = {glm::max(area.min, bounds.min), glm::min(area.max, bounds.max)};
    };
    if (extent()) keep_to(transformed(box, site_.placement));
    if (site_.ground && !site_.ground.endless()) keep_to(site_.ground.bounds());
    if (!(area.min.x <= area.max.x && area.min.z <= area.max.z)) return;

    const double spots = (area.size().x / side_ + 1) * (area.size().z / side_ + 1) * spots_in_cell;
    if (spots > most_spots)
        fail("plants would stand in {:.0f} places around the camera, and the limit is {:.0f}; lower their density",
             spots, most_spots);

    ++visits_;
    std::vector<const Cell*> found;
    std::vector<std::tuple<CellKey, Cell*, int>> lacking;
    const auto cell_of = [&](double meters) { return static_cast<std::int64_t>(std::floor(meters / side_)); };
    for (std::int64_t x = cell_of(area.min.x); x <= cell_of(area.max.x); ++x) {
        for (std::int64_t z = cell_of(area.min.z); z <= cell_of(area.max.z); ++z) {
            const glm::dvec2 offset = (glm::dvec2(x, z) + 0.5) * side_ - glm::dvec2(center.x, center.z);
            const double away = length(glm::max(abs(offset) - side_ / 2, 0.0));
            if (away > reach) continue;
            Cell& cell = cells_[{x, z}];
            cell.used = visits_;
            found.push_back(&cell);
            const int count = static_cast<int>(std::ceil(wanted_rank(away) * spots_in_cell));
            if (count > cell.tried) lacking.emplace_back(CellKey(x, z), &cell, std::min(2 * count, spots_in_cell));
        }
    }
    parallel_each(lacking.size(), 1, [&](std::size_t at) {
        const auto& [key, cell, count] = lacking[at];
        fill(key, *cell, count);
    });
    for (const Cell* cell : found) {
        if (!cell->sprouts.empty()) take(*cell);
    }
    most_visited_ = std::max(most_visited_, found.size());
    if (visits_ % cell_life == 0 && cells_.size() > 2 * most_visited_)
        std::erase_if(cells_, [&](const auto& entry) { return entry.second.used + cell_life < visits_; });
}

}  // namespace plants
}  // namespace dio
