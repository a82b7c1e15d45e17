#pragma once

#include "diorama/scene/node.h"

namespace dio {

/// An effect that paints over the view's own background. On a camera, it holds for that camera's pictures only.
struct BackgroundColor {
    Color color = colors::black;

    void apply(Node& node, Frame& frame) const;
    static void describe(PropertyList<BackgroundColor>& list);
};

}  // namespace dio
