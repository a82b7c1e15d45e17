#pragma once

#include "diorama/formats/source.h"

/// Half-Life's compiled models. Quake 1's and 3D GameStudio's, which share the extension, go to the importer.
namespace dio {

[[nodiscard]] ModelData read_mdl(const Source& source);

}  // namespace dio
