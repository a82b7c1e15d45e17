#pragma once

#include "diorama/terrain/tile.h"

namespace dio::land {

/// A tile's surface in right triangles, each split in two until it is close enough to the heights. It has all the
/// corners of its parent's, and so can take on exactly the parent's shape.
struct Triangulation {
    std::vector<bool> corners;          ///< For each sample, whether a triangle has it.
    std::vector<float> coarse;          ///< For each sample, the height of the parent's surface.
    std::vector<glm::ivec2> triangles;  ///< Three samples each, counter-clockwise from above.
};

/// The window counts from the tile's first sample. The size of a cell and the tolerance are in units of height.
[[nodiscard]] Triangulation triangulate_tile(const SampleWindow& window, const TileOrder& order, const Vec2& cell,
                                             float tolerance);

}  // namespace dio::land
