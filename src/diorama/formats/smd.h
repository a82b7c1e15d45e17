#pragma once

#include "diorama/formats/model_files.h"

/// Valve's text files of a skeleton, with a mesh, frames or both.
namespace dio {

[[nodiscard]] ModelData read_smd(const Source& source);
/// Each clip and texture becomes a file beside it.
[[nodiscard]] std::vector<OutputFile> write_smd(const ModelData& model, const std::filesystem::path& path);

}  // namespace dio
