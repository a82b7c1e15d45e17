#include "diorama/shapes/torus.h"

#include "diorama/core/fail.h"
#include "diorama/shapes/revolve.h"

namespace dio {

void Torus::describe(PropertyList<Torus>& list) {
    list.name("Torus", "A ring around the Y axis.");
    list.add("major_radius", &Torus::major_radius, "Meters from the axis to the tube's center.", {.above = 0});
    list.add("minor_radius", &Torus::minor_radius, "Meters of the tube's radius, at most major_radius.", {.above = 0});
    list.add("major_segments", &Torus::major_segments, "Divisions around the axis.", {.at_least = 3, .at_most = 2048});
    list.add("minor_segments", &Torus::minor_segments, "Divisions around the tube.", {.at_least = 3, .at_most = 2048});
    list.add("start_angle", &Torus::start_angle, "Degrees counter-clockwise from -Z, seen from above.",
             {.at_least = -360, .at_most = 720});
    list.add("stop_angle", &Torus::stop_angle, "Degrees; past start_angle by a turn at most.",
             {.at_least = -360, .at_most = 720});
    list.add("smooth", &Torus::smooth, "False shows each facet.");
    list.add("inside", &Torus::inside, "Face inward, to be seen from within.");
}

Mesh make_mesh(const Torus& torus) {
    check_properties(torus);
    if (torus.minor_radius > torus.major_radius)
        fail("minor_radius must be at most major_radius ({:g}), not {:g}", torus.major_radius, torus.minor_radius);
    const std::array tube{arc_profile({torus.major_radius, 0}, torus.minor_radius, -180, 180, torus.minor_segments)};
    return with_facing(revolve(tube, {torus.major_segments, torus.start_angle, torus.stop_angle}), torus.smooth,
                       torus.inside);
}

}  // namespace dio
