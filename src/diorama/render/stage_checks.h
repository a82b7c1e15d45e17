#pragma once

#include "diorama/asset/shader.h"
#include "diorama/gfx/types.h"

/// The mistakes in a material's whole stages that a driver would let pass, and draw black or nothing for.
namespace dio {

/// Throws, naming an input that nothing feeds, or a version that the driver cannot have.
void check_stages(const ShaderAsset& shader, std::span<const gfx::Binding> attributes, const gfx::Capabilities& driver);

/// The text of a vertex stage whose inputs are then bound by their names, whatever locations it gave them.
[[nodiscard]] std::string without_input_locations(const std::string& vertex_stage);

}  // namespace dio
