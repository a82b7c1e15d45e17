#pragma once

#include "diorama/scene/type.h"

namespace dio {

/// The default profile.
[[nodiscard]] std::vector<Vec2> vase_profile();

/// What a lathe makes: a profile turned around the Y axis.
struct Revolution {
    /// Pairs of a distance from the axis and a height, in either order along the line.
    std::vector<Vec2> profile = vase_profile();
    /// Divisions of each span into a smooth curve, 1 being straight; 1 to 256.
    int spline = 1;
    bool closed = false;      ///< Join the last point to the first, as in a ring.
    bool caps = true;         ///< Close the ends and the cuts with flat faces.
    float crease_angle = 35;  ///< Degrees of turn past which a corner is sharp; 0 to 180.
    int slices = 48;          ///< Divisions around the axis; 3 to 2048.
    float start_angle = 0;    ///< Degrees counter-clockwise from -Z, seen from above; -360 to 720.
    float stop_angle = 360;   ///< Degrees; past start_angle by a turn at most; -360 to 720.
    bool smooth = true;       ///< False shows each facet.
    bool inside = false;      ///< Face inward, to be seen from within.

    static void describe(PropertyList<Revolution>& list);
};

/// Throws if a field is out of range.
[[nodiscard]] Mesh make_mesh(const Revolution& revolution);

}  // namespace dio
