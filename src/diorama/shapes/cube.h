#pragma once

#include "diorama/scene/type.h"

namespace dio {

/// A box, centered on the origin. A texture covers each of its six sides.
struct Cube {
    Vec3 size{1};        ///< Meters along X, Y and Z; above zero.
    bool front = true;   ///< Show the side toward +Z.
    bool back = true;    ///< Show the side toward -Z.
    bool right = true;   ///< Show the side toward +X.
    bool left = true;    ///< Show the side toward -X.
    bool top = true;     ///< Show the side toward +Y.
    bool bottom = true;  ///< Show the side toward -Y.

    static void describe(PropertyList<Cube>& list);
};

/// Throws if a field is out of range.
[[nodiscard]] Mesh make_mesh(const Cube& cube);

}  // namespace dio
