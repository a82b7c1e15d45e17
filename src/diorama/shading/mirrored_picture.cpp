#include "diorama/shading/mirrored_picture.h"

#include "diorama/shading/image_steps.h"

namespace dio {
namespace {

/// The part of the lens's window that a polygon covers, widened by `margin`. Nothing if it is out of view.
std::optional<Vec4> window_around(std::span<const DVec3> corners, const Lens& lens, const Vec2& margin) {
    Aabb covered;
    const auto clearance = [&](const DVec3& point) {
        return dot(point - lens.eye, DVec3(lens.forward())) - std::max(lens.near_plane, 1e-4);
    };
    for (std::size_t at = 0; at < corners.size(); ++at) {
        const DVec3& from = corners[at];
        const DVec3& to = corners[(at + 1) % corners.size()];
        if (lens.orthographic || clearance(from) >= 0) covered.add(lens.project(from));
        if (!lens.orthographic && (clearance(from) < 0) != (clearance(to) < 0))
            covered.add(lens.project(mix(from, to, clearance(from) / (clearance(from) - clearance(to)))));
    }
    const Vec2 low = glm::max(Vec2(glm::clamp(covered.min, -2.0, 2.0)) - margin, Vec2(lens.window));
    const Vec2 high = glm::min(Vec2(glm::clamp(covered.max, -2.0, 2.0)) + margin, Vec2(lens.window.z, lens.window.w));
    return low.x < high.x && low.y < high.y ? std::optional(Vec4(low, high)) : std::nullopt;
}

/// Left and right are exchanged too, which keeps the rotation a proper one and the triangles' winding as it is.
Lens reflected_lens(Lens lens, const PlaneEquation& plane, const Vec4& window) {
    const Vec3 normal(plane.normal);
    lens.eye -= 2 * plane.signed_distance(lens.eye) * plane.normal;
    lens.rotation = rotation_toward(reflect(-lens.forward(), normal), reflect(lens.rotation * Vec3(0, 1, 0), normal));
    lens.window = {-window.z, window.y, -window.x, window.w};
    return lens;
}

}  // namespace

std::optional<Picture> mirrored_picture(const Frame& frame, const PlaneEquation& plane, std::span<const DVec3> corners,
                                        float resolution, float margin) {
    const Lens& lens = frame.lens();
    if (lens.orthographic ? dot(plane.normal, DVec3(lens.forward())) >= 0 : plane.signed_distance(lens.eye) <= 0)
        return {};

    const Size size = scaled_size(frame.size(), resolution);
    const std::optional<Vec4> window = window_around(corners, lens, 4.0F / Vec2(size.width, size.height) + 2 * margin);
    if (!window) return {};

    Picture picture{.lens = reflected_lens(lens, plane, *window), .size = size};
    // The cut lies just in front, so that it takes the mirror itself and a wall that is flush with it.
    picture.clip = PlaneEquation{-plane.normal, 1e-4 * std::abs(plane.signed_distance(lens.eye)) - plane.offset};
    return picture;
}

}  // namespace dio
