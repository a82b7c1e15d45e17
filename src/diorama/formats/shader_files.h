#pragma once

#include "diorama/asset/shader.h"
#include "diorama/core/result.h"

namespace dio {

/// Reads a file of GLSL, and those that its `#include "name"` lines ask for. A .vert, .geom or .frag file is that
/// stage, and brings the other two of its name if they are there; a .comp file is a kernel.
/// If the shader then does not compile, `fallback` is drawn with.
[[nodiscard]] Result<SharedShader> load_shader(const std::filesystem::path& file, SharedShader fallback = {});

}  // namespace dio
