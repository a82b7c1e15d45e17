#include "diorama/shapes/plane.h"

#include "diorama/shapes/lattice.h"
#include "diorama/shapes/rectangle.h"

namespace dio {

void Plane::describe(PropertyList<Plane>& list) {
    list.name("Plane", "A rectangle in the XY plane, with its front toward +Z.");
    list.add("width", &Plane::width, "Meters along X.", {.above = 0});
    list.add("height", &Plane::height, "Meters along Y.", {.above = 0});
    list.add("two_sided", &Plane::two_sided, "Give it a back.");
    list.add("columns", &Plane::columns, "Divisions along X.", {.at_least = 1, .at_most = 2048});
    list.add("rows", &Plane::rows, "Divisions along Y.", {.at_least = 1, .at_most = 2048});
}

Mesh make_mesh(const Plane& plane) {
    check_properties(plane);
    const Vec3 right(plane.width / 2, 0, 0);
    const Vec3 up(0, plane.height / 2, 0);
    Mesh mesh;
    append_rectangle(mesh, Vec3(0), right, up, plane.columns, plane.rows);
    if (plane.two_sided) add_back(mesh);
    return mesh;
}

}  // namespace dio
