#pragma once

#include "diorama/particles/layer.h"

namespace dio::particles {

/// Sorts layers and their specks from far to near, and adds the pass that draws them.
void draw_layers(std::span<Layer> layers, Frame& frame);

}  // namespace dio::particles
