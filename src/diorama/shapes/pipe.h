#pragma once

#include "diorama/scene/type.h"

namespace dio {

/// A round tube along a path. Sharp corners are mitered. A bend tighter than the radius folds into itself.
struct Pipe {
    /// The points that it runs through.
    std::vector<Vec3> path{{-0.45F, -0.45F, 0}, {-0.35F, -0.1F, 0.15F}, {0.35F, 0.1F, -0.15F}, {0.45F, 0.45F, 0}};
    float radius = 0.08F;        ///< Meters; above zero.
    std::vector<float> radii{};  ///< Meters at each point of the path, in place of radius; zero or more.
    /// Divisions of each span into a smooth curve, 1 being straight; 1 to 256.
    int spline = 16;
    bool closed = false;  ///< Join the last point to the first.
    bool caps = true;     ///< Close the ends.
    int slices = 24;      ///< Divisions around the tube; 3 to 2048.
    bool smooth = true;   ///< False shows each facet.
    bool inside = false;  ///< Face inward, to be seen from within.

    static void describe(PropertyList<Pipe>& list);
};

/// Throws if a field is out of range.
[[nodiscard]] Mesh make_mesh(const Pipe& pipe);

}  // namespace dio
