#pragma once

#include "diorama/asset/material.h"
#include "diorama/core/result.h"

namespace dio {

/// Reads a file of GLSL. If that then does not compile, `fallback` is drawn with.
[[nodiscard]] Result<SharedShader> load_shader(const std::filesystem::path& file, SharedShader fallback = {});

}  // namespace dio
