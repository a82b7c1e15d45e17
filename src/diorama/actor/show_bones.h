#pragma once

#include "diorama/scene/node.h"

namespace dio {

/// Draws an actor's bones over all else.
struct ShowBones {
    Color color = rgb(0x3DDCFF);

    void apply(Node& node, Frame& frame) const;
    static void describe(PropertyList<ShowBones>& list);
};

}  // namespace dio
