#pragma once

#include "diorama/asset/material.h"

namespace dio::plants {

/// The material, with a shader's functions after those of its own.
[[nodiscard]] Material with_shader(Material material, const SharedShader& shader);

/// Takes light softly, as a mass of leaves does, and on both sides by the normals of its front.
[[nodiscard]] Material foliage(const Color& color);
[[nodiscard]] Material generated_leaves(const Color& color);
[[nodiscard]] Material generated_bark();

/// Shows only the pixels that a copy's number, from dissolved(), asks for.
[[nodiscard]] Material dissolving(Material material);
/// Each pixel has a fixed share from 0 to 1. Those between these two show, so ranges that meet leave no gap.
[[nodiscard]] inline std::uint32_t dissolved(float from, float to) {
    return static_cast<std::uint32_t>(std::lround(from * 64) + 256 * std::lround(to * 64));
}

}  // namespace dio::plants
