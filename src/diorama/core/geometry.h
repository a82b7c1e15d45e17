#pragma once

#include <array>
#include <limits>
#include <optional>

#include "diorama/core/transform.h"

namespace dio {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// An axis-aligned box; empty until something is added.
struct Aabb {
    DVec3 min{infinity};
    DVec3 max{-infinity};

    [[nodiscard]] bool empty() const { return min.x > max.x; }
    [[nodiscard]] DVec3 center() const { return (min + max) * 0.5; }
    [[nodiscard]] DVec3 size() const { return max - min; }
    /// Bits 0, 1 and 2 of `index` choose the high side in X, Y and Z.
    [[nodiscard]] DVec3 corner(unsigned index) const {
        return {(index & 1U) != 0 ? max.x : min.x, (index & 2U) != 0 ? max.y : min.y,
                (index & 4U) != 0 ? max.z : min.z};
    }
    void add(const DVec3& point) { add(Aabb{point, point}); }
    void add(const Aabb& other) {
        min = (glm::min)(min, other.min);
        max = (glm::max)(max, other.max);
    }
};

struct BoundingSphere {
    DVec3 center{0};
    double radius = 0;
};

/// The points where dot(normal, point) + offset is zero. The normal has unit length.
struct PlaneEquation {
    DVec3 normal{0, 1, 0};
    double offset = 0;

    /// Positive on the side that the normal points to.
    [[nodiscard]] double signed_distance(const DVec3& point) const { return dot(normal, point) + offset; }
};

struct Ray {
    DVec3 origin{0};
    DVec3 direction{0, 0, -1};  ///< Distances along the ray are multiples of its length.

    [[nodiscard]] DVec3 at(double along) const { return origin + direction * along; }
};

/// A convex volume; the normals point inward.
using FrustumPlanes = std::array<PlaneEquation, 6>;
using Triangle = std::array<Vec3, 3>;

/// The normal faces the side from which the points run counter-clockwise.
[[nodiscard]] PlaneEquation plane_through(const DVec3& a, const DVec3& b, const DVec3& c);
/// The box around a transformed box.
[[nodiscard]] Aabb transformed(const Aabb& box, const Affine& affine);

/// The distance to the first point at or ahead of the ray's origin; 0 from inside a solid.
[[nodiscard]] std::optional<double> intersect(const Ray& ray, const PlaneEquation& plane);
[[nodiscard]] std::optional<double> intersect(const Ray& ray, const BoundingSphere& sphere);
[[nodiscard]] std::optional<double> intersect(const Ray& ray, const Aabb& box);

[[nodiscard]] bool overlaps(const Aabb& a, const Aabb& b);
[[nodiscard]] bool overlaps(const BoundingSphere& a, const BoundingSphere& b);
[[nodiscard]] bool overlaps(const BoundingSphere& sphere, const Aabb& box);
/// False only if the sphere lies wholly outside one of the planes.
[[nodiscard]] bool overlaps(const BoundingSphere& sphere, const FrustumPlanes& frustum);

struct TriangleHit {
    float distance;
    Vec3 weights;  ///< Of the three corners; they sum to 1.
};

/// Hits either side. Edges are widened by rounding error, so no ray slips between two triangles.
[[nodiscard]] inline std::optional<TriangleHit> intersect(const Vec3& origin, const Vec3& direction,
                                                          const Triangle& triangle) {
    const Vec3 first = triangle[1] - triangle[0];
    const Vec3 second = triangle[2] - triangle[0];
    const Vec3 across = cross(direction, second);
    const float scale = 1 / dot(first, across);
    const Vec3 offset = origin - triangle[0];
    const Vec3 along = cross(offset, first);
    const float u = dot(offset, across) * scale;
    const float v = dot(direction, along) * scale;
    const float reach = dot(second, along) * scale;
    constexpr float slack = 1e-5F;
    if (u >= -slack && v >= -slack && u + v <= 1 + slack && reach >= 0) return TriangleHit{reach, {1 - u - v, u, v}};
    return std::nullopt;
}

/// The corners' weights at the point of the triangle that is nearest to `point`.
[[nodiscard]] Vec3 nearest_weights(const Vec3& point, const Triangle& triangle);

}  // namespace dio
