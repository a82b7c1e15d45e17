#include "diorama/scene/geometry.h"

namespace dio {

void Geometry::describe(PropertyList<Geometry>& list) {
    list.name("Geometry", "Draws a mesh of triangles, lines or points.");
    list.add("mesh", &Geometry::mesh, "The vertices and how they connect.");
}

}  // namespace dio
