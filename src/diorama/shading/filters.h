#pragma once

#include "diorama/scene/type.h"

/// Effects that give the finished picture a look. They run in the order in which they were attached.
namespace dio {

/// Takes the color out of the picture, and keeps its brightness.
struct Grayscale {
    float amount = 1;  ///< 0 leaves the picture as it is; 1 at most.

    void apply(Node& node, Frame& frame) const;
    static void describe(PropertyList<Grayscale>& list);
};

/// Shows brightness as a thermal camera shows heat: from black through violet, red and yellow to white.
struct Thermal {
    float amount = 1;  ///< 0 leaves the picture as it is; 1 at most.

    void apply(Node& node, Frame& frame) const;
    static void describe(PropertyList<Thermal>& list);
};

/// A soft, pale glow that thickens toward the edges.
struct Dream {
    float amount = 1;       ///< 0 leaves the picture as it is; 1 at most.
    float radius = 0.015F;  ///< Of the glow, as a share of the picture's height; 0 to 1.

    void apply(Node& node, Frame& frame) const;
    static void describe(PropertyList<Dream>& list);
};

/// Amplifies the picture in grainy green, as seen through goggles.
struct NightVision {
    float gain = 2.5F;    ///< Multiplies the brightness of dark things; 0 to 100.
    float noise = 0.25F;  ///< How grainy it is; 0 to 1.
    float vignette = 1;   ///< How dark it is outside the eyepieces; 0 to 1.

    void apply(Node& node, Frame& frame) const;
    static void describe(PropertyList<NightVision>& list);
};

/// Shows the picture as large squares, each of its mean color.
struct Pixelate {
    int rows = 60;  ///< Squares in the picture's height, as nearly as whole pixels allow; 1 to 16,384.

    void apply(Node& node, Frame& frame) const;
    static void describe(PropertyList<Pixelate>& list);
};

/// Leaves each channel only a few values.
struct Posterize {
    int levels = 6;  ///< Values of each channel, with none and full; 2 to 256.

    void apply(Node& node, Frame& frame) const;
    static void describe(PropertyList<Posterize>& list);
};

/// Shows the picture through a frosted pane, which is clearest in the middle.
struct Frost {
    float amount = 0.6F;  ///< How far the ice has grown; 0 to 1.
    float grain = 1;      ///< Multiplies the size of the crystals; 0.1 to 10.

    void apply(Node& node, Frame& frame) const;
    static void describe(PropertyList<Frost>& list);
};

/// Makes the picture ripple, as hot air or water does.
struct Distortion {
    float amount = 0.008F;  ///< How far it moves, as a share of the picture's height; 0 to 0.25.
    float waves = 5;        ///< Waves in the picture's height; 0 to 1,000.
    float speed = 0.5F;     ///< Waves that pass in a second; -100 to 100.

    void apply(Node& node, Frame& frame) const;
    static void describe(PropertyList<Distortion>& list);
};

}  // namespace dio
