#pragma once

#include "diorama/scene/node.h"

namespace dio {

/// Where a Grass or Scatter grows. It never does under a visible Water.
struct Habitat {
    /// A Terrain; by default the scene's first. With none at all, the ground is level with the node.
    Node ground{};
    /// Meters along the node's X and Z, around it. By default it is all the terrain, or a small plot if there is none.
    std::optional<Vec2> size{};
    float clearing = 0;             ///< Meters around the node that stay empty.
    float steepest = 35;            ///< Degrees of slope.
    bool grassy = true;             ///< Keeps off the terrain's sand, rock and snow.
    std::optional<float> lowest{};  ///< These two are the world's Y.
    std::optional<float> highest{};

    static void describe(PropertyList<Habitat>& list);
};

}  // namespace dio
