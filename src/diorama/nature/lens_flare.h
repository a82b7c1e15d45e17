#pragma once

#include "diorama/scene/node.h"

namespace dio {

/// One element of a flare. Its light is added to the picture, times its alpha.
struct FlareElement {
    bool shown = true;
    Color inner = colors::white;  ///< For the secondary spots, these two take turns.
    Color outer = colors::transparent;
    SharedImage image{};  ///< A picture in place of its shape and colors.

    static void describe(PropertyList<FlareElement>& list);
};

/// What a bright light does in a camera's lens. It stands at its node; as the child of a parallel light or of an
/// EarthSky it stands in the sky, where that light or the sun is.
struct LensFlare {
    float size = 0.2F;  ///< The glow's radius, as a share of the picture's height; 0 to 10.
    FlareElement glow{.inner = {1, 0.95F, 0.8F, 0.6F}, .outer = {1, 0.45F, 0.15F, 0.35F}};
    FlareElement ring{.inner = {0.3F, 0.5F, 1, 0.05F}, .outer = {1, 0.4F, 0.1F, 0.07F}};
    FlareElement streaks{.inner = {1, 1, 1, 0.6F}, .outer = {0.4F, 0.5F, 1, 0}};
    FlareElement rays{.inner = {1, 0.9F, 0.7F, 0.16F}, .outer = {1, 0.6F, 0.3F, 0}};
    FlareElement secondaries{.inner = {0.3F, 0.6F, 1, 0.08F}, .outer = {1, 0.7F, 0.25F, 0.07F}};
    int streak_count = 4;         ///< 0 to 256.
    float streak_angle = 20;      ///< Degrees from the right to the first, counter-clockwise.
    float streak_width = 0.025F;  ///< As a share of `size`.
    int secondary_count = 8;      ///< Spots on the line through the picture's center; 0 to 256.
    float squeeze = 1;            ///< Below 1 it is wide, and above 1 tall; 0.01 to 100.
    int resolution = 64;          ///< Corners of the round shapes, and the number of rays; 3 to 1024.
    int seed = 0;                 ///< Of the rays and spots.
    bool occlusion = true;        ///< It fades as opaque things cover its source.

    void draw(Node& node, Frame& frame) const;
    static void describe(PropertyList<LensFlare>& list);
};

[[nodiscard]] std::shared_ptr<Driver> make_driver(const LensFlare& flare, const Driver* previous);

}  // namespace dio
