#include "diorama/core/geometry.h"

#include <algorithm>

namespace dio {

PlaneEquation plane_through(const DVec3& a, const DVec3& b, const DVec3& c) {
    const DVec3 normal = normalize(cross(b - a, c - a));
    return {normal, -dot(normal, a)};
}

Aabb transformed(const Aabb& box, const Affine& affine) {
    if (box.empty()) return box;
    const DVec3 center = affine.apply(box.center());
    DVec3 reach(0);
    for (int axis = 0; axis < 3; ++axis) reach += DVec3(glm::abs(affine.basis[axis])) * (box.size()[axis] / 2);
    return {center - reach, center + reach};
}

std::optional<double> intersect(const Ray& ray, const PlaneEquation& plane) {
    const double along = -plane.signed_distance(ray.origin) / dot(plane.normal, ray.direction);
    return along >= 0 && std::isfinite(along) ? std::optional(along) : std::nullopt;
}

std::optional<double> intersect(const Ray& ray, const BoundingSphere& sphere) {
    const double speed_squared = dot(ray.direction, ray.direction);
    const double middle = dot(sphere.center - ray.origin, ray.direction) / speed_squared;
    const double inside = sphere.radius * sphere.radius - distance_squared(ray.at(middle), sphere.center);
    if (inside < 0) return std::nullopt;
    const double half_chord = std::sqrt(inside / speed_squared);
    return middle + half_chord >= 0 ? std::optional(std::max(middle - half_chord, 0.0)) : std::nullopt;
}

std::optional<double> intersect(const Ray& ray, const Aabb& box) {
    if (box.empty()) return std::nullopt;
    double enter = 0;
    double leave = infinity;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = box.min[axis] - ray.origin[axis];
        const double high = box.max[axis] - ray.origin[axis];
        if (ray.direction[axis] == 0) {
            if (low > 0 || high < 0) return std::nullopt;
            continue;
        }
        enter = std::max(enter, std::min(low / ray.direction[axis], high / ray.direction[axis]));
        leave = std::min(leave, std::max(low / ray.direction[axis], high / ray.direction[axis]));
    }
    return enter <= leave ? std::optional(enter) : std::nullopt;
}

bool overlaps(const Aabb& a, const Aabb& b) {
    return glm::all(glm::lessThanEqual(a.min, b.max)) && glm::all(glm::lessThanEqual(b.min, a.max));
}

bool overlaps(const BoundingSphere& a, const BoundingSphere& b) {
    return distance(a.center, b.center) <= a.radius + b.radius;
}

bool overlaps(const BoundingSphere& sphere, const Aabb& box) {
    return !box.empty() && distance(sphere.center, glm::clamp(sphere.center, box.min, box.max)) <= sphere.radius;
}

bool overlaps(const BoundingSphere& sphere, const FrustumPlanes& frustum) {
    return std::ranges::all_of(
        frustum, [&](const PlaneEquation& plane) { return plane.signed_distance(sphere.center) >= -sphere.radius; });
}

Vec3 nearest_weights(const Vec3& point, const Triangle& triangle) {
    const Vec3 first = triangle[1] - triangle[0];
    const Vec3 second = triangle[2] - triangle[0];
    const Vec3 normal = cross(first, second);
    const Vec3 offset = point - triangle[0];
    const float u = dot(cross(offset, second), normal) / dot(normal, normal);
    const float v = dot(cross(first, offset), normal) / dot(normal, normal);
    if (u >= 0 && v >= 0 && u + v <= 1) return {1 - u - v, u, v};

    Vec3 weights(1, 0, 0);
    float nearest = std::numeric_limits<float>::infinity();
    for (int from = 0; from < 3; ++from) {
        const int to = (from + 1) % 3;
        const Vec3 edge = triangle[to] - triangle[from];
        const float along =
            edge == Vec3(0) ? 0 : std::clamp(dot(point - triangle[from], edge) / dot(edge, edge), 0.F, 1.F);
        const float gap = distance_squared(point, triangle[from] + edge * along);
        if (gap < nearest) {
            nearest = gap;
            weights = Vec3(0);
            weights[from] = 1 - along;
            weights[to] = along;
        }
    }
    return weights;
}

}  // namespace dio
