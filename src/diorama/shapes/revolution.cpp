#include "diorama/shapes/revolution.h"

#include <algorithm>

#include "diorama/asset/spline.h"
#include "diorama/core/fail.h"
#include "diorama/shapes/revolve.h"

namespace dio {

void Revolution::describe(PropertyList<Revolution>& list) {
    list.name("Revolution", "A profile turned around the Y axis.");
    list.add("profile", &Revolution::profile,
             "Pairs of a distance from the axis and a height, in either order along the line.");
    list.add("spline", &Revolution::spline, "Divisions of each span into a smooth curve, 1 being straight.",
             {.at_least = 1, .at_most = 256});
    list.add("closed", &Revolution::closed, "Join the last point to the first, as in a ring.");
    list.add("caps", &Revolution::caps, "Close the ends and the cuts with flat faces.");
    list.add("crease_angle", &Revolution::crease_angle, "Degrees of turn past which a corner is sharp.",
             {.at_least = 0, .at_most = 180});
    list.add("slices", &Revolution::slices, "Divisions around the axis.", {.at_least = 3, .at_most = 2048});
    list.add("start_angle", &Revolution::start_angle, "Degrees counter-clockwise from -Z, seen from above.",
             {.at_least = -360, .at_most = 720});
    list.add("stop_angle", &Revolution::stop_angle, "Degrees; past start_angle by a turn at most.",
             {.at_least = -360, .at_most = 720});
    list.add("smooth", &Revolution::smooth, "False shows each facet.");
    list.add("inside", &Revolution::inside, "Face inward, to be seen from within.");
}

std::vector<Vec2> vase_profile() {
    return spline_through(std::vector<Vec2>{{0.2F, -0.5F},
                                            {0.34F, -0.3F},
                                            {0.36F, -0.1F},
                                            {0.26F, 0.12F},
                                            {0.12F, 0.26F},
                                            {0.12F, 0.4F},
                                            {0.22F, 0.5F}},
                          6);
}

Mesh make_mesh(const Revolution& revolution) {
    check_properties(revolution);
    const std::size_t least = revolution.closed ? 3 : 2;
    if (revolution.profile.size() < least)
        fail("profile needs {} points, and has {}", least, revolution.profile.size());
    for (const Vec2& point : revolution.profile) {
        if (point.x < 0) fail("profile: a distance from the axis must be at least 0, not {:g}", point.x);
    }
    std::vector<Vec2> points = spline_through(revolution.profile, revolution.spline, revolution.closed);
    for (Vec2& point : points) point.x = std::max(point.x, 0.0F);

    // The area between the line and the axis is positive when its front is outside.
    double area = 0;
    for (std::size_t index = revolution.closed ? 0 : 1; index < points.size(); ++index) {
        const Vec2& before = points[(index + points.size() - 1) % points.size()];
        area += double{before.x + points[index].x} * (points[index].y - before.y);
    }
    if (area < 0) std::ranges::reverse(points);
    std::vector<Profile> pieces{(revolution.closed ? closed_profile : open_profile)(points, revolution.crease_angle)};
    if (pieces[0].empty()) fail("profile: its points are all in one place");
    if (revolution.caps && pieces[0].front().position != pieces[0].back().position) close_to_axis(pieces);
    return with_facing(
        revolve(pieces, {revolution.slices, revolution.start_angle, revolution.stop_angle, revolution.caps}),
        revolution.smooth, revolution.inside);
}

}  // namespace dio
