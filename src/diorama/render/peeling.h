#pragma once

#include "diorama/render/surface_pass.h"

namespace dio {

/// Draws transparent batches in the right order at each pixel, however they cross: each round peels
/// off the nearest surface that is left, and the last round blends the rest as they are sorted.
/// The destination must have a depth buffer, and is set again afterward.
void draw_peeled(DeviceCache& cache, SurfacePass& surfaces, std::span<const Batch> batches,
                 const Destination& destination, int rounds);

}  // namespace dio
