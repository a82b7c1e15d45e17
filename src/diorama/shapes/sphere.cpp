#include "diorama/shapes/sphere.h"

#include "diorama/core/fail.h"
#include "diorama/shapes/revolve.h"

namespace dio {

void Sphere::describe(PropertyList<Sphere>& list) {
    list.name("Sphere", "A ball, centered on the origin.");
    list.add("radius", &Sphere::radius, "Meters.", {.above = 0});
    list.add("slices", &Sphere::slices, "Divisions around the axis.", {.at_least = 3, .at_most = 2048});
    list.add("stacks", &Sphere::stacks, "Divisions from pole to pole.", {.at_least = 2, .at_most = 2048});
    list.add("top", &Sphere::top, "Degrees of latitude where its top is cut off.", {.at_least = -90, .at_most = 90});
    list.add("bottom", &Sphere::bottom, "Degrees of latitude where its bottom is cut off.",
             {.at_least = -90, .at_most = 90});
    list.add("start_angle", &Sphere::start_angle, "Degrees counter-clockwise from -Z, seen from above.",
             {.at_least = -360, .at_most = 720});
    list.add("stop_angle", &Sphere::stop_angle, "Degrees; past start_angle by a turn at most.",
             {.at_least = -360, .at_most = 720});
    list.add("caps", &Sphere::caps, "Close the cuts with flat faces.");
    list.add("smooth", &Sphere::smooth, "False shows each facet.");
    list.add("inside", &Sphere::inside, "Face inward, to be seen from within.");
}

Mesh make_mesh(const Sphere& sphere) {
    check_properties(sphere);
    if (sphere.top <= sphere.bottom) fail("top must be above bottom ({:g}), not {:g}", sphere.bottom, sphere.top);
    std::vector<Profile> pieces{arc_profile(Vec2(0), sphere.radius, sphere.bottom, sphere.top, sphere.stacks)};
    if (sphere.caps) close_to_axis(pieces);
    return with_facing(revolve(pieces, {sphere.slices, sphere.start_angle, sphere.stop_angle, sphere.caps}),
                       sphere.smooth, sphere.inside);
}

}  // namespace dio
