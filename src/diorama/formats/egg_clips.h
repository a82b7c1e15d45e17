#pragma once

#include "diorama/formats/egg_syntax.h"

namespace dio::egg {

/// Adds a clip for each `<Bundle>`. A joint that is not among the named ones becomes a node under `top`.
void read_clips(const Document& document, std::uint32_t top, std::map<std::string_view, std::uint32_t> joints,
                ModelData& model);

}  // namespace dio::egg
