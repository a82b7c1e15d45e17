#pragma once

#include "diorama/formats/binary_reader.h"

namespace dio::ghoul2 {

/// Reads the signature and version of a .glm or .gla. Throws if either is wrong.
[[nodiscard]] BinaryReader open_file(const Source& source, std::string_view signature);

/// Adds the bones of a .gla below `top`, in their bind pose, and its clips. Returns the node of each bone.
std::vector<std::uint32_t> add_skeleton(const Source& source, std::uint32_t top, ModelData& model);

}  // namespace dio::ghoul2
