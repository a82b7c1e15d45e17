#pragma once

#include "diorama/formats/game_files.h"
#include "diorama/formats/game_meshes.h"

/// GLScene's lists of named ranges of frames.
namespace dio {

/// Throws "name:line: cause". Ranges for a skeleton are left out.
[[nodiscard]] std::vector<FrameRange> read_aaf(const Source& source);
/// Those of the list with a model's stem that lies beside it; none if there is no such list.
[[nodiscard]] std::vector<FrameRange> ranges_beside(const Source& source, const Siblings& siblings, ModelData& model);

}  // namespace dio
