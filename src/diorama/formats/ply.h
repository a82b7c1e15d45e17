#pragma once

#include "diorama/formats/model_files.h"

/// Stanford PLY: text or binary, meshes, edges or point clouds. It is written as binary.
namespace dio {

[[nodiscard]] ModelData read_ply(const Source& source);
[[nodiscard]] std::vector<OutputFile> write_ply(const ModelData& model, const std::filesystem::path& path);

}  // namespace dio
