#pragma once

#include "diorama/formats/height_source.h"
#include "diorama/formats/source.h"

namespace dio {

/// Surfer's grids, as text and in versions 6 and 7, and ArcInfo's text grids. Throws.
[[nodiscard]] SharedHeights read_grd(const Source& source);

}  // namespace dio
