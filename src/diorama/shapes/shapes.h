#pragma once

#include "diorama/shapes/cube.h"
#include "diorama/shapes/plane.h"
#include "diorama/shapes/sphere.h"

namespace dio {

/// Linking the module calls it.
void register_shapes();  // NOLINT(readability-redundant-declaration)

}  // namespace dio
