#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/formats/image_decoding.h"

namespace dio {
namespace pcx {
namespace {

constexpr std::size_t header_bytes = 128;
constexpr std::size_t palette_bytes = 768;

/// A run may go on into the next row.
std::string unpack_runs(std::string_view bytes, std::size_t size) {
    if (bytes[2] == 0) return std::string(checked_piece(bytes, header_bytes, size));
    std::string values;
    for (std::size_t at = header_bytes; values.size() < size;) {
        const auto code = checked_value<std::uint8_t>(bytes, at++);
        if (code >= 0xC0) {
            values.append(code - 0xC0U, checked_value<char>(bytes, at++));
        } else {
            values += static_cast<char>(code);
        }
    }
    return values;
}

std::array<Rgba8, 256> palette_of(std::string_view bytes, unsigned depth) {
    const bool at_end =
        depth == 8 && bytes.size() > header_bytes + palette_bytes && bytes[bytes.size() - palette_bytes - 1] == 12;
    const unsigned char* stored = unsigned_bytes(bytes) + (at_end ? bytes.size() - palette_bytes : 16);
    std::array<Rgba8, 256> palette{};
    for (std::size_t at = 0; at < (std::size_t{1} << depth); ++at) {
        const auto gray = static_cast<std::uint8_t>(depth == 1 ? 255 * at : at);
        palette[at] = at_end || (depth > 1 && depth < 8) ? Rgba8{stored[3 * at], stored[3 * at + 1], stored[3 * at + 2]}
                                                         : Rgba8{gray, gray, gray};
    }
    return palette;
}

}  // namespace
}  // namespace pcx

bool is_pcx(std::string_view bytes) {
    return bytes.size() >= pcx::header_bytes && bytes[0] == 10 && bytes[1] >= 0 && bytes[1] <= 5 &&
           (bytes[2] == 0 || bytes[2] == 1) && bytes[1] != 1 && bytes[65] != 0 &&
           (bytes[3] == 1 || bytes[3] == 2 || bytes[3] == 4 || bytes[3] == 8);
}

Image decode_pcx(std::string_view bytes) {
    const auto [left, top, right, bottom] = read_value<std::array<std::uint16_t, 4>>(bytes, 4);
    const Size size = checked_size(right - left + 1, bottom - top + 1, bytes);
    const unsigned bits = read_value<std::uint8_t>(bytes, 3);
    const unsigned planes = read_value<std::uint8_t>(bytes, 65);
    const std::size_t stride = read_value<std::uint16_t>(bytes, 66);
    const bool direct = bits == 8 && (planes == 3 || planes == 4);
    if ((!direct && bits * planes > 4 && planes > 1) || 8 * stride < bits * static_cast<std::size_t>(size.width))
        fail("a PCX of {} planes, {} bits and {} bytes a row is damaged or of no known kind", planes, bits, stride);
    const std::string values = pcx::unpack_runs(bytes, stride * planes * static_cast<std::size_t>(size.height));
    const auto palette = pcx::palette_of(bytes, direct ? 1 : bits * planes);
    Image image(size);
    const unsigned char* row = unsigned_bytes(values);
    for (int y = 0; y < size.height; ++y, row += stride * planes) {
        for (std::size_t x = 0; Rgba8 & pixel : row_of(image, y)) {
            unsigned index = 0;
            for (unsigned plane = 0; !direct && plane < planes; ++plane)
                index |= ((row[plane * stride + x * bits / 8] >> (8 - bits - x * bits % 8)) & ((1U << bits) - 1))
                         << (plane * bits);
            pixel = direct ? Rgba8{row[x], row[stride + x], row[2 * stride + x]} : palette[index];
            if (direct && planes == 4) pixel.a = row[3 * stride + x];
            ++x;
        }
    }
    return image;
}

}  // namespace dio
