#include "diorama/shapes/cube.h"

#include "diorama/shapes/rectangle.h"

namespace dio {

void Cube::describe(PropertyList<Cube>& list) {
    list.name("Cube", "A box, centered on the origin.");
    list.add("size", &Cube::size, "Meters along X, Y and Z.", {.above = 0});
}

Mesh make_mesh(const Cube& cube) {
    check_properties(cube);
    const Vec3 x(cube.size.x / 2, 0, 0);
    const Vec3 y(0, cube.size.y / 2, 0);
    const Vec3 z(0, 0, cube.size.z / 2);
    Mesh mesh;
    for (const float side : {1.0F, -1.0F}) {
        append_rectangle(mesh, side * z, side * x, y);
        append_rectangle(mesh, side * x, -side * z, y);
        append_rectangle(mesh, side * y, x, -side * z);
    }
    return mesh;
}

}  // namespace dio
