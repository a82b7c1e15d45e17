#pragma once

#include "diorama/scene/type.h"

namespace dio {

/// Spreads the light of what is brighter than white around it, as a lens does. A material's `emissive_strength`
/// above 1 makes it that bright.
struct Bloom {
    float strength = 0.4F;       ///< The share of the excess light that is spread; 0 to 100.
    float threshold = 1;         ///< Light up to this, after exposure, does not bloom. White is 1.
    float radius = 0.1F;         ///< How far it reaches, as a share of the picture's height; 0.001 to 1.
    Color tint = colors::white;  ///< Multiplies the glow.

    void apply(Node& node, Frame& frame) const;
    static void describe(PropertyList<Bloom>& list);
};

}  // namespace dio
