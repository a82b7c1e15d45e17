#pragma once

#include "diorama/formats/source.h"

/// 3D Studio's scenes.
namespace dio {

[[nodiscard]] ModelData read_3ds(const Source& source);

}  // namespace dio
