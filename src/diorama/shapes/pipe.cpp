#include "diorama/shapes/pipe.h"

#include <algorithm>

#include "diorama/asset/spline.h"
#include "diorama/core/fail.h"
#include "diorama/shapes/lattice.h"
#include "diorama/shapes/sweep.h"

namespace dio {
namespace {

/// Positions, with the radius in W. No two neighbors are in one place.
std::vector<Vec4> pipe_knots(const Pipe& pipe) {
    if (!pipe.radii.empty() && pipe.radii.size() != pipe.path.size())
        fail("radii: {} values for the {} points of the path", pipe.radii.size(), pipe.path.size());
    check_vertex_count(pipe.path.size() * pipe.spline * pipe.slices);
    std::vector<Vec4> knots;
    knots.reserve(pipe.path.size());
    for (std::size_t index = 0; index < pipe.path.size(); ++index)
        knots.emplace_back(pipe.path[index], pipe.radii.empty() ? pipe.radius : pipe.radii[index]);
    const auto same_place = [](const Vec3& a, const Vec3& b) { return a == b; };
    const auto drop_repeats = [&] {
        knots.erase(std::unique(knots.begin(), knots.end(), same_place), knots.end());
        if (pipe.closed && knots.size() > 1 && same_place(knots.front(), knots.back())) knots.pop_back();
    };
    drop_repeats();
    const std::size_t least = pipe.closed ? 3 : 2;
    if (knots.size() < least) fail("path needs {} different points, and has {}", least, knots.size());
    knots = spline_through(knots, pipe.spline, pipe.closed);
    drop_repeats();
    if (pipe.closed) knots.push_back(knots.front());
    return knots;
}

/// A straight piece of the path.
struct Leg {
    Vec3 ahead;
    Vec3 side;
    float size;
    float flare;
};

Quat shortest_turn(const Vec3& from, const Vec3& to) { return normalize(Quat(from, to)); }

/// Each leg's side is that of the one before, turned no more than the path turns, so the pipe does not twist.
std::vector<Leg> pipe_legs(std::span<const Vec4> knots) {
    std::vector<Leg> legs;
    for (std::size_t index = 1; index < knots.size(); ++index) {
        const DVec3 step = DVec3(knots[index]) - DVec3(knots[index - 1]);
        const Vec3 ahead = normalize(step);
        const Vec3 side = legs.empty() ? shortest_turn({0, 0, 1}, ahead) * Vec3(1, 0, 0)
                                       : shortest_turn(legs.back().ahead, ahead) * legs.back().side;
        const auto size = static_cast<float>(length(step));
        legs.push_back(
            {ahead, normalize(side - project(side, ahead)), size, (knots[index].w - knots[index - 1].w) / size});
    }
    return legs;
}

std::vector<Station> pipe_stations(std::span<const Vec4> knots, bool closed) {
    const std::vector<Leg> legs = pipe_legs(knots);
    double total = 0;
    for (const Leg& leg : legs) total += leg.size;
    // A loop comes back turned about itself. That is undone a little at each station.
    const Leg& first = legs.front();
    const Vec3 arrival = shortest_turn(legs.back().ahead, first.ahead) * legs.back().side;
    const float twist = closed ? std::atan2(dot(cross(arrival, first.side), first.ahead), dot(arrival, first.side)) : 0;

    std::vector<Station> stations;
    double walked = 0;
    for (std::size_t index = 0; index < legs.size() + (closed ? 0 : 1); ++index) {
        const Leg& after = legs[std::min(index, legs.size() - 1)];
        const Leg& before = index > 0 ? legs[index - 1] : closed ? legs.back() : first;
        const Vec3 ahead = normalize_or(before.ahead + after.ahead, after.ahead);
        const auto along = static_cast<float>(walked / total);
        const Vec3 x = glm::angleAxis(twist * along, ahead) * shortest_turn(after.ahead, ahead) * after.side;
        const float cosine = dot(ahead, after.ahead);
        constexpr float longest_miter = 4;
        const float stretch = 1 / std::clamp(cosine, 1 / longest_miter, 1.0F);
        Station station{.origin = knots[index],
                        .x = x,
                        .y = cross(ahead, x),
                        .scale = std::max(knots[index].w, 0.0F),
                        .flare = (before.flare + after.flare) / 2,
                        .along = along,
                        .miter = normalize_or(after.ahead - before.ahead, Vec3(0)) * std::sqrt(stretch - 1)};
        constexpr float sharp_cosine = 0.95F;  // Of half a turn of 36 degrees.
        if (cosine < sharp_cosine) {
            station.shading = shortest_turn(ahead, before.ahead);
            station.flare = before.flare;
            stations.push_back(station);
            station.shading = shortest_turn(ahead, after.ahead);
            station.flare = after.flare;
        }
        stations.push_back(station);
        walked += after.size;
    }
    if (closed) {
        stations.push_back(stations.front());
        stations.back().along = 1;
    }
    return stations;
}

}  // namespace

void Pipe::describe(PropertyList<Pipe>& list) {
    list.name("Pipe", "A round tube along a path.");
    list.add("path", &Pipe::path, "The points that it runs through.");
    list.add("radius", &Pipe::radius, "Meters.", {.above = 0});
    list.add("radii", &Pipe::radii, "Meters at each point of the path, in place of radius.", {.at_least = 0});
    list.add("spline", &Pipe::spline, "Divisions of each span into a smooth curve, 1 being straight.",
             {.at_least = 1, .at_most = 256});
    list.add("closed", &Pipe::closed, "Join the last point to the first.");
    list.add("caps", &Pipe::caps, "Close the ends.");
    list.add("slices", &Pipe::slices, "Divisions around the tube.", {.at_least = 3, .at_most = 2048});
    list.add("smooth", &Pipe::smooth, "False shows each facet.");
    list.add("inside", &Pipe::inside, "Face inward, to be seen from within.");
}

Mesh make_mesh(const Pipe& pipe) {
    check_properties(pipe);
    const std::vector<Station> stations = pipe_stations(pipe_knots(pipe), pipe.closed);
    const Profile circle = arc_profile(Vec2(0), 1, 0, 360, pipe.slices);
    Mesh mesh;
    append_sweep(mesh, circle, stations);
    if (pipe.caps && !pipe.closed) {
        const Mesh lid = fill_profiles({&circle, 1});
        append_lid(mesh, lid, stations.front(), false);
        append_lid(mesh, lid, stations.back(), true);
    }
    return with_facing(std::move(mesh), pipe.smooth, pipe.inside);
}

}  // namespace dio
