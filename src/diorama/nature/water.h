#pragma once

#include "diorama/scene/node.h"

namespace dio {

enum class WaterReflection : std::uint8_t {
    scene,  ///< The scene is drawn once more, mirrored.
    sky,    ///< Only the sky, the environment or the background, which is cheaper.
};
constexpr auto enum_names(WaterReflection /*tag*/) { return std::to_array<std::string_view>({"scene", "sky"}); }

/// A sea, lake or pool in the node's XZ plane. Its waves and ripples bend the light; the surface itself stays flat.
struct Water {
    std::optional<Vec2> size{};   ///< Meters along X and Z. With none it reaches the horizon.
    Color color = rgb(0x12557A);  ///< Where it is deep.
    float clarity = 5;            ///< Meters of water that let 1/e of the green through; red fades faster.
    float shore = 0.3F;           ///< Meters of depth over which it fades in.
    float foam = 0.3F;            ///< Along the shore; 0 to 1.

    float waves = 0.3F;     ///< How steep the wind's waves are; 0 is a mirror, and 1 rough.
    float wave_length = 6;  ///< Meters, of the longest.
    float wave_speed = 1;   ///< 0 holds them still.

    WaterReflection reflection = WaterReflection::scene;
    float resolution = 0.5F;  ///< Of the reflection, as a share of the picture's; 0.05 to 1.
    float refraction = 1;     ///< How far waves shift what is below; 0 to 10. 0 is cheaper.

    // Ripples spread over a grid that covers the water. If that is endless, one of 16 meters repeats.
    float elasticity = 10;    ///< Higher is stiffer: ripples cross sqrt(elasticity) / 50 of the grid a second. To 1000.
    float damping = 0.8F;     ///< Ripples fade to 1/e in 1 / damping seconds.
    float rain_interval = 0;  ///< Seconds between drops on the grid; 0 for none.
    float rain_force = 1;     ///< A drop dents the surface by this many cells' widths; 0 to 100.
    int cells = 128;          ///< Each way; 8 to 512.

    void draw(Node& node, Frame& frame) const;
    static void describe(PropertyList<Water>& list);
};

[[nodiscard]] std::shared_ptr<Driver> make_driver(const Water& water, const Driver* previous);

template <>
class Calls<Water> : public Node {
public:
    using Node::Node;
    /// Starts a ripple at a place in the world, as a raindrop of this force does. Throws unless that is -100 to 100.
    void splash(const DVec3& place, float force = 1) const;
    /// How far ripples have raised the surface there, in cells' widths.
    [[nodiscard]] float ripple_at(const DVec3& place) const;
};

}  // namespace dio
