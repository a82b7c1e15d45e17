#include "diorama/render/shadow_fit.h"

#include <algorithm>

namespace dio {
namespace {

/// A cascade reaches this many of its sides toward the sun, and away from it.
constexpr double sides_before = 240;
constexpr double sides_behind = 16;
constexpr double cascade_ratio = 3;

std::array<DVec3, 8> corners_of(const Lens& lens, double near_depth, double far_depth) {
    std::array<DVec3, 8> corners{};
    const glm::dmat3 axes = axes_of(lens.rotation);
    for (unsigned at = 0; at < corners.size(); ++at) {
        const double depth = (at & 4U) != 0 ? far_depth : near_depth;
        const Vec2 place((at & 1U) != 0 ? lens.window.z : lens.window.x,
                         (at & 2U) != 0 ? lens.window.w : lens.window.y);
        corners.at(at) =
            lens.eye + axes * DVec3(glm::dvec2(place * lens.half_size) * (lens.orthographic ? 1 : depth), -depth);
    }
    return corners;
}

Aabb common_part(const Aabb& a, const Aabb& b) {
    const Aabb both{glm::max(a.min, b.min), glm::min(a.max, b.max)};
    return glm::any(glm::greaterThan(both.min, both.max)) ? a : both;
}

void fit_cascade(const SunView& view, double start, Cascade& cascade) {
    const Lens& lens = view.lens;
    const glm::dmat3 to_sun = transpose(axes_of(view.rotation));
    const DVec3 eye = to_sun * lens.eye;
    const double corner_cosine = lens.orthographic ? 1 : 1 / length(Vec3(lens.half_size, 1));
    const auto corners =
        corners_of(lens, std::max(start * corner_cosine, view.near_depth), std::min(cascade.end, view.far_depth));
    Aabb needed;
    for (const DVec3& corner : corners) needed.add(to_sun * corner);

    // The side must not depend on where the camera looks, or the texels would change their size as it turns.
    double least_side = std::max(distance(corners[4], corners[7]), distance(corners[0], corners[7]));
    if (!lens.orthographic) {
        needed = common_part(needed, {eye - cascade.end, eye + cascade.end});
        if (least_side > 1.5 * cascade.end) least_side = 2 * cascade.end;
    }
    if (!view.receivers.empty()) {
        needed = common_part(needed, view.receivers);
        const DVec3 extent = view.receivers.size();
        least_side = std::min(least_side, std::max({extent.x, extent.y, extent.z / sides_behind}));
    }
    least_side =
        std::clamp(std::max({least_side, needed.size().x, needed.size().y}), 1e-9, 1e15) * (1 + 16.0 / view.size);

    Lens& map = cascade.lens;
    const double old_side = 2.0 * map.half_size.x;
    const bool keeps_side = map.orthographic && old_side >= least_side && old_side < 1.6 * least_side;
    const auto half =
        static_cast<float>((keeps_side ? old_side : std::exp2(std::ceil(8 * std::log2(least_side * 1.06)) / 8)) / 2);
    const double side = 2.0 * half;
    const double texel = side / view.size;
    const DVec3 room(half - 6 * texel, half - 6 * texel, (sides_behind - 1) * side);
    const auto covers = [&](const DVec3& center) {
        return glm::all(glm::lessThanEqual(glm::max(needed.max - center, center - needed.min), room));
    };
    DVec3 center = to_sun * map.eye;
    if (!keeps_side || map.rotation != view.rotation || !covers(center)) {
        // One around the eye lasts however the camera turns.
        center = !lens.orthographic && side >= 2 * cascade.end && covers(eye) ? eye : needed.center();
        center = glm::round(center / texel) * texel;
        map = {transpose(to_sun) * center, view.rotation, true, Vec2(half), -sides_before * side, sides_behind * side};
    }
    const glm::dvec4 window(glm::dvec2(needed.min - center) - 6 * texel, glm::dvec2(needed.max - center) + 6 * texel);
    map.window = glm::clamp(window / double{half}, -1.0, 1.0);
}

}  // namespace

Vec3 direction_of(const PlacedLight& placed) {
    return normalize_or(placed.placement.basis * placed.light.direction, {0, -1, 0});
}

float reach_of(const Light& light, float exposure) {
    constexpr float faintest = 1.0F / 4096;
    const Vec3& falloff = light.attenuation;
    const float excess = std::max(light.intensity * exposure / faintest - falloff.x, 0.0F);
    const float root = falloff.y + std::sqrt(falloff.y * falloff.y + 4 * falloff.z * excess);
    const float faded = root > 0 ? 2 * excess / root : std::numeric_limits<float>::infinity();
    return light.range > 0 ? std::min(light.range, faded) : faded;
}

Quat sun_rotation(const Vec3& direction) {
    const Vec3 right = normalize(cross(direction, std::abs(direction.y) < 0.99F ? Vec3(0, 1, 0) : Vec3(0, 0, -1)));
    return glm::quat_cast(Mat3(right, cross(right, direction), -direction));
}

glm::dmat3 axes_of(const Quat& rotation) { return glm::mat3_cast(normalize(glm::dquat(rotation))); }

void fit_cascades(const SunView& view, Cascades& cascades) {
    if (view.lens.orthographic) {
        cascades.count = 1;
        cascades.fade_end = cascades.list[0].end = infinity;
        fit_cascade(view, -infinity, cascades.list[0]);
        return;
    }
    // The ends are steps of one fixed ladder, so that they stay as things come into view.
    const auto step_past = [](double from, double meters) {
        return from * std::pow(cascade_ratio, std::ceil(std::log(meters / from) / std::log(cascade_ratio)));
    };
    const double limit = view.distance > 0 ? view.distance : std::max(200.0, step_past(200, 20 * view.near_depth));
    const double farthest = view.far_depth * length(Vec3(view.lens.half_size, 1));
    cascades.fade_end = limit;
    cascades.count = 0;
    for (double end = std::min(limit, step_past(limit, farthest)); cascades.count < most_cascades;) {
        const double start = end / cascade_ratio;
        const bool last = cascades.count + 1 == most_cascades || start < 1.5 * view.near_depth;
        Cascade& cascade = cascades.list.at(cascades.count++);
        cascade.end = end;
        fit_cascade(view, last ? 0 : start, cascade);
        if (last) break;
        end = start;
    }
}

Vec4 cascade_place(const Lens& cascade, const DVec3& eye) {
    const double side = 2.0 * cascade.half_size.x;
    const DVec3 center = transpose(axes_of(cascade.rotation)) * (cascade.eye - eye) / side;
    return {0.5 - center.x, 0.5 - center.y, (sides_before + center.z) / (sides_before + sides_behind), 1 / side};
}

bool shines_all_around(const Light& light) { return light.kind == LightKind::omni || light.cone > 65; }

Lens lamp_lens(const PlacedLight& placed, int face, float border, float reach) {
    const Light& light = placed.light;
    Lens lens{.eye = placed.placement.origin, .near_plane = light.shadow.clearance};
    lens.far_plane = std::clamp<double>(reach, 2 * lens.near_plane, std::max(1e12, 2 * lens.near_plane));
    if (!shines_all_around(light)) {
        lens.rotation = sun_rotation(direction_of(placed));
        lens.half_size = Vec2(std::tan(radians(std::max(light.cone, 0.01F))) * (1 + 2 * border));
        return lens;
    }
    const Mat3 units(1);
    const float sign = face % 2 == 0 ? 1 : -1;
    const int axis = face / 2;
    lens.rotation = glm::quat_cast(Mat3(-sign * units[(axis + 1) % 3], units[(axis + 2) % 3], -sign * units[axis]));
    lens.half_size = Vec2(1 + 2 * border);
    return lens;
}

bool may_meet(const Lens& lamp, const Lens& view, double near_depth, double far_depth) {
    const auto corners = corners_of(view, near_depth, far_depth);
    FrustumPlanes planes = lamp.frustum();
    return std::ranges::none_of(planes,
                                [&](const PlaneEquation& plane) {
                                    return std::ranges::all_of(corners, [&](const DVec3& corner) {
                                        return plane.signed_distance(corner) < 0;
                                    });
                                }) &&
           overlaps(BoundingSphere{lamp.eye, lamp.far_plane}, view.frustum());
}

}  // namespace dio
