#pragma once

#include "diorama/formats/model_files.h"

/// Wavefront OBJ with its MTL files.
namespace dio {

[[nodiscard]] ModelData read_obj(const Source& source);
[[nodiscard]] std::vector<OutputFile> write_obj(const ModelData& model, const std::filesystem::path& path);

}  // namespace dio
