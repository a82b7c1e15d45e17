#pragma once

#include "diorama/scene/node.h"
#include "diorama/world/section.h"

namespace dio {

/// While it is visible, all that lies in front of it, toward its +Z, is hidden, and rays pass through there.
/// A material with a `back` shows the inside of what is cut. Six can be at work at once.
struct SectionPlane {
    LayerMask cut_layers = all_layers;

    [[nodiscard]] Section section(Node node) const;
    void draw(Node& node, Frame& frame) const;
    static void describe(PropertyList<SectionPlane>& list);
};

}  // namespace dio
