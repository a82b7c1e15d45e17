#pragma once

#include "diorama/scene/type.h"

namespace dio {

/// A ball, centered on the origin, with its poles on the Y axis. A world map wraps around it, with
/// the map's middle toward +Z.
struct Sphere {
    float radius = 0.5F;     ///< Meters; above zero.
    int slices = 48;         ///< Divisions around the axis; 3 to 2048.
    int stacks = 24;         ///< Divisions from pole to pole; 2 to 2048.
    float top = 90;          ///< Degrees of latitude where its top is cut off; -90 to 90.
    float bottom = -90;      ///< Degrees of latitude where its bottom is cut off; -90 to 90.
    float start_angle = 0;   ///< Degrees counter-clockwise from -Z, seen from above; -360 to 720.
    float stop_angle = 360;  ///< Degrees; past start_angle by a turn at most; -360 to 720.
    bool caps = true;        ///< Close the cuts with flat faces.
    bool smooth = true;      ///< False shows each facet.
    bool inside = false;     ///< Face inward, to be seen from within.

    static void describe(PropertyList<Sphere>& list);
};

/// Throws if a field is out of range.
[[nodiscard]] Mesh make_mesh(const Sphere& sphere);

}  // namespace dio
