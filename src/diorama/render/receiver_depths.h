#pragma once

#include "diorama/render/lens.h"

namespace dio {

struct DepthRange {
    double near_depth = infinity;
    double far_depth = -infinity;

    void add(double depth) {
        near_depth = std::min(near_depth, depth);
        far_depth = std::max(far_depth, depth);
    }
};

/// Widens `found` to the depths at which a placed box lies in a lens's view. Those of a floor's bounding sphere would
/// be those of the whole floor.
void add_seen_depths(const Lens& lens, const Aabb& box, const Affine& placement, DepthRange& found);

}  // namespace dio
