#include "diorama/scene/lines.h"

#include <glm/gtx/spline.hpp>

#include "diorama/core/fail.h"

namespace dio {
namespace {

constexpr std::size_t most_spline_points = std::size_t{1} << 24U;

Mesh splined(const Mesh& corners, bool closed, int divisions) {
    const auto count = std::ssize(corners.positions);
    const auto at = [&](std::ptrdiff_t index) {
        return static_cast<std::size_t>(closed ? (index + count) % count
                                               : std::clamp<std::ptrdiff_t>(index, 0, count - 1));
    };
    const std::ptrdiff_t steps = closed ? count * divisions : (count - 1) * divisions + 1;
    if (std::cmp_greater(steps, most_spline_points))
        fail("divisions: a spline may have {} points at most", most_spline_points);
    Mesh curve{.topology = corners.topology};
    for (std::ptrdiff_t step = 0; step < steps; ++step) {
        const std::ptrdiff_t span = step / divisions;
        const float share = static_cast<float>(step % divisions) / static_cast<float>(divisions);
        const std::vector<Vec3>& points = corners.positions;
        curve.positions.push_back(
            glm::catmullRom(points[at(span - 1)], points[at(span)], points[at(span + 1)], points[at(span + 2)], share));
        if (corners.colors.empty()) continue;
        curve.colors.push_back(
            from_linear(lerp(to_linear(corners.colors[at(span)]), to_linear(corners.colors[at(span + 1)]), share)));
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
