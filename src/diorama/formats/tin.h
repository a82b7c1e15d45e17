#pragma once

#include "diorama/formats/source.h"

/// Triangulated irregular networks: terrain, with Z up.
namespace dio {

[[nodiscard]] ModelData read_tin(const Source& source);

}  // namespace dio
