#pragma once

#include "diorama/formats/source.h"

namespace dio {

/// Whether a .cfg names a Cal3D skeleton or mesh.
[[nodiscard]] bool is_cal3d_cfg(const Source& source);

/// Reads a .cfg and all that it names; or one skeleton, mesh or animation, binary or XML.
/// An animation takes its bones' names from the skeleton beside it.
[[nodiscard]] ModelData read_cal3d(const Source& source);

}  // namespace dio
