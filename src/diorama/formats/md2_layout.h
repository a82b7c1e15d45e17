#pragma once

#include <array>
#include <cstdint>

#include "diorama/core/math.h"

namespace dio::md2 {

inline constexpr std::string_view signature = "IDP2";
inline constexpr float frames_a_second = 10;

/// Follows the signature.
struct Header {
    std::int32_t version;
    std::int32_t skin_width, skin_height;
    std::int32_t frame_bytes;
    std::int32_t skins, vertices, uvs, triangles, commands, frames;
    std::int32_t skins_at, uvs_at, triangles_at, frames_at, commands_at, end;
};

using SkinName = std::array<char, 64>;
using Texel = std::array<std::int16_t, 2>;

/// Clockwise.
struct Face {
    std::array<std::uint16_t, 3> vertices;
    std::array<std::uint16_t, 3> uvs;
};

/// Its vertices follow it.
struct Frame {
    Vec3 scale;
    Vec3 offset;
    std::array<char, 16> name;
};

struct Vertex {
    std::array<std::uint8_t, 3> steps;
    std::uint8_t normal;
};

/// The directions that a vertex's normal numbers.
[[nodiscard]] const std::array<Vec3, 162>& normal_table();

}  // namespace dio::md2
