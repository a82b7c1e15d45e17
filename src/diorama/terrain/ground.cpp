#include "diorama/terrain/ground.h"

#include "diorama/core/fail.h"
#include "diorama/terrain/relief.h"
#include "diorama/terrain/terrain_figure.h"

namespace dio {

Ground::Ground(std::shared_ptr<const land::Relief> relief, const Affine& placement)
    : relief_(std::move(relief)), placement_(placement) {}

GroundPoint Ground::at(double x, double z) const {
    GroundPoint point;
    at(std::array{glm::dvec2(x, z)}, {&point, 1});
    return point;
}

void Ground::at(std::span<const glm::dvec2> places, std::span<GroundPoint> points) const {
    if (places.size() != points.size())
        fail("Ground.at: {} places, but room for {} points", places.size(), points.size());
    std::ranges::fill(points, GroundPoint{});
    const glm::dmat3 undo = inverse(glm::dmat3(placement_.basis));
    const DVec3 down = -undo[1];
    if (!relief_ || !is_finite(down)) return;
    // A line down through a tilted terrain crosses many of its samples.
    const bool upright = length(DVec3(placement_.basis[1]) * DVec3(1, 0, 1)) < 1e-5 * std::abs(placement_.basis[1].y) &&
                         length(down * DVec3(1, 0, 1)) < 1e-3 * std::abs(down.y);
    const double top = upright ? 0 : bounds().max.y + length(bounds().size()) - placement_.origin.y;
    const Mat3 normal_basis = placement_.normal_basis();

    constexpr std::size_t run = 256;
    std::vector<glm::dvec2> local;
    land::SampleWindow window;
    for (std::size_t first = 0; first < places.size(); first += run) {
        local.clear();
        for (const glm::dvec2& place : places.subspan(first, std::min(run, places.size() - first))) {
            DVec3 point = undo * DVec3(place.x - placement_.origin.x, top, place.y - placement_.origin.z);
            if (!upright) point += down * relief_->cast({point, down}, infinity).value_or(FigureHit{infinity}).distance;
            local.push_back(relief_->to_samples(point));
        }
        relief_->read_around(local, window);
        for (std::size_t at = 0; at < local.size(); ++at) {
            const std::optional<land::SurfacePoint> found = relief_->surface_at(local[at], window);
            if (!found) continue;
            const Vec3 normal = normalize_or(normal_basis * found->normal, {0, 1, 0});
            const float level = dot(normal, normalize_or(placement_.basis[1], {0, 1, 0}));
            points[first + at] = {placement_.apply(relief_->to_meters(local[at], found->height)).y, normal,
                                  relief_->zones.shares(static_cast<float>(found->height), level).x};
        }
    }
}

Aabb Ground::bounds() const { return relief_ ? transformed(relief_->box, placement_) : Aabb{}; }

bool Ground::endless() const { return relief_ && relief_->heights->layout.endless(); }

Vec2 Ground::spacing() const {
    return relief_ ? Vec2(relief_->spacing) * Vec2(length(placement_.basis[0]), length(placement_.basis[2])) : Vec2(1);
}

Ground ground_of(Node node) {
    if (!node) return {};
    if (node.is<Terrain>()) return {land::terrain_figure(node)->relief, node.world_transform()};
    for (const Node inner : node.descendants()) {
        if (!inner.is<Terrain>()) continue;
        Node shown = inner;
        while (shown != node && shown.visible()) shown = shown.parent();
        if (shown == node) return ground_of(inner);
    }
    return {};
}

}  // namespace dio
