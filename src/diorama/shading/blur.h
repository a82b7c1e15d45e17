#pragma once

#include "diorama/scene/node.h"

namespace dio {

/// All but the first are glows, which streak outward from the middle of the picture.
enum class BlurPreset : std::uint8_t {
    plain,        ///< Out of focus.
    glow,         ///< A halo, with no streaks.
    glossy,       ///< Shining rays.
    beast_view,   ///< Red, and smeared sideways.
    ocean_depth,  ///< Blue and murky.
    dream,        ///< A pale haze.
    over_blur,    ///< Blinding.
};
constexpr auto enum_names(BlurPreset /*tag*/) {
    return std::to_array<std::string_view>(
        {"plain", "glow", "glossy", "beast_view", "ocean_depth", "dream", "over_blur"});
}

/// Blurs the picture, or makes it glow.
struct Blur {
    BlurPreset preset = BlurPreset::plain;
    float radius = 0.01F;        ///< The standard deviation, as a share of the picture's height; 0 to 1.
    float amount = 1;            ///< 0 leaves the picture as it is; 1 at most.
    Color tint = colors::white;  ///< Multiplies what is blurred.
    /// Only this node and what is below it is blurred, and laid over the picture, even where something hides it.
    Node subtree{};

    void apply(Node& node, Frame& frame) const;
    static void describe(PropertyList<Blur>& list);
};

}  // namespace dio
