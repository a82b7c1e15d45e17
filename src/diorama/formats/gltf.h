#pragma once

#include "diorama/formats/model_files.h"

/// glTF 2.0, as text or binary. Both are written as one file that holds everything.
namespace dio {

[[nodiscard]] ModelData read_gltf(const Source& source);
[[nodiscard]] std::vector<OutputFile> write_gltf(const ModelData& model, const std::filesystem::path& path);
[[nodiscard]] std::vector<OutputFile> write_glb(const ModelData& model, const std::filesystem::path& path);

}  // namespace dio
