#include "diorama/scene/lines.h"

#include "diorama/asset/spline.h"
#include "diorama/core/fail.h"

namespace dio {
namespace {

Mesh splined(const Mesh& corners, bool closed, int divisions) {
    Mesh curve{.topology = corners.topology};
    curve.positions =
        at_place([] { return "divisions"; }, [&] { return spline_through(corners.positions, divisions, closed); });
    if (corners.colors.empty()) return curve;
    // The curve passes over a point that repeats the one before it.
    std::vector<Vec4> colors;
    for (std::size_t at = 0; at < corners.colors.size(); ++at) {
        if (at == 0 || corners.positions[at] != corners.positions[at - 1])
            colors.push_back(to_linear(corners.colors[at]));
    }
    const auto steps = static_cast<std::size_t>(divisions);
    for (std::size_t at = 0; at < curve.positions.size(); ++at) {
        const double share = static_cast<double>(at % steps) / divisions;
        curve.colors.push_back(
            from_linear(lerp(colors[at / steps % colors.size()], colors[(at / steps + 1) % colors.size()], share)));
    }
    return curve;
}

template <class Type>
Mesh mesh_of_points(const Type& type, Topology topology) {
    check_properties(type);
    if (!type.colors.empty() && type.colors.size() != type.points.size()) {
        fail("colors: there are {} for {} points", type.colors.size(), type.points.size());
    }
    return {.positions = type.points, .colors = type.colors, .topology = topology, .usage = MeshUsage::dynamic};
}

}  // namespace

void Points::describe(PropertyList<Points>& list) {
    list.name("Points", "Dots, of the material's point_size and point_shape.");
    list.add("points", &Points::points, "Where they are.");
    list.add("colors", &Points::colors, "None, or one for each point.");
}

void Lines::describe(PropertyList<Lines>& list) {
    list.name("Lines", "A line through points, of the material's line_width.");
    list.add("points", &Lines::points, "What it runs through.");
    list.add("colors", &Lines::colors, "None, or one for each point.");
    list.add("path", &Lines::path, "How the points are joined.");
    list.add("closed", &Lines::closed, "Join the last point to the first.");
    list.add("divisions", &Lines::divisions, "Of a spline, between two points.", {.at_least = 1, .at_most = 1024});
}

Mesh make_mesh(const Points& points) { return mesh_of_points(points, Topology::points); }

Mesh make_mesh(const Lines& lines) {
    const Topology joined = lines.closed ? Topology::line_loop : Topology::line_strip;
    Mesh mesh = mesh_of_points(lines, lines.path == LinePath::segments ? Topology::lines : joined);
    if (lines.path == LinePath::segments && lines.points.size() % 2 != 0)
        fail("points: segments need an even number, not {}", lines.points.size());
    if (lines.points.size() < 2) return {};
    return lines.path == LinePath::spline ? splined(mesh, lines.closed, lines.divisions) : mesh;
}

}  // namespace dio
