#include "diorama/shapes/shards.h"

#include <algorithm>
#include <numeric>

namespace dio {
namespace {

using Convex = std::vector<DVec3>;

/// A triangle in double precision. Its normal is zero if it has no area.
struct Facet {
    std::array<DVec3, 3> corners;
    DVec3 normal;

    explicit Facet(const Triangle& triangle)
        : corners{triangle[0], triangle[1], triangle[2]},
          normal(normalize_or(cross(corners[1] - corners[0], corners[2] - corners[0]), DVec3(0))) {}

    [[nodiscard]] double height_of(const DVec3& point) const { return dot(point - corners[0], normal); }
    [[nodiscard]] DVec3 heights_of(const Facet& other) const {
        return {height_of(other.corners[0]), height_of(other.corners[1]), height_of(other.corners[2])};
    }
    /// The upright plane through an edge, facing inward.
    [[nodiscard]] PlaneEquation wall(std::size_t edge) const {
        const DVec3 inward = normalize_or(cross(normal, corners[(edge + 1) % 3] - corners[edge]), DVec3(0));
        return {inward, -dot(inward, corners[edge])};
    }
    [[nodiscard]] bool covers(const DVec3& point, double slack) const {
        return wall(0).signed_distance(point) >= -slack && wall(1).signed_distance(point) >= -slack &&
               wall(2).signed_distance(point) >= -slack;
    }
};

/// A line in a triangle along which it must be cut, and the upright plane through it.
struct Slit {
    DVec3 from;
    DVec3 to;
    PlaneEquation plane;
};

/// The part of a slit that lies in front of a plane, unless that is within the tolerance of it.
std::optional<Slit> slit_in_front(Slit slit, const PlaneEquation& plane, double tolerance) {
    const double from = plane.signed_distance(slit.from);
    const double to = plane.signed_distance(slit.to);
    if (std::max(from, to) <= tolerance) return std::nullopt;
    if (std::min(from, to) < 0) (from < 0 ? slit.from : slit.to) = lerp(slit.from, slit.to, from / (from - to));
    return slit;
}

/// Empty unless some corner is in front by more than the tolerance.
Convex convex_in_front(const Convex& corners, const PlaneEquation& plane, double tolerance) {
    Convex front;
    bool any = false;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const DVec3& next = corners[(index + 1) % corners.size()];
        const double here = plane.signed_distance(corners[index]);
        const double there = plane.signed_distance(next);
        any = any || here > tolerance;
        if (here >= -tolerance) front.push_back(corners[index]);
        if (std::min(here, there) < -tolerance && std::max(here, there) > tolerance)
            front.push_back(lerp(corners[index], next, here / (here - there)));
    }
    return any ? front : Convex();
}

/// Where another triangle meets the plane of one that it does not lie in.
std::optional<Slit> crossing_slit(const Facet& facet, const Facet& other, double tolerance) {
    const DVec3 heights = facet.heights_of(other);
    std::array<DVec3, 3> ends{};
    std::size_t count = 0;
    for (int corner = 0; corner < 3; ++corner) {
        const int next = (corner + 1) % 3;
        if (std::abs(heights[corner]) <= tolerance) {
            ends[count++] = other.corners[corner];
        } else if (heights[corner] * heights[next] < 0 && std::abs(heights[next]) > tolerance) {
            ends[count++] =
                lerp(other.corners[corner], other.corners[next], heights[corner] / (heights[corner] - heights[next]));
        }
    }
    if (count != 2) return std::nullopt;
    const DVec3 across = normalize_or(cross(facet.normal, ends[1] - ends[0]), DVec3(0));
    if (across == DVec3(0)) return std::nullopt;
    return Slit{ends[0], ends[1], {across, -dot(across, ends[0])}};
}

/// A plane that halves a crowd of slits, so that a curve of many costs no more than sorting them.
std::optional<PlaneEquation> halving_plane(std::vector<Slit>& slits, const DVec3& normal) {
    constexpr std::size_t crowd = 32;
    if (slits.size() < crowd) return std::nullopt;
    Aabb box;
    for (const Slit& slit : slits) box.add(slit.from);
    const DVec3 size = box.size();
    DVec3 axis(0);
    axis[size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2] = 1;
    axis = normalize_or(axis - normal * dot(axis, normal), DVec3(0));
    const auto middle = slits.begin() + std::ssize(slits) / 2;
    std::ranges::nth_element(slits, middle, {}, [&](const Slit& slit) { return dot(slit.from, axis); });
    const PlaneEquation plane{axis, -dot(axis, middle->from)};
    std::size_t ahead = 0;
    std::size_t behind = 0;
    for (const Slit& slit : slits) {
        const Vec2 heights(plane.signed_distance(slit.from), plane.signed_distance(slit.to));
        ahead += heights.x > 0 && heights.y > 0 ? 1 : 0;
        behind += heights.x < 0 && heights.y < 0 ? 1 : 0;
    }
    return std::min(ahead, behind) > slits.size() / 5 ? std::optional(plane) : std::nullopt;
}

/// Convex pieces that no slit crosses.
std::vector<Convex> split_along(const Facet& facet, std::vector<Slit> slits, double tolerance) {
    struct Job {
        Convex corners;
        std::vector<Slit> slits;
    };
    std::vector<Job> jobs;
    jobs.push_back({{facet.corners.begin(), facet.corners.end()}, std::move(slits)});
    std::vector<Convex> pieces;
    while (!jobs.empty()) {
        Job job = std::move(jobs.back());
        jobs.pop_back();
        if (job.slits.empty()) {
            pieces.push_back(std::move(job.corners));
            continue;
        }
        std::optional<PlaneEquation> plane = halving_plane(job.slits, facet.normal);
        if (!plane) {
            // The longest slit gives the truest line.
            const auto longest = std::ranges::max_element(
                job.slits, {}, [](const Slit& slit) { return distance_squared(slit.from, slit.to); });
            plane = longest->plane;
            job.slits.erase(longest);
        }
        const std::array<PlaneEquation, 2> sides{*plane, {-plane->normal, -plane->offset}};
        std::array halves{convex_in_front(job.corners, sides[0], tolerance),
                          convex_in_front(job.corners, sides[1], tolerance)};
        if (halves[0].empty() && halves[1].empty()) halves[0] = job.corners;
        for (std::size_t side = 0; side < 2; ++side) {
            if (halves[side].empty()) continue;
            Job& half = jobs.emplace_back(Job{std::move(halves[side]), {}});
            for (const Slit& slit : job.slits) {
                if (const auto part = slit_in_front(slit, sides[side], tolerance)) half.slits.push_back(*part);
            }
        }
    }
    return pieces;
}

Aabb box_around(const Triangle& triangle, double slack) {
    Aabb box;
    for (const Vec3& corner : triangle) box.add(corner);
    return {box.min - slack, box.max + slack};
}

}  // namespace

SolidCutter::SolidCutter(const Mesh& solid, double tolerance) : solid_(solid), tolerance_(tolerance) {
    for (std::uint32_t index = 0; index < solid.triangle_count(); ++index) {
        const Aabb box = box_around(solid.triangle(index), tolerance);
        items_.push_back({box.center(), index});
        bounds_.add(box);
    }
    if (items_.empty()) return;
    tree_ = BoxTree(items_, 4, [&](BoxTree::Run run) {
        Aabb box;
        for (std::uint32_t at = run.first; at < run.end; ++at)
            box.add(box_around(solid.triangle(items_[at].id), 2 * tolerance));
        return BoxTree::Box{box.min, box.max};
    });
}

bool SolidCutter::surrounds(const DVec3& point) const {
    if (!overlaps(bounds_, Aabb{point, point})) return false;
    // In doubles, a ray in no special direction does not meet an edge.
    const Vec3 direction(0.3128931F, 0.8367283F, 0.4494271F);
    int winding = 0;
    const float reach = std::numeric_limits<float>::max();
    tree_.visit(point, direction, static_cast<float>(tolerance_), reach, [&](BoxTree::Run run) {
        for (std::uint32_t at = run.first; at < run.end; ++at) {
            const Triangle triangle = solid_.triangle(items_[at].id);
            const DVec3 a = DVec3(triangle[0]) - point;
            const DVec3 b = DVec3(triangle[1]) - point;
            const DVec3 c = DVec3(triangle[2]) - point;
            const Vector<4, double> signs(DVec3(direction) * glm::dmat3(cross(a, b), cross(b, c), cross(c, a)),
                                          dot(a, cross(b - a, c - a)));
            if (glm::all(glm::greaterThan(signs, Vector<4, double>(0)))) ++winding;
            if (glm::all(glm::lessThan(signs, Vector<4, double>(0)))) --winding;
        }
    });
    return winding > 0;
}

std::vector<Shard> SolidCutter::cut(const Triangle& triangle) const {
    const Facet facet(triangle);
    const Aabb box = box_around(triangle, 2 * tolerance_);
    std::vector<Slit> slits;
    std::vector<Facet> flush;
    const auto add_slit = [&](std::optional<Slit> slit) {
        for (std::size_t edge = 0; edge < 3 && slit; ++edge) slit = slit_in_front(*slit, facet.wall(edge), tolerance_);
        if (slit) slits.push_back(*slit);
    };
    const auto meet = [&](const Facet& other) {
        const auto level = [&](const DVec3& heights) { return nearly_equal(heights, DVec3(0), tolerance_); };
        const bool parallel = std::abs(dot(facet.normal, other.normal)) > 0.999;
        if (!parallel || !(level(facet.heights_of(other)) || level(other.heights_of(facet)))) {
            add_slit(crossing_slit(facet, other, tolerance_));
            return;
        }
        flush.push_back(other);
        for (std::size_t edge = 0; edge < 3; ++edge)
            add_slit(Slit{other.corners[edge], other.corners[(edge + 1) % 3], other.wall(edge)});
    };
    if (overlaps(box, bounds_) && facet.normal != DVec3(0)) {
        const auto wall = [&](const DVec3& normal, const DVec3& through) {
            return Vec4(normal, 4 * tolerance_ - dot(normal, through));
        };
        // A thin prism around the triangle; the tree asks for a sixth plane.
        const auto edge_wall = [&](std::size_t edge) { return wall(facet.wall(edge).normal, facet.corners[edge]); };
        const std::array planes{edge_wall(0),
                                edge_wall(1),
                                edge_wall(2),
                                wall(facet.normal, facet.corners[0]),
                                wall(-facet.normal, facet.corners[0]),
                                wall({1, 0, 0}, box.min)};
        tree_.visit(planes, 1, [&](BoxTree::Run run) {
            for (std::uint32_t at = run.first; at < run.end; ++at) {
                const Triangle other = solid_.triangle(items_[at].id);
                if (overlaps(box, box_around(other, 0))) meet(Facet(other));
            }
        });
    }

    std::vector<Shard> shards;
    for (Convex& corners : split_along(facet, std::move(slits), tolerance_)) {
        const DVec3 center =
            std::accumulate(corners.begin(), corners.end(), DVec3(0)) / static_cast<double>(corners.size());
        const auto under =
            std::ranges::find_if(flush, [&](const Facet& other) { return other.covers(center, tolerance_ / 8); });
        const ShardPlace place = under != flush.end()
                                     ? (dot(under->normal, facet.normal) > 0 ? ShardPlace::along : ShardPlace::against)
                                 : surrounds(center) ? ShardPlace::inside
                                                     : ShardPlace::outside;
        shards.push_back({std::move(corners), place});
    }
    // A triangle that was cut for nothing stays whole.
    if (shards.size() > 1 &&
        std::ranges::all_of(shards, [&](const Shard& shard) { return shard.place == shards[0].place; }))
        return {{{facet.corners.begin(), facet.corners.end()}, shards[0].place}};
    return shards;
}

}  // namespace dio
