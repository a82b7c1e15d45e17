#pragma once

#include "diorama/scene/node.h"

namespace dio {

/// Shows another node, and far away a lit sprite of it, from the nearest of 24 directions.
struct Impostor {
    /// Its meshes and trees, and those below it, with its rotation and scale. It may be hidden.
    Node master{};
    /// Meters beyond which only the sprite shows. With 0, that is where it has a texel for each pixel.
    float distance = 0;

    bool operator==(const Impostor&) const = default;
    void settle(Node& node) const;
    static void describe(PropertyList<Impostor>& list);
};

[[nodiscard]] SharedFigure make_figure(const Impostor& impostor);

}  // namespace dio
