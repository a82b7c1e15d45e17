#pragma once

#include "diorama/formats/model_files.h"

/// Triangles for ATI's NormalMapper.
namespace dio {

[[nodiscard]] ModelData read_nmf(const Source& source);
[[nodiscard]] std::vector<OutputFile> write_nmf(const ModelData& model, const std::filesystem::path& path);

}  // namespace dio
