#pragma once

#include "diorama/scene/node.h"

namespace dio {

/// Draws an actor's bones over all else.
struct ShowBones {
    Color color = colors::orange;

    void apply(Node& node, Frame& frame) const;
    static void describe(PropertyList<ShowBones>& list);
};

}  // namespace dio
