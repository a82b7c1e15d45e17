#include "diorama/shapes/patch.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/shapes/lattice.h"

namespace dio {
namespace {

constexpr std::size_t most_control_points = 32;

struct CurvePoint {
    DVec3 position;
    DVec3 direction;
};

/// De Casteljau's construction, for two points or more.
template <class Points>
CurvePoint bezier_at(const Points& controls, double along) {
    std::array<DVec3, most_control_points> points{};
    std::ranges::copy(controls, points.begin());
    for (std::size_t count = controls.size() - 1; count > 1; --count) {
        for (std::size_t index = 0; index < count; ++index)
            points[index] = lerp(points[index], points[index + 1], along);
    }
    return {lerp(points[0], points[1], along), points[1] - points[0]};
}

/// The control points of the curve that crosses the rows at one place, and of the surface's slope there.
struct CrossCurve {
    std::vector<DVec3> positions;
    std::vector<DVec3> directions;

    CrossCurve(const Patch& patch, double along) {
        for (const std::vector<Vec3>& row : patch.points) {
            const CurvePoint point = bezier_at(row, along);
            positions.push_back(point.position);
            directions.push_back(point.direction);
        }
    }
};

}  // namespace

void Patch::describe(PropertyList<Patch>& list) {
    list.name("Patch", "A Bezier surface.");
    list.add("points", &Patch::points, "Rows of control points, 2 to 32 each way.");
    list.add("columns", &Patch::columns, "Divisions along a row.", {.at_least = 1, .at_most = 1024});
    list.add("rows", &Patch::rows, "Divisions across the rows.", {.at_least = 1, .at_most = 1024});
    list.add("two_sided", &Patch::two_sided, "Give it a back.");
}

Mesh make_mesh(const Patch& patch) {
    check_properties(patch);
    check_rows("points", patch.points, most_control_points);
    // Normals are taken just inside the edges, which may have shrunk to points.
    const auto inset = [](double along) { return std::clamp(along, 1e-6, 1 - 1e-6); };
    std::vector<CrossCurve> curves;
    std::vector<CrossCurve> inset_curves;
    for (int column = 0; column <= patch.columns; ++column) {
        const double u = static_cast<double>(column) / patch.columns;
        curves.emplace_back(patch, u);
        inset_curves.emplace_back(patch, inset(u));
    }
    Mesh mesh;
    append_lattice(mesh, patch.columns, patch.rows, [&](int column, int row) {
        const double v = static_cast<double>(row) / patch.rows;
        const DVec3 down = bezier_at(inset_curves[column].positions, inset(v)).direction;
        const DVec3 right = bezier_at(inset_curves[column].directions, inset(v)).position;
        return SurfacePoint{bezier_at(curves[column].positions, v).position,
                            normalize_or(cross(down, right), {0, 0, 1}),
                            {static_cast<float>(column) / patch.columns, v}};
    });
    if (patch.two_sided) add_back(mesh);
    return mesh;
}

}  // namespace dio
