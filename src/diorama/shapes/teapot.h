#pragma once

#include "diorama/scene/type.h"

namespace dio {

/// A teapot with its spout toward +X, and the origin halfway up its axis. It is one closed solid.
struct Teapot {
    float height = 0.7F;  ///< Meters from its foot to the top of its knob; above zero.
    int detail = 6;       ///< Divisions of each span of its curves; 1 to 32.

    static void describe(PropertyList<Teapot>& list);
};

/// Throws if a field is out of range.
[[nodiscard]] Mesh make_mesh(const Teapot& teapot);

}  // namespace dio
