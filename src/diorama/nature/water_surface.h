#pragma once

#include "diorama/nature/ripples.h"

namespace dio::nature {

/// Meters that the ripples' grid covers.
[[nodiscard]] inline Vec2 ripple_extent(const Water& water) { return water.size.value_or(Vec2(16)); }

/// Adds the surface to a frame, with the pictures that it needs.
void draw_water(const Water& water, Ripples& ripples, Node node, Frame& frame);

}  // namespace dio::nature
