#include "diorama/shapes/grid.h"

#include "diorama/core/fail.h"

namespace dio {

void Grid::describe(PropertyList<Grid>& list) {
    list.name("Grid", "Lines along the axes, at even steps.");
    list.add("min", &Grid::min, "The low corner, where the steps start.");
    list.add("max", &Grid::max, "The high corner.");
    list.add("step", &Grid::step, "Meters between lines.", {.above = 0});
    list.add("x_lines", &Grid::x_lines, "Show the lines along X.");
    list.add("y_lines", &Grid::y_lines, "Show the lines along Y.");
    list.add("z_lines", &Grid::z_lines, "Show the lines along Z.");
}

Mesh make_mesh(const Grid& grid) {
    check_properties(grid);
    if (glm::any(glm::lessThan(grid.max, grid.min)))
        fail("max must be at least min {}, not {}", to_string(grid.min), to_string(grid.max));
    const DVec3 size = DVec3(grid.max) - DVec3(grid.min);
    // A step such as 0.1 is not exact, and must still reach the far side.
    const DVec3 counts = glm::floor(size / DVec3(grid.step) * (1 + 2e-7) + 1e-3) + 1.0;
    const std::array shown{grid.x_lines, grid.y_lines, grid.z_lines};
    constexpr double most_lines = 1'000'000;
    Mesh mesh{.topology = Topology::lines};
    for (int axis = 0; axis < 3; ++axis) {
        if (!shown[axis] || size[axis] == 0) continue;
        const int first = (axis + 1) % 3;
        const int second = (axis + 2) % 3;
        if (counts[first] * counts[second] > most_lines)
            fail("step {} gives more than {:.0f} lines along an axis", to_string(grid.step), most_lines);
        Vec3 point(0);
        for (int row = 0; row < counts[first]; ++row) {
            for (int column = 0; column < counts[second]; ++column) {
                point[first] = std::min(grid.min[first] + grid.step[first] * row, grid.max[first]);
                point[second] = std::min(grid.min[second] + grid.step[second] * column, grid.max[second]);
                for (const float end : {grid.min[axis], grid.max[axis]}) {
                    point[axis] = end;
                    mesh.positions.push_back(point);
                }
            }
        }
    }
    return mesh;
}

}  // namespace dio
