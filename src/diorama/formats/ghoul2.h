#pragma once

#include "diorama/formats/source.h"

/// The meshes and skeletons of Raven's Ghoul2.
namespace dio {

[[nodiscard]] ModelData read_glm(const Source& source);
[[nodiscard]] ModelData read_gla(const Source& source);

}  // namespace dio
