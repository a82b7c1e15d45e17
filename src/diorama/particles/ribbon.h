#pragma once

#include "diorama/particles/layer.h"
#include "diorama/render/lens.h"

namespace dio::particles {

/// A point without width ends one strip and begins the next. The lens must outlast the layer.
[[nodiscard]] Layer ribbon_layer(Emitter look, std::vector<RibbonPoint> points, const Lens& lens);

}  // namespace dio::particles
