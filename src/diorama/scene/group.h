#pragma once

#include "diorama/scene/type.h"

namespace dio {

/// A node that holds others, so that they move together.
struct Group {
    bool show_box = false;  ///< Draws the edges of a cube around its origin.
    float box_size = 1;     ///< Meters; above zero.

    static void describe(PropertyList<Group>& list);
};

[[nodiscard]] SharedMesh make_mesh(const Group& group);

}  // namespace dio
