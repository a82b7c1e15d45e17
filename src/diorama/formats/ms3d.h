#pragma once

#include "diorama/formats/source.h"

/// MilkShape 3D's models.
namespace dio {

[[nodiscard]] ModelData read_ms3d(const Source& source);

}  // namespace dio
