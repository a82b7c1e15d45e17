#pragma once

#include "diorama/formats/source.h"

/// Half-Life's compiled models.
namespace dio {

[[nodiscard]] ModelData read_mdl(const Source& source);

}  // namespace dio
