#pragma once

#include "diorama/scene/node.h"

namespace dio {

enum class AtmosphereBlend : std::uint8_t {
    alpha,  ///< It covers what is behind as far as it is opaque.
    color,  ///< Each channel covers as far as it is bright, so it never darkens.
};
constexpr auto enum_names(AtmosphereBlend /*tag*/) { return std::to_array<std::string_view>({"alpha", "color"}); }

/// A glowing shell of air around a planet, or a force field. The planet is a node of your own.
struct Atmosphere {
    float planet_radius = 0.5F;  ///< Meters; below `radius`.
    float radius = 0.56F;        ///< Meters to where the air ends.
    Color inner_color = rgb(0xB5DAFF);
    Color outer_color = rgb(0x2563FF);
    float opacity = 2;  ///< The optical depth of the longest way through it; 0 to 100.
    int slices = 64;    ///< Divisions around the shell; 8 to 512.
    AtmosphereBlend blend = AtmosphereBlend::alpha;
    /// The side toward it is bright; a parallel light counts by its direction. With none, all sides are.
    Node sun{};

    void draw(Node& node, Frame& frame) const;
    static void describe(PropertyList<Atmosphere>& list);
};

/// Throws unless the planet is the smaller.
[[nodiscard]] SharedFigure make_figure(const Atmosphere& atmosphere);

}  // namespace dio
