#pragma once

#include "diorama/scene/node.h"

namespace dio {

/// Mixes a trail of faded earlier pictures into each one. It follows the scene's time, so the trail is as long at any
/// frame rate. Snapshots have it too, from the pictures that the view drew at earlier times.
struct MotionBlur {
    float interval = 0.01F;   ///< Seconds between the captures that the trail is made of; 0.001 to 10.
    float intensity = 0.85F;  ///< The share of the trail that outlasts an interval; 0 to 0.999.
    float alpha = 1;          ///< How much of the trail shows; 0 to 1.
    /// Each edge of the trail moves outward by this share of the picture in an interval; -0.25 to 0.25.
    float left = 0;
    float top = 0;
    float right = 0;
    float bottom = 0;

    void apply(Node& node, Frame& frame) const;
    static void describe(PropertyList<MotionBlur>& list);
};

}  // namespace dio
