#include "diorama/shading/mirror.h"

#include "diorama/shading/image_steps.h"
#include "diorama/shapes/disk.h"
#include "diorama/shapes/plane.h"

namespace dio {
namespace {

const LazyShader mirror_shader("Mirror",
#include "mirror.glsl.inc"
);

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

/// Nothing if the mirror is out of view, or turned away.
std::optional<Picture> reflection_in(const Mirror& mirror, const Affine& placement, const Frame& frame) {
    const Lens& lens = frame.lens();
    const DVec3 normal = normalize_or(DVec3(placement.normal_basis()[2]), {0, 0, 1});
    const PlaneEquation plane{normal, -dot(normal, placement.origin)};
    if (lens.orthographic ? dot(normal, DVec3(lens.forward())) >= 0 : plane.signed_distance(lens.eye) <= 0) return {};

    const Size size = scaled_size(frame.size(), mirror.resolution);
    const auto corner = [&](double x, double y) { return placement.apply({x * mirror.width, y * mirror.height, 0}); };
    const std::optional<Vec4> window =
        window_around(std::array{corner(-0.5, -0.5), corner(0.5, -0.5), corner(0.5, 0.5), corner(-0.5, 0.5)}, lens,
                      4.0F / Vec2(size.width, size.height));
    if (!window) return {};

    Picture picture{.lens = reflected_lens(lens, plane, *window), .size = size, .only = live_handle(mirror.reflected)};
    if (mirror.seen_layers != 0) picture.lens.layers = mirror.seen_layers;
    // The cut lies just in front, so that it takes the mirror itself and a wall that is flush with it.
    picture.clip = PlaneEquation{-normal, 1e-4 * std::abs(plane.signed_distance(lens.eye)) - plane.offset};
    return picture;
}

}  // namespace

void Mirror::draw(Node& node, Frame& frame) const {
    if (frame.view().data) return;
    const SharedImage image = frame.image(node.handle());
    std::optional<Picture> picture;
    if (reflectivity > 0 && frame.nesting() < bounces) picture = reflection_in(*this, node.world_transform(), frame);
    const Vec4 share = picture ? Vec4(tint.r, tint.g, tint.b, 1) * reflectivity : Vec4(0);
    if (picture) {
        picture->outputs[0] = image;
        frame.add_picture(*std::move(picture));
    }
    frame.restyle(node.handle(), {{.shader = mirror_shader, .order = PassOrder::within}},
                  {smooth_input("mirror_image", image), {"mirror_share", share}}, RestyleReach::node);
}

void Mirror::describe(PropertyList<Mirror>& list) {
    list.name("Mirror", "A flat mirror that faces +Z.");
    list.add("width", &Mirror::width, "Meters along X.", {.above = 0});
    list.add("height", &Mirror::height, "Meters along Y.", {.above = 0});
    list.add("shape", &Mirror::shape, "A disk is an ellipse of that width and height.");
    list.add("reflectivity", &Mirror::reflectivity, "The reflection's share; the rest is its material.", unit_range);
    list.add("tint", &Mirror::tint, "Multiplies the reflection.", unit_range);
    list.add("reflected", &Mirror::reflected, "Show only this node and what is below it.");
    list.add("seen_layers", &Mirror::seen_layers, "The layers that it shows, a bit each; 0 for the camera's.");
    list.add("resolution", &Mirror::resolution, "As a share of the picture's.", {.at_least = 0.05, .at_most = 1});
    list.add("bounces", &Mirror::bounces, "Reflections in a row.", {.at_least = 1, .at_most = deepest_nesting});
}

Mesh make_mesh(const Mirror& mirror) {
    check_properties(mirror);
    if (mirror.shape == MirrorShape::rectangle) return make_mesh(Plane{mirror.width, mirror.height});
    Mesh mesh = make_mesh(Disk{.slices = 96});
    for (Vec3& position : mesh.positions) position *= Vec3(mirror.width, mirror.height, 1);
    return mesh;
}

}  // namespace dio
