#include "diorama/render/receiver_depths.h"

namespace dio {
namespace {

/// Narrows the span to where value + slope * t is not negative.
void keep_inside(double value, double slope, DepthRange& span) {
    if (slope > 0) span.near_depth = std::max(span.near_depth, -value / slope);
    if (slope < 0) span.far_depth = std::min(span.far_depth, -value / slope);
    if (slope == 0 && value < 0) span = {};
}

}  // namespace

void add_seen_depths(const Lens& lens, const Aabb& box, const Affine& placement, DepthRange& found) {
    const DVec3 forward = lens.forward();
    const auto depth_of = [&](const DVec3& point) { return dot(point - lens.eye, forward); };
    const double middle = depth_of(placement.apply(box.center()));
    const double radius = placement.largest_stretch() * length(box.size()) / 2;
    const bool small = radius < lens.half_size.y * (lens.orthographic ? 1 : middle);
    if (small || determinant(glm::dmat3(placement.basis)) == 0) {
        found.add(middle - radius);
        found.add(middle + radius);
        return;
    }
    // Each corner of the part in view lies on an edge of the box, or on one of the view.
    const auto add_span = [&](const DVec3& start, const DVec3& way, const DepthRange& span) {
        if (!(span.near_depth <= span.far_depth)) return;
        found.add(depth_of(start + way * span.near_depth));
        found.add(depth_of(start + way * span.far_depth));
    };
    const FrustumPlanes planes = lens.frustum();
    for (unsigned edge = 0; edge < 24; ++edge) {
        const unsigned corner = edge / 3;
        const unsigned step = 1U << (edge % 3);
        if ((corner & step) != 0) continue;
        const DVec3 start = placement.apply(box.corner(corner));
        const DVec3 way = placement.apply(box.corner(corner | step)) - start;
        DepthRange span{0, 1};
        for (const PlaneEquation& plane : planes)
            keep_inside(plane.signed_distance(start), dot(plane.normal, way), span);
        add_span(start, way, span);
    }
    const double slack = 1e-6 * length(box.size());
    for (const Vec2& place : {Vec2(-1, -1), Vec2(1, -1), Vec2(-1, 1), Vec2(1, 1)}) {
        const Ray ray = lens.ray(place);
        const DVec3 start = placement.unapply(ray.origin);
        const DVec3 way = inverse(glm::dmat3(placement.basis)) * ray.direction;
        DepthRange span{0, infinity};
        for (int axis = 0; axis < 3; ++axis) {
            keep_inside(start[axis] - box.min[axis] + slack, way[axis], span);
            keep_inside(box.max[axis] - start[axis] + slack, -way[axis], span);
        }
        add_span(ray.origin, ray.direction, span);
    }
}

}  // namespace dio
