#pragma once

#include "diorama/scene/type.h"

namespace dio {

/// A Bezier surface. It passes through the four corner points and leans toward the others. Seen from
/// its front, a row runs to the right and the first row is on top.
struct Patch {
    /// Rows of control points, 2 to 32 each way.
    std::vector<std::vector<Vec3>> points{{{-0.5F, 0.5F, 0}, {0, 0.6F, -0.5F}, {0.5F, 0.5F, 0}},
                                          {{-0.4F, 0, 0.4F}, {0, 0, 0.6F}, {0.4F, 0, 0.4F}},
                                          {{-0.5F, -0.5F, 0}, {0, -0.4F, 0.5F}, {0.5F, -0.5F, 0}}};
    int columns = 24;       ///< Divisions along a row; 1 to 1024.
    int rows = 24;          ///< Divisions across the rows; 1 to 1024.
    bool two_sided = true;  ///< Give it a back.

    static void describe(PropertyList<Patch>& list);
};

/// Throws if a field is out of range.
[[nodiscard]] Mesh make_mesh(const Patch& patch);

}  // namespace dio
