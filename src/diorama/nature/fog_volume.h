#pragma once

#include "diorama/scene/node.h"

namespace dio {

enum class FogShape : std::uint8_t {
    layer,   ///< All that is above the node's XZ plane.
    box,     ///< Of `size`, around the node.
    sphere,  ///< What fits into that box.
};
constexpr auto enum_names(FogShape /*tag*/) { return std::to_array<std::string_view>({"layer", "box", "sphere"}); }

/// Fog that thins with height, or fills a volume. It is laid over the finished picture, as far as the opaque surfaces.
struct FogVolume {
    FogShape shape = FogShape::layer;
    Vec3 size{10};                 ///< Meters; above zero.
    float density = 0.02F;         ///< At its floor. A way of d meters lets exp(-density * d) of the light through.
    float falloff = 0.2F;          ///< At h meters above its floor, the density is exp(-falloff * h) of that.
    std::optional<Color> color{};  ///< By default that of the view's fog, which an EarthSky sets.

    void draw(Node& node, Frame& frame) const;
    static void describe(PropertyList<FogVolume>& list);
};

}  // namespace dio
