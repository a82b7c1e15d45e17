#pragma once

#include "diorama/scene/type.h"

namespace dio {

/// A solid between a box and a star, centered on the origin. An exponent near 0 is square, 1 is
/// round, 2 is a diamond, and more is pinched.
struct Superellipsoid {
    Vec3 size{1};                      ///< Meters along X, Y and Z; above zero.
    float horizontal_exponent = 0.4F;  ///< Its outline from above; 0.05 to 4.
    float vertical_exponent = 0.4F;    ///< Its outline from the side; 0.05 to 4.
    int slices = 64;                   ///< Divisions around the axis; 3 to 2048.
    int stacks = 32;                   ///< Divisions from pole to pole; 2 to 2048.
    bool smooth = true;                ///< False shows each facet.
    bool inside = false;               ///< Face inward, to be seen from within.

    static void describe(PropertyList<Superellipsoid>& list);
};

/// Throws if a field is out of range.
[[nodiscard]] Mesh make_mesh(const Superellipsoid& shape);

}  // namespace dio
