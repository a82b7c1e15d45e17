#pragma once

#include "diorama/scene/node.h"

/// Behaviors of an Actor that bend its pose at each step, over its clips. A wrong bone gets one warning.
namespace dio {

/// Puts a hand or foot on a point, by turning the two bones above it.
struct ReachFor {
    std::string bone{};
    Node target{};
    DVec3 point{0};  ///< In the world; from the target if there is one.
    /// Where the elbow or knee should point, along the actor's axes. Zero: as the clip has it.
    Vec3 bend{0};
    float weight = 1;  ///< 0 to 1.
    bool warned = false;

    void update(Node& node, const Tick& tick);
    static void describe(PropertyList<ReachFor>& list);
};

/// Turns a bone, such as the head, toward a point.
struct LookAt {
    std::string bone{};
    Node target{};
    DVec3 point{0};       ///< In the world; from the target if there is one.
    Vec3 front{0, 0, 1};  ///< The way that the bone looks at rest, along the actor's axes.
    float limit = 80;     ///< Degrees that it may turn away from the clip, 0 to 180.
    float weight = 1;     ///< 0 to 1.
    bool warned = false;

    void update(Node& node, const Tick& tick);
    static void describe(PropertyList<LookAt>& list);
};

}  // namespace dio
