#pragma once

#include <vector>

#include "diorama/core/math.h"

namespace dio::trace {

/// A flat piece of a surface: three corners for each triangle, in texels. Texel centers are whole numbers.
using Chart = std::vector<Vec2>;

/// Turns, stretches by less than a texel, and moves the charts, so that no texel is read by two and a further one
/// lies between them. Returns the size that holds them.
[[nodiscard]] Size pack_charts(std::vector<Chart>& charts);

}  // namespace dio::trace
