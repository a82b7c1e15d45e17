#include "diorama/scene/camera.h"

namespace dio {

void Camera::settle(Node& node) const {
    // A target below the camera would move away whenever the camera turned to it.
    for (Node above = target; above; above = above.parent()) {
        if (above == node) return;
    }
    if (target) node.point_at(target, up);
}

void Camera::describe(PropertyList<Camera>& list) {
    list.name("Camera", "A point of view; it looks along its own -Z.");
    list.add("projection", &Camera::projection, "How the scene maps to the picture.");
    list.add("fov", &Camera::fov, "Degrees that the picture spans.", {.above = 0, .at_most = 179.9});
    list.add("focal_length", &Camera::focal_length, "Millimeters, on film 24 mm high; above 0, it replaces fov.",
             {.at_least = 0});
    list.add("height", &Camera::height, "Meters that an orthographic picture spans.", {.above = 0});
    list.add("fit", &Camera::fit, "The side of the picture that fov and height measure.");
    list.add("zoom", &Camera::zoom, "Magnifies the picture.", {.above = 0});
    list.add("near_plane", &Camera::near_plane, "Meters within which nothing is drawn.", {.at_least = 0});
    list.add("far_plane", &Camera::far_plane, "Meters beyond which nothing is drawn.", {.above = 0});
    list.add("target", &Camera::target, "The node that it stays aimed at.");
    list.add("up", &Camera::up, "The world's up, for aiming at the target.");
    list.add("seen_layers", &Camera::seen_layers, "The layers that it sees, a bit each.");
}

Lens make_lens(const Camera& camera, const Affine& placement, Size size) {
    const Vec2 pixels(std::max(size.width, 1), std::max(size.height, 1));
    const Projection projection = camera.projection;
    const bool flat = projection == Projection::orthographic || projection == Projection::pixels;
    const float slope = camera.focal_length > 0 ? 12 / camera.focal_length : std::tan(radians(camera.fov) / 2);

    float side = camera.fit == FitSide::height ? pixels.y : pixels.x;
    if (camera.fit == FitSide::shorter) side = std::min(pixels.x, pixels.y);
    if (projection == Projection::keep_fov) side = 720;
    const float half_pixel = projection == Projection::pixels ? 0.5F : (flat ? camera.height / 2 : slope) / side;

    Lens lens{.eye = placement.origin,
              .rotation = rotation_toward(normalize_or(placement.basis[2], {0, 0, 1}),
                                          normalize_or(placement.basis[1], {0, 1, 0})),
              .orthographic = flat,
              .half_size = glm::clamp(pixels * (half_pixel / camera.zoom), 1e-15F, 1e15F),
              .near_plane = flat ? camera.near_plane : std::max(camera.near_plane, 1e-9F),
              .far_plane = projection == Projection::infinite ? infinity : camera.far_plane,
              .layers = camera.seen_layers};
    if (projection == Projection::pixels) {
        lens.eye += lens.rotation * Vec3(lens.half_size, 0);
        lens.near_plane = -lens.far_plane;
    }
    lens.far_plane = std::max(lens.far_plane, lens.near_plane * 1.001 + 1e-9);
    return lens;
}

DVec3 framing_position(const Camera& camera, const BoundingSphere& sphere, const Vec3& direction, Size size) {
    constexpr double margin = 1.08;
    const Lens lens = make_lens(camera, {}, size);
    const double sine = lens.orthographic ? 0.5 : std::sin(std::atan(std::min(lens.half_size.x, lens.half_size.y)));
    return sphere.center - DVec3(normalize(direction)) * (sphere.radius * margin / sine);
}

}  // namespace dio
