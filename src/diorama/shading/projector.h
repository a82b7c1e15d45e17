#pragma once

#include "diorama/scene/node.h"

namespace dio {

/// Throws an image along its own -Z, with +Y up, onto lit materials. Four can be at work at once.
struct Projector {
    Texture texture{};
    float fov = 30;    ///< Degrees that the image's height spans; 0.01 to 160.
    float aspect = 0;  ///< The image's width over its height; 0 for that of its pixels, or 1 if it is a drawn one.
    /// It colors what it reaches, by the image's alpha, as a decal does. Otherwise it lights it, as a slide does.
    bool paints = false;
    Color color = colors::white;  ///< Multiplies the image.
    float intensity = 1;          ///< As a Light's. For paint it is the opacity.
    float range = 0;              ///< Meters at which it has faded to nothing; 0 for no limit.
    bool shadows = false;         ///< Things in its way keep it from what is behind them.
    LayerMask lit_layers = all_layers;

    static constexpr bool faces_negative_z = true;
    void draw(Node& node, Frame& frame) const;
    static void describe(PropertyList<Projector>& list);
};

}  // namespace dio
