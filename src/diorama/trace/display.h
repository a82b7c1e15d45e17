#pragma once

#include "diorama/render/settings.h"

// What display.glsl and fog.glsl do for the rasterizer.
namespace dio::trace {

/// Linear, from 0 to 1.
[[nodiscard]] Vec3 tone_mapped(Vec3 light, ToneMap map);
/// From 0 to 1, at this many meters.
[[nodiscard]] float fog_amount(const Fog& fog, float gap);

}  // namespace dio::trace
