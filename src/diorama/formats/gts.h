#pragma once

#include "diorama/formats/source.h"

/// Surfaces of the GNU Triangulated Surface library.
namespace dio {

[[nodiscard]] ModelData read_gts(const Source& source);

}  // namespace dio
