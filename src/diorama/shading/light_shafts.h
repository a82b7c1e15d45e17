#pragma once

#include "diorama/scene/node.h"

namespace dio {

/// Rays that fan out from a light, between the opaque things in front of it. They fade as the light leaves the picture.
struct LightShafts {
    /// None for the node that it is attached to, if that is a Light; else the first parallel light, or the first of
    /// all.
    Node light{};
    float strength = 0.8F;       ///< 0 to 10.
    float radius = 0.3F;         ///< Of the glare around the light, as a share of the picture's height; 0.01 to 2.
    Color tint = colors::white;  ///< Multiplies the light's color.

    void apply(Node& node, Frame& frame) const;
    static void describe(PropertyList<LightShafts>& list);
};

}  // namespace dio
