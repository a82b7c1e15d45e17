#pragma once

#include "diorama/formats/height_files.h"

namespace dio {

/// Samples in rows from the north, with no header. Throws.
[[nodiscard]] SharedHeights open_raw_heights(const std::filesystem::path& file, RawLayout raw);

}  // namespace dio
