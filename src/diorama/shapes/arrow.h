#pragma once

#include "diorama/scene/type.h"

namespace dio {

/// An arrow that points toward +Y, centered on the origin.
struct Arrow {
    float height = 1;           ///< Meters from tail to tip; above zero.
    float radius = 0.05F;       ///< Meters, of the shaft; above zero.
    float head_radius = 0.14F;  ///< Meters; above zero.
    float head_length = 0.3F;   ///< Meters; heads shrink to fit a short arrow; above zero.
    bool head = true;           ///< Put a head on its top.
    bool tail_head = false;     ///< Put a head on its bottom.
    int slices = 32;            ///< Divisions around the shaft; 3 to 2048.

    static void describe(PropertyList<Arrow>& list);
};

/// An arrow that curves counter-clockwise around the origin, in the XY plane.
struct ArrowArc {
    /// Meters to the shaft's center, more than the head's radius; above zero.
    float arc_radius = 0.5F;
    float start_angle = 0;      ///< Degrees counter-clockwise from +X; -360 to 720.
    float stop_angle = 270;     ///< Degrees; past start_angle by a turn at most; -360 to 720.
    float radius = 0.05F;       ///< Meters, of the shaft; above zero.
    float head_radius = 0.14F;  ///< Meters; above zero.
    float head_length = 0.3F;   ///< Meters; heads shrink to fit a short arrow; above zero.
    bool head = true;           ///< Put a head at stop_angle.
    bool tail_head = false;     ///< Put a head at start_angle.
    int slices = 32;            ///< Divisions around the shaft; 3 to 2048.
    int segments = 48;          ///< Divisions along the arc; 3 to 2048.

    static void describe(PropertyList<ArrowArc>& list);
};

/// Each throws if a field is out of range.
[[nodiscard]] Mesh make_mesh(const Arrow& arrow);
[[nodiscard]] Mesh make_mesh(const ArrowArc& arc);

}  // namespace dio
