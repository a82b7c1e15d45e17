#include "diorama/shapes/shapes.h"

#include "diorama/shapes/glscene_shapes.h"

namespace dio {

void register_shapes() {
    register_type<Cube>();
    register_type<PaintedCube>();
    register_type<Sphere>();
    register_type<Plane>();
    register_type<Disk>();
    register_type<Polygon>();
    register_type<Cylinder>();
    register_type<Cone>();
    register_type<Capsule>();
    register_type<Annulus>();
    register_type<Torus>();
    register_type<Frustum>();
    register_type<Tetrahedron>();
    register_type<Octahedron>();
    register_type<Dodecahedron>();
    register_type<Icosahedron>();
    register_type<Superellipsoid>();
    register_type<Arrow>();
    register_type<ArrowArc>();
    register_type<Teapot>();
    register_type<Patch>();
    register_type<Extrusion>();
    register_type<Revolution>();
    register_type<Pipe>();
    register_type<HeightField>();
    register_type<Grid>();
    glscene::register_shape_classes();
}

}  // namespace dio
