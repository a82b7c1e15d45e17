#include "diorama/shapes/profile.h"

#include <algorithm>

namespace dio {
namespace {

Profile trace_profile(std::span<const Vec2> given, bool closed, float crease_degrees) {
    std::vector<Vec2> points(given.begin(), given.end());
    if (closed && !points.empty()) points.push_back(points.front());
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() < 2) return {};

    struct Segment {
        Vec2 normal;
        double size;
    };
    std::vector<Segment> segments;
    double total = 0;
    for (std::size_t index = 1; index < points.size(); ++index) {
        const glm::dvec2 step = glm::dvec2(points[index]) - glm::dvec2(points[index - 1]);
        segments.push_back({normalize(glm::dvec2(step.y, -step.x)), length(step)});
        total += length(step);
    }
    const float least_cosine = std::cos(radians(crease_degrees)) - 1e-6F;
    Profile profile;
    double walked = 0;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const bool first = index == 0;
        const bool last = index == segments.size();
        const Segment& before = !first ? segments[index - 1] : closed ? segments.back() : segments.front();
        const Segment& after = !last ? segments[index] : closed ? segments.front() : segments.back();
        if (!first) walked += before.size;
        const auto along = static_cast<float>(walked / total);
        if (dot(before.normal, after.normal) >= least_cosine) {
            // The longer segment counts for more, so that a flat side stays flat up to a rounded corner.
            const double share = after.size / (before.size + after.size);
            profile.push_back(
                {points[index], normalize_or(lerp(before.normal, after.normal, share), after.normal), along});
            continue;
        }
        if (!first) profile.push_back({points[index], before.normal, along});
        if (!last) profile.push_back({points[index], after.normal, along});
    }
    return profile;
}

}  // namespace

Profile open_profile(std::span<const Vec2> points, float crease_degrees) {
    return trace_profile(points, false, crease_degrees);
}

Profile closed_profile(std::span<const Vec2> points, float crease_degrees) {
    return trace_profile(points, true, crease_degrees);
}

Profile line_profile(const Vec2& from, const Vec2& to, int segments) {
    if (from == to) return {};
    const Vec2 normal = normalize(glm::dvec2(to.y - from.y, from.x - to.x));
    Profile profile;
    for (int index = 0; index <= segments; ++index) {
        const float along = static_cast<float>(index) / segments;
        profile.push_back({index == segments ? to : from + (to - from) * along, normal, along});
    }
    return profile;
}

Profile arc_profile(const Vec2& center, float radius, double from, double to, int segments) {
    Profile profile;
    for (int index = 0; index <= segments; ++index) {
        const double along = static_cast<double>(index) / segments;
        const Vec2 normal = unit_circle(std::lerp(from, to, along));
        profile.push_back({center + normal * radius, normal, static_cast<float>(along)});
    }
    return profile;
}

Vec2 unit_circle(double angle_degrees) {
    int quarters = 0;
    const double rest = radians(std::remquo(angle_degrees, 90.0, &quarters));
    const Vec2 point(std::cos(rest), std::sin(rest));
    const Vec2 turned = (quarters & 1) != 0 ? Vec2(-point.y, point.x) : point;
    return (quarters & 2) != 0 ? -turned : turned;
}

}  // namespace dio
