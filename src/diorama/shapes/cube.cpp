#include "diorama/shapes/cube.h"

#include "diorama/shapes/rectangle.h"

namespace dio {

void Cube::describe(PropertyList<Cube>& list) {
    list.name("Cube", "A box, centered on the origin.");
    list.add("size", &Cube::size, "Meters along X, Y and Z.", {.above = 0});
    list.add("front", &Cube::front, "Show the side toward +Z.");
    list.add("back", &Cube::back, "Show the side toward -Z.");
    list.add("right", &Cube::right, "Show the side toward +X.");
    list.add("left", &Cube::left, "Show the side toward -X.");
    list.add("top", &Cube::top, "Show the side toward +Y.");
    list.add("bottom", &Cube::bottom, "Show the side toward -Y.");
}

Mesh make_mesh(const Cube& cube) {
    check_properties(cube);
    const Vec3 x(cube.size.x / 2, 0, 0);
    const Vec3 y(0, cube.size.y / 2, 0);
    const Vec3 z(0, 0, cube.size.z / 2);
    Mesh mesh;
    if (cube.front) append_rectangle(mesh, z, x, y);
    if (cube.right) append_rectangle(mesh, x, -z, y);
    if (cube.top) append_rectangle(mesh, y, x, -z);
    if (cube.back) append_rectangle(mesh, -z, -x, y);
    if (cube.left) append_rectangle(mesh, -x, z, y);
    if (cube.bottom) append_rectangle(mesh, -y, x, z);
    return mesh;
}

}  // namespace dio
