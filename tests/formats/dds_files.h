#pragma once

#include "diorama/formats/binary.h"
#include "support/support.h"

namespace dio {

template <class T>
std::string raw_bytes(const std::vector<T>& values) {
    return std::string(bytes_of(std::span<const T>(values)));
}

/// The header of a square DDS image with the DX10 extension.
inline std::string dx10_header(std::uint32_t side, std::uint32_t dxgi_format, std::uint32_t levels = 1,
                               bool cube = false) {
    std::vector<std::uint32_t> words{0x20534444, 124, 0x21007, side, side, 0, 0, levels};
    words.resize(32);
    words[19] = 32;
    words[20] = 4;
    words.insert(words.end(), {dxgi_format, 3, cube ? 4U : 0U, 1, 0});
    return raw_bytes(words).replace(84, 4, "DX10");
}

inline constexpr std::uint32_t dxgi_rgba8 = 28;

/// The pixels of levels of one color each.
inline std::string plain_levels(std::size_t side, const std::vector<Color>& colors) {
    std::string bytes;
    for (const Color& color : colors) {
        bytes += raw_bytes(std::vector(side * side, to_rgba8(color)));
        side /= 2;
    }
    return bytes;
}

}  // namespace dio
