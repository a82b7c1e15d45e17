#pragma once

#include "diorama/nature/stars.h"
#include "diorama/scene/node.h"

namespace dio {

/// The Earth's sky, with a sun, a moon opposite it, clouds and stars. It lights the scene and colors its fog.
struct EarthSky {
    float sun_elevation = 32;  ///< Degrees above the horizon; -90 to 90.
    float sun_azimuth = 245;   ///< Degrees from north (-Z) toward east (+X).
    float sun_speed = 0;       ///< Degrees that the elevation grows each second. It changes sign at 90 and -90.
    /// Adds 180 degrees to the azimuth when the sun reaches 90 or -90, so that it sets opposite to where it rose.
    bool turn_at_poles = true;
    float turbidity = 15;  ///< 1 for the clearest air, to 120 for thick haze.

    Color sky_color = rgb(0x4089D6);   ///< Overhead, by day.
    Color haze_color = rgb(0xC3D8EC);  ///< At the horizon, by day.
    Color night_color = rgb(0x111B33);
    Color deep_color = rgb(0x6F8399);  ///< Below the horizon, by day.
    Color sun_dawn_color = rgb(0xFF9548);
    Color sun_zenith_color = rgb(0xFFF5E4);

    float clouds = 0.4F;  ///< How much of the sky they cover; 0 to 1.
    float wind = 1;       ///< How fast they drift.
    Stars stars{.random = 5000, .twinkle = true};
    bool fade_stars = true;  ///< False shows them by day too.

    /// Multiplies the light of the sun, the moon and the sky. With 0 it leaves the lights and the ambient light alone.
    float light = 1;
    bool shadows = true;
    /// Gives the view's fog the horizon's color. A view without fog gets one, which the turbidity thickens.
    bool fog = true;

    void draw(Node& node, Frame& frame) const;
    static void describe(PropertyList<EarthSky>& list);
};

/// Toward the sun, in the node's space.
[[nodiscard]] Vec3 sun_direction(const EarthSky& sky);
/// Throws if the catalog cannot be read.
[[nodiscard]] std::shared_ptr<Driver> make_driver(const EarthSky& sky, const Driver* previous);

}  // namespace dio
