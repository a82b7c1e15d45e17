#pragma once

#include "diorama/scene/node.h"

namespace dio {

/// The world's Y of the highest surface of a node, or of the visible nodes below it, at the world's X and Z.
/// With `below`, the highest that is no higher than that.
[[nodiscard]] std::optional<double> height_at(Node ground, double x, double z, double below = infinity);

}  // namespace dio
