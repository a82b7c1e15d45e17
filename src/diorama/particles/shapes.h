#pragma once

#include "diorama/particles/emitter.h"

namespace dio::particles {

/// The built-in looks, in four rows of four. Red is their shade, and green the share of the center's color.
[[nodiscard]] const SharedImage& shape_sheet();
/// The first of a look's cells there, and how many it has.
[[nodiscard]] Vec2 cells_of(const Emitter& look);

}  // namespace dio::particles
