#pragma once

#include "diorama/formats/source.h"

namespace dio {

/// A Quake 3 player or a Cal3D model, whichever the contents describe.
[[nodiscard]] ModelData read_cfg(const Source& source);

}  // namespace dio
