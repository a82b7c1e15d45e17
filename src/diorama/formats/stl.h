#pragma once

#include "diorama/formats/model_files.h"

/// STL, text or binary. It is written as binary unless that would cost precision.
namespace dio {

[[nodiscard]] ModelData read_stl(const Source& source);
[[nodiscard]] std::vector<OutputFile> write_stl(const ModelData& model, const std::filesystem::path& path);

}  // namespace dio
