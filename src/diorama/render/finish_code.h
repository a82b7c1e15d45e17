#pragma once

#include <string>

#include "diorama/render/program.h"

/// The C++ side of shaders/finishes.glsl.
namespace dio {

inline constexpr std::size_t finish_texture_count = 12;
[[nodiscard]] std::span<const TextureSlot, finish_texture_count> finish_textures();

/// What a program needs to know of a material's finishes. All zero for a plain one.
struct FinishCode {
    std::uint16_t parts = 0;
    std::uint16_t textures = 0;  ///< A bit for each of finish_textures() that is there.
    std::uint16_t decoded = 0;   ///< And for each that the shader must make linear.
    std::uint16_t spare = 0;

    [[nodiscard]] bool needs_tangents() const;
};

struct FinishUniforms {
    std::array<Vec4, 8> words;
    std::array<Vec4, 2 * finish_texture_count> uv_rows;
};

[[nodiscard]] std::uint16_t finish_parts(const Material& material);
[[nodiscard]] std::string finish_macros(const FinishCode& code);
/// All but the UV rows.
[[nodiscard]] FinishUniforms finish_uniforms(const Material& material);

}  // namespace dio
