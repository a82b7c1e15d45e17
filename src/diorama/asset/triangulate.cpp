#include <algorithm>

#include "diorama/asset/mesh_tools.h"

namespace dio {
namespace {

using Point = glm::dvec2;

double turn(const Point& a, const Point& b, const Point& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Drops the axis along which the polygon is flattest, so that it runs counter-clockwise.
class Flattener {
public:
    Flattener(std::span<const Vec3> positions, std::span<const std::uint32_t> polygon) : positions_(positions) {
        const DVec3 first = positions[polygon[0]];
        DVec3 normal(0);
        for (std::size_t at = 2; at < polygon.size(); ++at) {
            normal += cross(DVec3(positions[polygon[at - 1]]) - first, DVec3(positions[polygon[at]]) - first);
        }
        const DVec3 size = glm::abs(normal);
        int axis = size.x > size.y ? 0 : 1;
        if (size.z > size[axis]) axis = 2;
        u_ = (axis + 1) % 3;
        v_ = (axis + 2) % 3;
        if (normal[axis] < 0) std::swap(u_, v_);
    }
    Point operator()(std::uint32_t vertex) const { return {positions_[vertex][u_], positions_[vertex][v_]}; }

private:
    std::span<const Vec3> positions_;
    int u_;
    int v_;
};

void clip_ears(const Flattener& flat, std::span<const std::uint32_t> polygon, std::vector<std::uint32_t>& indices) {
    struct Corner {
        Point point;
        std::size_t before;
        std::size_t after;
    };
    const std::size_t count = polygon.size();
    std::vector<Corner> corners;
    corners.reserve(count);
    for (std::size_t at = 0; at < count; ++at)
        corners.push_back({flat(polygon[at]), (at + count - 1) % count, (at + 1) % count});
    const auto bend = [&](std::size_t at) {
        return turn(corners[corners[at].before].point, corners[at].point, corners[corners[at].after].point);
    };
    std::vector<std::size_t> dents;
    for (std::size_t at = 0; at < count; ++at) {
        if (bend(at) <= 0) dents.push_back(at);
    }
    const auto is_ear = [&](std::size_t at) {
        const Point& a = corners[corners[at].before].point;
        const Point& b = corners[at].point;
        const Point& c = corners[corners[at].after].point;
        return turn(a, b, c) > 0 && std::ranges::none_of(dents, [&](std::size_t dent) {
                   const Point& p = corners[dent].point;
                   return turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0 && p != a && p != b && p != c;
               });
    };

    // A polygon that crosses itself runs out of ears; the rest of it is then cut up regardless.
    std::size_t misses = 0;
    std::size_t at = 1;
    for (std::size_t left = count; left > 2;) {
        const Corner corner = corners[at];
        if (left > 3 && misses <= count && !is_ear(at)) {
            ++misses;
            at = corner.after;
            continue;
        }
        if (misses <= count) misses = 0;
        indices.insert(indices.end(), {polygon[corner.before], polygon[at], polygon[corner.after]});
        corners[corner.before].after = corner.after;
        corners[corner.after].before = corner.before;
        at = corners[corner.after].after;
        --left;
    }
}

}  // namespace

void triangulate(std::span<const Vec3> positions, std::span<const std::uint32_t> polygon,
                 std::vector<std::uint32_t>& indices) {
    const std::size_t count = polygon.size();
    if (count > 3) {
        const Flattener flat(positions, polygon);
        for (std::size_t at = 0; at < count; ++at) {
            if (turn(flat(polygon[at]), flat(polygon[(at + 1) % count]), flat(polygon[(at + 2) % count])) < 0) {
                clip_ears(flat, polygon, indices);
                return;
            }
        }
    }
    for (std::size_t at = 2; at < count; ++at) {
        indices.push_back(polygon[0]);
        indices.push_back(polygon[at - 1]);
        indices.push_back(polygon[at]);
    }
}

}  // namespace dio
