#pragma once

#include "diorama/scene/node.h"

namespace dio {

/// Adds passes to the materials of its node and of all below that, and gives their shaders values that win over the
/// materials' own. On a camera or the root it does so for all that is seen, and its values count where no other is
/// given.
struct Shaders {
    std::vector<ShaderPass> passes{};
    Uniforms uniforms{};

    void apply(Node& node, Frame& frame) const;
    static void describe(PropertyList<Shaders>& list);
};

}  // namespace dio
