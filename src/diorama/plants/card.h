#pragma once

#include "diorama/plants/pieces.h"

namespace dio::plants {

/// Texels along each side of a view.
inline constexpr int card_texels = 128;

/// A square that turns to the viewer and shows the pieces as they look from there. The views are drawn on the CPU, and
/// so are the same on every device. A `crown` is lit as a ball of leaves, and all else by the normals that it had.
[[nodiscard]] Piece make_card(const Assembly& assembly, bool crown);

}  // namespace dio::plants
