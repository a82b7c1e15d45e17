#pragma once

#include "diorama/scene/node.h"

/// Behaviors that move a camera, or any other node.
namespace dio {

/// Dragging with the left button orbits, with the right or middle one pans, and the wheel zooms.
struct Orbit {
    DVec3 center{0};  ///< A camera with a target orbits that instead, and does not pan.
    float degrees_per_pixel = 0.3F;
    float wheel_factor = 1.1F;  ///< Each notch scales the distance by this.

    void update(Node& node, const Tick& tick);
    static void describe(PropertyList<Orbit>& list);
};

/// W, A, S and D or the arrows move, E and Q rise and sink, Shift hurries, and dragging looks around.
struct Fly {
    float speed = 5;    ///< Meters a second.
    bool walk = false;  ///< Looking up or down does not change the height.
    float degrees_per_pixel = 0.2F;

    void update(Node& node, const Tick& tick) const;
    static void describe(PropertyList<Fly>& list);
};

/// Glides to a place in the world while turning toward another, easing in and out. Then it detaches itself.
struct Flight {
    DVec3 destination{0, 0, 5};
    DVec3 look_at{0};
    float seconds = 1;
    float elapsed = 0;

    bool update(Node& node, const Tick& tick);
    static void describe(PropertyList<Flight>& list);
};

}  // namespace dio
