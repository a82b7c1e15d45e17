#pragma once

#include "diorama/scene/node.h"

namespace dio {

/// A flickering bolt from its node to a point.
struct Lightning {
    Vec3 target{0, -2, 0};   ///< In the node's space.
    float glow_size = 0.2F;  ///< Meters from the bolt to the edge of its glow.
    float wildness = 1;      ///< How far it swings out: at 1, by up to about a fifth of its length.
    float vibration = 0.5F;  ///< How jagged it is; 0 to 1.
    int points = 128;        ///< The most corners of the main bolt, with its ends; 2 to 4,096.
    int branches = 6;        ///< 0 to 64.
    float rate = 12;         ///< New shapes a second; 0 keeps one.
    Color core_color = colors::white;
    Color glow_color = rgb(0x5C7CFF);
    float brightness = 3;  ///< Multiplies the core's color. Above 1, it blooms.
    int seed = 1;

    void settle(Node& node) const;
    static void describe(PropertyList<Lightning>& list);
};

/// The corners of the main bolt when it is this old, in the node's space.
[[nodiscard]] std::vector<Vec3> bolt_points(const Lightning& lightning, double seconds);

[[nodiscard]] SharedFigure make_figure(const Lightning& lightning);
[[nodiscard]] std::shared_ptr<Driver> make_driver(const Lightning& lightning, const Driver* previous);

}  // namespace dio
