#pragma once

#include "diorama/asset/clip.h"

namespace dio::fox {

/// `face_node` has the morph targets.
[[nodiscard]] std::vector<Clip> clips(std::uint32_t face_node);

}  // namespace dio::fox
