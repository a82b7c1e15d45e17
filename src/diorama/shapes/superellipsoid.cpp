#include "diorama/shapes/superellipsoid.h"

#include "diorama/shapes/lattice.h"
#include "diorama/shapes/profile.h"

namespace dio {
namespace {

/// An arc of the curve |x|^(2/e) + |y|^(2/e) = 1. The normals are gradients, of any length.
/// `along` measures its length when stretched to `size`, since its points crowd at the corners.
Profile superellipse(float exponent, const Vec2& size, double from, double to, int segments) {
    const auto power = [](const Vec2& point, float by) {
        return glm::sign(point) * glm::pow(glm::max(glm::abs(point), 1e-9F), Vec2(by));
    };
    Profile profile = arc_profile(Vec2(0), 1, from, to, segments);
    for (ProfilePoint& point : profile) point = {power(point.normal, exponent), power(point.normal, 2 - exponent), 0};
    const glm::dvec2 stretch = glm::dvec2(size) / double{std::max(size.x, size.y)};
    for (std::size_t at = 1; at < profile.size(); ++at) {
        const glm::dvec2 step = profile[at].position - profile[at - 1].position;
        profile[at].along = profile[at - 1].along + static_cast<float>(length(step * stretch));
    }
    const float whole = profile.back().along;
    for (ProfilePoint& point : profile) point.along = whole > 0 ? point.along / whole : 0;
    return profile;
}

}  // namespace

void Superellipsoid::describe(PropertyList<Superellipsoid>& list) {
    list.name("Superellipsoid", "A solid between a box and a star: an exponent of 1 is round.");
    list.add("size", &Superellipsoid::size, "Meters along X, Y and Z.", {.above = 0});
    list.add("horizontal_exponent", &Superellipsoid::horizontal_exponent, "Its outline from above.",
             {.at_least = 0.05F, .at_most = 4});
    list.add("vertical_exponent", &Superellipsoid::vertical_exponent, "Its outline from the side.",
             {.at_least = 0.05F, .at_most = 4});
    list.add("slices", &Superellipsoid::slices, "Divisions around the axis.", {.at_least = 3, .at_most = 2048});
    list.add("stacks", &Superellipsoid::stacks, "Divisions from pole to pole.", {.at_least = 2, .at_most = 2048});
    list.add("smooth", &Superellipsoid::smooth, "False shows each facet.");
    list.add("inside", &Superellipsoid::inside, "Face inward, to be seen from within.");
}

Mesh make_mesh(const Superellipsoid& shape) {
    check_properties(shape);
    const Profile around = superellipse(shape.horizontal_exponent, {shape.size.z, shape.size.x}, 0, 360, shape.slices);
    const Profile down = superellipse(
        shape.vertical_exponent, {std::lerp(shape.size.x, shape.size.z, 0.5F), shape.size.y}, 90, -90, shape.stacks);
    const auto spin = [](const Vec2& ring, const Vec2& side) {
        return DVec3(-ring.y * side.x, side.y, -ring.x * side.x);
    };
    const DVec3 half = shape.size / 2.0F;
    Mesh mesh;
    append_lattice(mesh, shape.slices, shape.stacks, [&](int column, int row) {
        const ProfilePoint& ring = around[column];
        const ProfilePoint& side = down[row];
        return SurfacePoint{spin(ring.position, side.position) * half,
                            normalize_or(spin(ring.normal, side.normal) / half, {0, 1, 0}),
                            {ring.along, side.along}};
    });
    return with_facing(std::move(mesh), shape.smooth, shape.inside);
}

}  // namespace dio
