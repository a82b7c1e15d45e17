#pragma once

#include "diorama/scene/type.h"

namespace dio {

/// A ball, centered on the origin, with its poles on the Y axis. A world map wraps around it, with
/// the map's middle toward +Z.
struct Sphere {
    float radius = 0.5F;  ///< Meters; above zero.
    int slices = 48;      ///< Divisions around the axis; 3 to 2048.
    int stacks = 24;      ///< Divisions from pole to pole; 2 to 2048.

    static void describe(PropertyList<Sphere>& list);
};

/// Throws if a field is out of range.
[[nodiscard]] Mesh make_mesh(const Sphere& sphere);

}  // namespace dio
