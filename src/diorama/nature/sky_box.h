#pragma once

#include "diorama/scene/node.h"

namespace dio {

/// The part of the sky that a box's faces are fitted into. The view's background shows in the rest.
enum class SkyBoxPart : std::uint8_t {
    whole,
    top_half,
    bottom_half,
    top_two_thirds,
    top_half_clamped,  ///< The sides' lowest row goes on below the horizon.
};
constexpr auto enum_names(SkyBoxPart /*tag*/) {
    return std::to_array<std::string_view>({"whole", "top_half", "bottom_half", "top_two_thirds", "top_half_clamped"});
}

/// Six pictures around the scene, infinitely far away, each as it is seen from within. It gives no light.
/// A face without one shows the view's background, and all are brought to the size of the smallest.
struct SkyBox {
    SharedImage right{};   ///< +X.
    SharedImage left{};    ///< -X.
    SharedImage top{};     ///< Its bottom edge meets the front.
    SharedImage bottom{};  ///< Its top edge meets the front.
    SharedImage front{};   ///< -Z, where a camera looks unless it is turned.
    SharedImage back{};    ///< +Z.
    SkyBoxPart coverage = SkyBoxPart::whole;

    SharedImage clouds{};             ///< Its alpha lets the faces through. It should tile.
    float clouds_height = 0.2F;       ///< Of their plane, where the top face is at 1.
    float clouds_size = 4;            ///< The plane's width, which the image spans once; the box is 2 wide.
    Vec2 clouds_velocity{0.004F, 0};  ///< Widths of the image each second, along X and Z.

    void draw(Node& node, Frame& frame) const;
    static void describe(PropertyList<SkyBox>& list);
};

[[nodiscard]] std::shared_ptr<Driver> make_driver(const SkyBox& box, const Driver* previous);

}  // namespace dio
