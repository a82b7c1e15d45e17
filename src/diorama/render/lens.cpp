#include "diorama/render/lens.h"

#include <glm/ext/matrix_clip_space.hpp>

namespace dio {
namespace {

glm::dquat precise(const Quat& rotation) { return normalize(glm::dquat(rotation)); }

}  // namespace

FrustumPlanes Lens::frustum() const {
    const auto plane = [&](const DVec3& normal, double offset) {
        const DVec3 turned = precise(rotation) * normalize(normal);
        return PlaneEquation{turned, offset - dot(turned, eye)};
    };
    const glm::dvec4 reach = window * Vec4(-half_size, half_size);
    const glm::dvec4 slope = orthographic ? glm::dvec4(0) : reach;
    const glm::dvec4 offset = orthographic ? reach : glm::dvec4(0);
    return {plane({1, 0, -slope.x}, offset.x),  plane({-1, 0, -slope.z}, offset.z), plane({0, 1, -slope.y}, offset.y),
            plane({0, -1, -slope.w}, offset.w), plane({0, 0, -1}, -near_plane),     plane({0, 0, 1}, far_plane)};
}

Mat4 Lens::view_projection(double near_depth, double far_depth) const {
    const glm::dvec2 half = glm::dvec2(half_size) * (orthographic ? 1 : near_depth);
    const DMat4 projection = orthographic ? glm::ortho(-half.x, half.x, -half.y, half.y, near_depth, far_depth)
                                          : glm::frustum(-half.x, half.x, -half.y, half.y, near_depth, far_depth);
    return projection * glm::mat4_cast(conjugate(precise(rotation)));
}

Ray Lens::ray(const Vec2& place) const {
    const DVec3 across(place * half_size, 0);
    const DVec3 direction = precise(rotation) * (orthographic ? DVec3(0, 0, -1) : across - DVec3(0, 0, 1));
    const DVec3 start = orthographic ? eye + precise(rotation) * across : eye;
    return {start + direction * near_plane, normalize(direction)};
}

DVec3 Lens::project(const DVec3& point) const {
    const DVec3 seen = conjugate(precise(rotation)) * (point - eye);
    return {glm::dvec2(seen) / glm::dvec2(half_size) / (orthographic ? 1 : -seen.z), -seen.z};
}

}  // namespace dio
