#pragma once

#include "diorama/formats/model_files.h"

namespace dio {

/// GLScene's meshes. Their materials are in a .glml file beside them.
[[nodiscard]] ModelData read_glsm(const Source& source);
[[nodiscard]] std::vector<OutputFile> write_glsm(const ModelData& model, const std::filesystem::path& path);

}  // namespace dio
