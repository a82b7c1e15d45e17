#pragma once

#include "diorama/scene/node.h"

namespace dio {

enum class MirrorShape : std::uint8_t { rectangle, disk };
constexpr auto enum_names(MirrorShape /*tag*/) { return std::to_array<std::string_view>({"rectangle", "disk"}); }

/// A flat mirror in the XY plane, with its front toward +Z. A pitch of -90 degrees makes it a floor.
/// While it is in view, the part of the scene that it shows is drawn once more.
struct Mirror {
    float width = 1;   ///< Meters along X; above zero.
    float height = 1;  ///< Meters along Y; above zero.
    MirrorShape shape = MirrorShape::rectangle;
    float reflectivity = 0.9F;   ///< The reflection's share, 0 to 1. The rest is the node's own material.
    Color tint = colors::white;  ///< Multiplies the reflection.
    Node reflected{};            ///< It shows only this node and what is below it. None for the whole scene.
    LayerMask seen_layers = 0;   ///< 0 for the camera's.
    float resolution = 1;        ///< Of the reflection, as a share of the picture's; 0.05 to 1.
    /// 1 to 4. It is plain in a picture that is already seen through this many mirrors, targets or probes.
    int bounces = 2;

    void draw(Node& node, Frame& frame) const;
    static void describe(PropertyList<Mirror>& list);
};

/// Throws if a field is out of range.
[[nodiscard]] Mesh make_mesh(const Mirror& mirror);

}  // namespace dio
