#pragma once

#include "diorama/scene/type.h"

namespace dio {

/// A rod along the Y axis, centered on the origin.
struct Cylinder {
    float radius = 0.5F;     ///< Meters; above zero.
    float height = 1;        ///< Meters along Y; above zero.
    float taper = 1;         ///< The top's radius as a multiple of the bottom's; zero or more.
    int slices = 48;         ///< Divisions around the axis; 3 to 2048.
    int stacks = 1;          ///< Divisions along the axis; 1 to 2048.
    float start_angle = 0;   ///< Degrees counter-clockwise from -Z, seen from above; -360 to 720.
    float stop_angle = 360;  ///< Degrees; past start_angle by a turn at most; -360 to 720.
    bool sides = true;       ///< Show the curved side.
    bool top = true;         ///< Show the top cap.
    bool bottom = true;      ///< Show the bottom cap.
    bool smooth = true;      ///< False shows each facet.
    bool inside = false;     ///< Face inward, to be seen from within.

    static void describe(PropertyList<Cylinder>& list);
};

/// A cone with its tip toward +Y, and the origin halfway up.
struct Cone {
    float radius = 0.5F;     ///< Meters, at the base; above zero.
    float height = 1;        ///< Meters along Y; above zero.
    float top_radius = 0;    ///< Meters, to cut off the tip; zero or more.
    int slices = 48;         ///< Divisions around the axis; 3 to 2048.
    int stacks = 8;          ///< Divisions along the axis; 1 to 2048.
    float start_angle = 0;   ///< Degrees counter-clockwise from -Z, seen from above; -360 to 720.
    float stop_angle = 360;  ///< Degrees; past start_angle by a turn at most; -360 to 720.
    bool sides = true;       ///< Show the curved side.
    bool top = true;         ///< Show the top cap.
    bool bottom = true;      ///< Show the base.
    bool smooth = true;      ///< False shows each facet.
    bool inside = false;     ///< Face inward, to be seen from within.

    static void describe(PropertyList<Cone>& list);
};

/// A rod along the Y axis with round ends, centered on the origin.
struct Capsule {
    float radius = 0.25F;  ///< Meters; above zero.
    float height = 0.5F;   ///< Meters between the centers of its caps; zero or more.
    int slices = 48;       ///< Divisions around the axis; 3 to 2048.
    int stacks = 12;       ///< Divisions of each cap; 1 to 2048.
    bool sides = true;     ///< Show the straight part.
    bool top = true;       ///< Show the top cap.
    bool bottom = true;    ///< Show the bottom cap.
    bool smooth = true;    ///< False shows each facet.
    bool inside = false;   ///< Face inward, to be seen from within.

    static void describe(PropertyList<Capsule>& list);
};

/// A tube along the Y axis with thick walls, centered on the origin.
struct Annulus {
    float radius = 0.5F;        ///< Meters to the outer wall; above zero.
    float inner_radius = 0.3F;  ///< Meters to the inner wall, less than radius; zero or more.
    float height = 0.5F;        ///< Meters along Y; above zero.
    int slices = 48;            ///< Divisions around the axis; 3 to 2048.
    float start_angle = 0;      ///< Degrees counter-clockwise from -Z, seen from above; -360 to 720.
    float stop_angle = 360;     ///< Degrees; past start_angle by a turn at most; -360 to 720.
    bool smooth = true;         ///< False shows each facet.
    bool inside = false;        ///< Face inward, to be seen from within.

    static void describe(PropertyList<Annulus>& list);
};

/// Each throws if a field is out of range.
[[nodiscard]] Mesh make_mesh(const Cylinder& cylinder);
[[nodiscard]] Mesh make_mesh(const Cone& cone);
[[nodiscard]] Mesh make_mesh(const Capsule& capsule);
[[nodiscard]] Mesh make_mesh(const Annulus& annulus);

}  // namespace dio
