#include "diorama/shapes/cylinder.h"

#include "diorama/core/fail.h"
#include "diorama/shapes/revolve.h"

namespace dio {
namespace {

template <class Rod>
Mesh tapered_rod(const Rod& rod, float top_radius) {
    const Vec2 low(rod.radius, -rod.height / 2);
    const Vec2 high(top_radius, rod.height / 2);
    std::vector<Profile> pieces;
    if (rod.bottom) pieces.push_back(line_profile({0, low.y}, low));
    if (rod.sides) pieces.push_back(line_profile(low, high, rod.stacks));
    if (rod.top) pieces.push_back(line_profile(high, {0, high.y}));
    const bool solid = rod.bottom && rod.sides && (rod.top || top_radius == 0);
    return with_facing(revolve(pieces, {rod.slices, rod.start_angle, rod.stop_angle, solid}), rod.smooth, rod.inside);
}

}  // namespace

void Cylinder::describe(PropertyList<Cylinder>& list) {
    list.name("Cylinder", "A rod along the Y axis.");
    list.add("radius", &Cylinder::radius, "Meters.", {.above = 0});
    list.add("height", &Cylinder::height, "Meters along Y.", {.above = 0});
    list.add("taper", &Cylinder::taper, "The top's radius as a multiple of the bottom's.", {.at_least = 0});
    list.add("slices", &Cylinder::slices, "Divisions around the axis.", {.at_least = 3, .at_most = 2048});
    list.add("stacks", &Cylinder::stacks, "Divisions along the axis.", {.at_least = 1, .at_most = 2048});
    list.add("start_angle", &Cylinder::start_angle, "Degrees counter-clockwise from -Z, seen from above.",
             {.at_least = -360, .at_most = 720});
    list.add("stop_angle", &Cylinder::stop_angle, "Degrees; past start_angle by a turn at most.",
             {.at_least = -360, .at_most = 720});
    list.add("sides", &Cylinder::sides, "Show the curved side.");
    list.add("top", &Cylinder::top, "Show the top cap.");
    list.add("bottom", &Cylinder::bottom, "Show the bottom cap.");
    list.add("smooth", &Cylinder::smooth, "False shows each facet.");
    list.add("inside", &Cylinder::inside, "Face inward, to be seen from within.");
}

void Cone::describe(PropertyList<Cone>& list) {
    list.name("Cone", "A cone with its tip toward +Y.");
    list.add("radius", &Cone::radius, "Meters, at the base.", {.above = 0});
    list.add("height", &Cone::height, "Meters along Y.", {.above = 0});
    list.add("top_radius", &Cone::top_radius, "Meters, to cut off the tip.", {.at_least = 0});
    list.add("slices", &Cone::slices, "Divisions around the axis.", {.at_least = 3, .at_most = 2048});
    list.add("stacks", &Cone::stacks, "Divisions along the axis.", {.at_least = 1, .at_most = 2048});
    list.add("start_angle", &Cone::start_angle, "Degrees counter-clockwise from -Z, seen from above.",
             {.at_least = -360, .at_most = 720});
    list.add("stop_angle", &Cone::stop_angle, "Degrees; past start_angle by a turn at most.",
             {.at_least = -360, .at_most = 720});
    list.add("sides", &Cone::sides, "Show the curved side.");
    list.add("top", &Cone::top, "Show the top cap.");
    list.add("bottom", &Cone::bottom, "Show the base.");
    list.add("smooth", &Cone::smooth, "False shows each facet.");
    list.add("inside", &Cone::inside, "Face inward, to be seen from within.");
}

void Capsule::describe(PropertyList<Capsule>& list) {
    list.name("Capsule", "A rod along the Y axis with round ends.");
    list.add("radius", &Capsule::radius, "Meters.", {.above = 0});
    list.add("height", &Capsule::height, "Meters between the centers of its caps.", {.at_least = 0});
    list.add("slices", &Capsule::slices, "Divisions around the axis.", {.at_least = 3, .at_most = 2048});
    list.add("stacks", &Capsule::stacks, "Divisions of each cap.", {.at_least = 1, .at_most = 2048});
    list.add("sides", &Capsule::sides, "Show the straight part.");
    list.add("top", &Capsule::top, "Show the top cap.");
    list.add("bottom", &Capsule::bottom, "Show the bottom cap.");
    list.add("smooth", &Capsule::smooth, "False shows each facet.");
    list.add("inside", &Capsule::inside, "Face inward, to be seen from within.");
}

void Annulus::describe(PropertyList<Annulus>& list) {
    list.name("Annulus", "A tube along the Y axis with thick walls.");
    list.add("radius", &Annulus::radius, "Meters to the outer wall.", {.above = 0});
    list.add("inner_radius", &Annulus::inner_radius, "Meters to the inner wall, less than radius.", {.at_least = 0});
    list.add("height", &Annulus::height, "Meters along Y.", {.above = 0});
    list.add("slices", &Annulus::slices, "Divisions around the axis.", {.at_least = 3, .at_most = 2048});
    list.add("start_angle", &Annulus::start_angle, "Degrees counter-clockwise from -Z, seen from above.",
             {.at_least = -360, .at_most = 720});
    list.add("stop_angle", &Annulus::stop_angle, "Degrees; past start_angle by a turn at most.",
             {.at_least = -360, .at_most = 720});
    list.add("smooth", &Annulus::smooth, "False shows each facet.");
    list.add("inside", &Annulus::inside, "Face inward, to be seen from within.");
}

Mesh make_mesh(const Cylinder& cylinder) {
    check_properties(cylinder);
    return tapered_rod(cylinder, cylinder.radius * cylinder.taper);
}

Mesh make_mesh(const Cone& cone) {
    check_properties(cone);
    return tapered_rod(cone, cone.top_radius);
}

Mesh make_mesh(const Capsule& capsule) {
    check_properties(capsule);
    const float radius = capsule.radius;
    const float half = capsule.height / 2;
    // One texture runs from pole to pole.
    const float cap_share = pi / 2 * radius / (pi * radius + capsule.height);
    std::vector<Profile> pieces;
    const auto add = [&](Profile piece, float from, float to) {
        for (ProfilePoint& point : piece) point.along = std::lerp(from, to, point.along);
        pieces.push_back(std::move(piece));
    };
    if (capsule.bottom) add(arc_profile({0, -half}, radius, -90, 0, capsule.stacks), 0, cap_share);
    if (capsule.sides) add(line_profile({radius, -half}, {radius, half}), cap_share, 1 - cap_share);
    if (capsule.top) add(arc_profile({0, half}, radius, 0, 90, capsule.stacks), 1 - cap_share, 1);
    return with_facing(revolve(pieces, {capsule.slices}), capsule.smooth, capsule.inside);
}

Mesh make_mesh(const Annulus& annulus) {
    check_properties(annulus);
    const float inner = annulus.inner_radius;
    const float outer = annulus.radius;
    if (inner >= outer) fail("inner_radius must be below radius ({:g}), not {:g}", outer, inner);
    const float half = annulus.height / 2;
    const std::array pieces{line_profile({inner, -half}, {outer, -half}), line_profile({outer, -half}, {outer, half}),
                            line_profile({outer, half}, {inner, half}), line_profile({inner, half}, {inner, -half})};
    return with_facing(revolve(pieces, {annulus.slices, annulus.start_angle, annulus.stop_angle}), annulus.smooth,
                       annulus.inside);
}

}  // namespace dio
