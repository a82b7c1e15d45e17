#pragma once

#include "diorama/trace/charts.h"
#include "diorama/trace/traced_scene.h"

namespace dio::trace {

/// The baked light of one body.
struct Sheet {
    const Body* body;
    const Unwrapping* unwrapping;
    HdrImage light;
};

/// Makes the filtered light agree on both sides of each cut through a smooth surface, and where one surface goes on
/// in another, as a wall of several blocks does.
void stitch_seams(const TracedScene& scene, std::span<Sheet> sheets);

}  // namespace dio::trace
