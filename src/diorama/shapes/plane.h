#pragma once

#include "diorama/scene/type.h"

namespace dio {

/// A rectangle in the XY plane, centered on the origin, with its front toward +Z.
/// A pitch of -90 degrees makes it a floor.
struct Plane {
    float width = 1;         ///< Meters along X; above zero.
    float height = 1;        ///< Meters along Y; above zero.
    bool two_sided = false;  ///< Gives it a back, on which a texture reads rightly too.
    int columns = 1;         ///< Divisions along X; 1 to 2048.
    int rows = 1;            ///< Divisions along Y; 1 to 2048.

    static void describe(PropertyList<Plane>& list);
};

/// Throws if a field is out of range.
[[nodiscard]] Mesh make_mesh(const Plane& plane);

}  // namespace dio
