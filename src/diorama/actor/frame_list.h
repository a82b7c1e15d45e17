#pragma once

#include "diorama/formats/source.h"

namespace dio {

inline constexpr std::string_view frame_list_extension = ".aaf";

/// The clips that an AAF file cuts out of a model's frames, which are those of all its clips in a row.
/// Throws "name:line: cause".
[[nodiscard]] std::vector<Clip> read_frame_list(const Source& source, const ModelData& model);

}  // namespace dio
