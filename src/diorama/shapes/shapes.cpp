#include "diorama/shapes/shapes.h"

namespace dio {

void register_shapes() {
    register_type<Cube>();
    register_type<Sphere>();
    register_type<Plane>();
}

}  // namespace dio
