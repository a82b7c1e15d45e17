#pragma once

#include "diorama/scene/type.h"

namespace dio {

/// Lines along the axes, at steps from one corner of a box. A box with no thickness gives a flat grid.
struct Grid {
    Vec3 min{-0.5F, 0, -0.5F};  ///< The low corner, where the steps start.
    Vec3 max{0.5F, 0, 0.5F};    ///< The high corner.
    Vec3 step{0.1F};            ///< Meters between lines; above zero.
    bool x_lines = true;        ///< Show the lines along X.
    bool y_lines = true;        ///< Show the lines along Y.
    bool z_lines = true;        ///< Show the lines along Z.

    static void describe(PropertyList<Grid>& list);
};

/// Throws if a field is out of range.
[[nodiscard]] Mesh make_mesh(const Grid& grid);

}  // namespace dio
