#pragma once

#include "diorama/formats/model_files.h"

/// Quake 2's models.
namespace dio {

[[nodiscard]] ModelData read_md2(const Source& source);
/// Samples each clip into frames, and puts the skin beside the file.
[[nodiscard]] std::vector<OutputFile> write_md2(const ModelData& model, const std::filesystem::path& path);

}  // namespace dio
