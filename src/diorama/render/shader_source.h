#pragma once

#include "diorama/asset/mesh.h"
#include "diorama/asset/shader.h"
#include "diorama/gfx/types.h"
#include "diorama/render/variant.h"

namespace dio {

/// The text of a program's stages: macros, the engine's code and that of `custom`, which may be null.
/// Throws if that lacks a function or stage that the program needs.
[[nodiscard]] gfx::ProgramOptions assemble_program(const Variant& variant, const ShaderAsset* custom,
                                                   std::span<const VertexAttribute> attributes);

/// The text of a stage that has a main().
[[nodiscard]] std::string whole_stage_text(const ShaderAsset::Stage& stage);

/// GLSL that defines fog_amount(), for programs outside the library.
[[nodiscard]] std::string_view fog_shader_source();
/// The same with the block DioFrame, which is bound during passes, and to_display(). TONE_MAP must be defined.
[[nodiscard]] std::string frame_shader_source();

}  // namespace dio
