#pragma once

#include "diorama/nature/stars.h"
#include "diorama/scene/node.h"

namespace dio {

/// A ring of sky between two elevations, in degrees from -90 to 90.
struct SkyBand {
    float start = 0;
    float stop = 90;
    Color start_color = colors::white;
    Color stop_color = colors::blue;

    bool operator==(const SkyBand&) const = default;
    static void describe(PropertyList<SkyBand>& list);
};

/// A sky of colored bands and stars, infinitely far away and around the node's Y axis. It gives no light.
struct SkyDome {
    /// Later ones cover earlier ones. Where there is none, the nearest edge's color goes on; with none at all the
    /// view's background shows.
    std::vector<SkyBand> bands{{0, 15, rgb(0xD6E6F5), rgb(0x7FB2EA)}, {15, 90, rgb(0x7FB2EA), rgb(0x1F4FA8)}};
    Stars stars{};

    void draw(Node& node, Frame& frame) const;
    static void describe(PropertyList<SkyDome>& list);
};

/// Throws if the catalog cannot be read.
[[nodiscard]] std::shared_ptr<Driver> make_driver(const SkyDome& dome, const Driver* previous);

}  // namespace dio
