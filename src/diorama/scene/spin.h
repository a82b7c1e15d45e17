#pragma once

#include "diorama/scene/node.h"

namespace dio {

/// Turns its node at a steady rate.
struct Spin {
    float degrees_per_second = 45;
    Vec3 axis{0, 1, 0};  ///< In the node's own space.

    void update(Node& node, const Tick& tick) const;
    static void describe(PropertyList<Spin>& list);
};

}  // namespace dio
