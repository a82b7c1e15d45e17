#include "diorama/shading/mirror.h"

#include "diorama/shading/image_steps.h"
#include "diorama/shading/mirrored_picture.h"
#include "diorama/shapes/disk.h"
#include "diorama/shapes/plane.h"

namespace dio {
namespace {

const LazyShader mirror_shader("Mirror",
#include "mirror.glsl.inc"
);

/// Nothing if the mirror is out of view, or turned away.
std::optional<Picture> reflection_in(const Mirror& mirror, const Affine& placement, const Frame& frame) {
    const DVec3 normal = normalize_or(DVec3(placement.normal_basis()[2]), {0, 0, 1});
    const auto corner = [&](double x, double y) { return placement.apply({x * mirror.width, y * mirror.height, 0}); };
    std::optional<Picture> picture = mirrored_picture(
        frame, {normal, -dot(normal, placement.origin)},
        std::array{corner(-0.5, -0.5), corner(0.5, -0.5), corner(0.5, 0.5), corner(-0.5, 0.5)}, mirror.resolution);
    if (!picture) return {};
    picture->only = live_handle(mirror.reflected);
    if (mirror.seen_layers != 0) picture->lens.layers = mirror.seen_layers;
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
