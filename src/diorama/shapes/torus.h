#pragma once

#include "diorama/scene/type.h"

namespace dio {

/// A ring around the Y axis, centered on the origin.
struct Torus {
    float major_radius = 0.5F;  ///< Meters from the axis to the tube's center; above zero.
    float minor_radius = 0.2F;  ///< Meters of the tube's radius, at most major_radius; above zero.
    int major_segments = 48;    ///< Divisions around the axis; 3 to 2048.
    int minor_segments = 24;    ///< Divisions around the tube; 3 to 2048.
    float start_angle = 0;      ///< Degrees counter-clockwise from -Z, seen from above; -360 to 720.
    float stop_angle = 360;     ///< Degrees; past start_angle by a turn at most; -360 to 720.
    bool smooth = true;         ///< False shows each facet.
    bool inside = false;        ///< Face inward, to be seen from within.

    static void describe(PropertyList<Torus>& list);
};

/// Throws if a field is out of range.
[[nodiscard]] Mesh make_mesh(const Torus& torus);

}  // namespace dio
