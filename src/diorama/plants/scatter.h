#pragma once

#include "diorama/plants/habitat.h"

namespace dio {

inline constexpr double most_scattered_in_reach = 2e6;

/// Copies of nodes on the ground around the camera, in random sizes and headings. Far ones are impostors.
/// The copies are not nodes, and rays pass through them.
struct Scatter {
    /// Each copy shows one of these, as an Impostor shows its master. With none they are trees of three kinds.
    std::vector<Node> masters{};
    float density = 0.008F;   ///< Copies to the square meter, where they stand thickest.
    float patchiness = 0.6F;  ///< About the share of the ground that stays open, between groves; 0 to 1.
    float smallest = 0.75F;   ///< These two multiply the master's size.
    float largest = 1.45F;
    float lean = 0;               ///< 0 stands upright, and 1 square to the slope.
    float variety = 0.3F;         ///< How much the copies' colors differ; 0 to 1.
    float distance = 1200;        ///< Meters from the camera at which they shrink away.
    float impostor_distance = 0;  ///< As Impostor::distance.
    int seed = 0;
    Habitat habitat{};

    void draw(Node& node, Frame& frame) const;
    static void describe(PropertyList<Scatter>& list);
};

/// Throws if more than `most_scattered_in_reach` could stand within its distance.
[[nodiscard]] SharedFigure make_figure(const Scatter& scatter);

struct ScatteredCopy {
    Affine placement;    ///< In the world.
    std::size_t master;  ///< Its place among the masters.
};

template <>
class Calls<Scatter> : public Node {
public:
    using Node::Node;
    /// Those within a radius of a point of the world, as for collisions. The radius is cut to the node's `distance`.
    [[nodiscard]] std::vector<ScatteredCopy> copies_near(const DVec3& point, double radius) const;
};

}  // namespace dio
