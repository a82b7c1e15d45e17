#pragma once

#include "diorama/scene/type.h"

namespace dio {

/// A node that draws a mesh which the program built. Nodes that are given the same SharedMesh draw
/// in one call. To change the mesh, set another.
struct Geometry {
    SharedMesh mesh{};

    static void describe(PropertyList<Geometry>& list);
};

[[nodiscard]] inline SharedMesh make_mesh(const Geometry& geometry) { return geometry.mesh; }

}  // namespace dio
