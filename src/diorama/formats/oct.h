#pragma once

#include "diorama/formats/source.h"

/// Levels that FSRad has lit.
namespace dio {

[[nodiscard]] ModelData read_oct(const Source& source);

}  // namespace dio
