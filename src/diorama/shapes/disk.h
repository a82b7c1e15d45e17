#pragma once

#include "diorama/scene/type.h"

namespace dio {

/// A circle, flat ring or sector in the XY plane, with its front toward +Z.
struct Disk {
    float radius = 0.5F;      ///< Meters; above zero.
    float inner_radius = 0;   ///< Meters to the edge of its hole, less than radius; zero or more.
    int slices = 48;          ///< Divisions around the center; 3 to 2048.
    int loops = 1;            ///< Divisions from the center outward; 1 to 2048.
    float start_angle = 0;    ///< Degrees counter-clockwise from +X; -360 to 720.
    float sweep_angle = 360;  ///< Degrees from there; up to 360.
    bool two_sided = false;   ///< Give it a back.

    static void describe(PropertyList<Disk>& list);
};

/// Throws if a field is out of range.
[[nodiscard]] Mesh make_mesh(const Disk& disk);

}  // namespace dio
