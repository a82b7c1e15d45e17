#pragma once

#include "diorama/formats/source.h"

namespace dio {

/// Panda3D's .egg, or a compressed .egg.pz.
[[nodiscard]] ModelData read_egg(const Source& source);

}  // namespace dio
