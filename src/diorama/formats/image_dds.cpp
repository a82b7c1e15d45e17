// DirectDraw Surfaces. The blocks are unpacked here, since libsquish would load OpenMP into every program.
#include <algorithm>
#include <glm/gtc/packing.hpp>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/image_bptc.h"
#include "diorama/formats/image_decoding.h"

namespace dio {
namespace {

enum class DdsPacking : std::uint8_t { masks, halves, floats, bc1, bc2, bc3, bc4, bc5, bc7, bc6h, bc6h_signed };

struct DdsFormat {
    DdsPacking packing;
    std::size_t bytes;  ///< Of a pixel, or of a block of 4x4.
    std::array<std::uint32_t, 4> masks{};

    [[nodiscard]] bool in_blocks() const { return packing >= DdsPacking::bc1; }
    [[nodiscard]] bool has_floats() const {
        return packing == DdsPacking::halves || packing == DdsPacking::floats || packing >= DdsPacking::bc6h;
    }
    [[nodiscard]] std::size_t bytes_in(int width, int height) const {
        const auto count = [&](int side) { return static_cast<std::size_t>(in_blocks() ? (side + 3) / 4 : side); };
        return count(width) * count(height) * bytes;
    }
};

DdsFormat dxgi_format(std::uint32_t number) {
    using enum DdsPacking;
    const auto among = [&](std::uint32_t first, std::uint32_t last) { return number >= first && number <= last; };
    if (number == 2 || number == 6 || number == 41) return {floats, number == 2 ? 16U : number == 6 ? 12U : 4U};
    if (number == 10 || number == 54) return {halves, number == 10 ? 8U : 2U};
    if (number == 24) return {masks, 4, {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}};
    if (among(27, 29)) return {masks, 4, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}};
    if (number == 49) return {masks, 2, {0xFF, 0xFF00, 0, 0}};
    if (number == 56) return {masks, 2, {0xFFFF, 0xFFFF, 0xFFFF, 0}};
    if (number == 61) return {masks, 1, {0xFF, 0xFF, 0xFF, 0}};
    if (among(70, 72)) return {bc1, 8};
    if (among(73, 75)) return {bc2, 16};
    if (among(76, 78)) return {bc3, 16};
    if (among(79, 80)) return {bc4, 8};
    if (among(82, 83)) return {bc5, 16};
    if (number == 85) return {masks, 2, {0xF800, 0x7E0, 0x1F, 0}};
    if (among(87, 88) || among(90, 93))
        return {masks, 4, {0xFF0000, 0xFF00, 0xFF, number == 88 || number >= 92 ? 0 : 0xFF000000}};
    if (among(94, 96)) return {number == 96 ? bc6h_signed : bc6h, 16};
    if (among(97, 99)) return {bc7, 16};
    fail("DDS images in DXGI format {} are not supported", number);
}

DdsFormat dds_format(std::string_view bytes) {
    const auto flags = read_value<std::uint32_t>(bytes, 80);
    if ((flags & 4U) != 0) {
        const std::string_view code = bytes.substr(84, 4);
        if (code == "DX10") return dxgi_format(checked_value<std::uint32_t>(bytes, 128));
        // Direct3D 9 numbers its formats of floats 111, 113, 114 and 116, which read as letters.
        constexpr auto codes = std::to_array<std::pair<std::string_view, std::uint32_t>>({{"DXT1", 71},
                                                                                          {"DXT2", 74},
                                                                                          {"DXT3", 74},
                                                                                          {"DXT4", 77},
                                                                                          {"DXT5", 77},
                                                                                          {"ATI1", 80},
                                                                                          {"BC4U", 80},
                                                                                          {"ATI2", 83},
                                                                                          {"BC5U", 83},
                                                                                          {"o", 54},
                                                                                          {"q", 10},
                                                                                          {"r", 41},
                                                                                          {"t", 2}});
        for (const auto& [name, number] : codes) {
            if (name == code.substr(0, code.find('\0'))) return dxgi_format(number);
        }
        fail("DDS images in the format {} are not supported", in_quotes(code));
    }
    const auto depth = read_value<std::uint32_t>(bytes, 88);
    auto masks = read_value<std::array<std::uint32_t, 4>>(bytes, 92);
    const bool is_gray = (flags & 0x20000U) != 0;
    if ((!is_gray && (flags & 0x42U) == 0) || depth == 0 || depth > 32 || depth % 8 != 0)
        fail("DDS images of {} bits with the format flags {:#x} are not supported", depth, flags);
    if (is_gray) masks[1] = masks[2] = masks[0] = masks[0] == 0 ? 0xFF : masks[0];
    if ((flags & 3U) == 0) masks[3] = 0;
    return {DdsPacking::masks, depth / 8, masks};
}

using DdsBlock = std::array<Rgba8, 16>;

/// Only DXT1 has a second mode, with three colors and a hole.
void unpack_block_colors(std::string_view bytes, bool has_holes, DdsBlock& block) {
    const auto ends = read_value<std::array<std::uint16_t, 2>>(bytes, 0);
    const auto blend = [&](unsigned first, unsigned second) {
        const auto channel = [&](unsigned shift, unsigned bits) {
            const auto wide = [&](unsigned color) {
                const unsigned level = (color >> shift) & ((1U << bits) - 1);
                return level << (8 - bits) | level >> (2 * bits - 8);
            };
            return static_cast<std::uint8_t>((first * wide(ends[0]) + second * wide(ends[1]) + 3) / 6);
        };
        return Rgba8{channel(11, 5), channel(5, 6), channel(0, 5)};
    };
    const bool three = has_holes && ends[0] <= ends[1];
    const std::array colors{blend(6, 0), blend(0, 6), three ? blend(3, 3) : blend(4, 2),
                            three ? Rgba8{0, 0, 0, 0} : blend(2, 4)};
    const auto picks = read_value<std::uint32_t>(bytes, 4);
    for (std::size_t at = 0; at < 16; ++at) block[at] = colors[(picks >> (2 * at)) & 3U];
}

void unpack_block_channel(std::string_view bytes, std::uint8_t Rgba8::* channel, DdsBlock& block) {
    const auto bits = read_value<std::uint64_t>(bytes, 0);
    std::array<std::uint64_t, 8> levels{bits & 255U, (bits >> 8U) & 255U, 0, 0, 0, 0, 0, 255};
    const std::size_t steps = levels[0] > levels[1] ? 7 : 5;
    for (std::size_t at = 1; at < steps; ++at)
        levels[at + 1] = ((steps - at) * levels[0] + at * levels[1] + steps / 2) / steps;
    for (std::size_t at = 0; at < 16; ++at)
        block[at].*channel = static_cast<std::uint8_t>(levels[(bits >> (16 + 3 * at)) & 7U]);
}

DdsBlock unpack_block(std::string_view bytes, DdsPacking packing) {
    if (packing == DdsPacking::bc7) return unpack_bc7(bytes);
    DdsBlock block{};
    if (packing <= DdsPacking::bc3) {
        unpack_block_colors(bytes.substr(bytes.size() - 8), packing == DdsPacking::bc1, block);
    } else {
        unpack_block_channel(bytes, &Rgba8::r, block);
    }
    if (packing == DdsPacking::bc2) {
        const auto bits = read_value<std::uint64_t>(bytes, 0);
        for (std::size_t at = 0; at < 16; ++at)
            block[at].a = static_cast<std::uint8_t>(17 * ((bits >> (4 * at)) & 15U));
    } else if (packing == DdsPacking::bc3) {
        unpack_block_channel(bytes, &Rgba8::a, block);
    } else if (packing == DdsPacking::bc4) {
        for (Rgba8& pixel : block) pixel.g = pixel.b = pixel.r;
    } else if (packing == DdsPacking::bc5) {
        // Two channels are the X and Y of a normal.
        unpack_block_channel(bytes.substr(8), &Rgba8::g, block);
        for (Rgba8& pixel : block) {
            const Vec2 lean = Vec2(pixel.r, pixel.g) / 127.5F - 1.0F;
            pixel.b = static_cast<std::uint8_t>(128 + 127 * std::sqrt(std::max(0.0F, 1 - dot(lean, lean))));
        }
    }
    return block;
}

template <class Pixel, class Unpack>
void unpack_blocks(std::string_view bytes, const DdsFormat& format, Size size, std::span<Pixel> pixels,
                   const Unpack& unpack) {
    for (int y = 0; y < size.height; y += 4) {
        for (int x = 0; x < size.width; x += 4) {
            const std::array<Pixel, 16> block = unpack(bytes.substr(0, format.bytes));
            bytes.remove_prefix(format.bytes);
            for (int row = 0; row < std::min(4, size.height - y); ++row) {
                std::copy_n(block.begin() + 4 * row, std::min(4, size.width - x),
                            pixels.begin() + (y + row) * size.width + x);
            }
        }
    }
}

void unpack_floats(std::string_view bytes, const DdsFormat& format, std::span<Vec4> pixels) {
    const std::size_t width = format.packing == DdsPacking::halves ? 2 : 4;
    for (Vec4& pixel : pixels) {
        pixel = Vec4(1);
        for (std::size_t at = 0; at < format.bytes; at += width) {
            pixel[static_cast<int>(at / width)] =
                width == 2 ? glm::unpackHalf1x16(read_value<std::uint16_t>(bytes, at)) : read_value<float>(bytes, at);
        }
        if (format.bytes == width) pixel.g = pixel.b = pixel.r;
        bytes.remove_prefix(format.bytes);
    }
}

void unpack_layer(std::string_view bytes, const DdsFormat& format, Size size, std::span<Rgba8> pixels) {
    if (format.in_blocks()) {
        unpack_blocks(bytes, format, size, pixels,
                      [&](std::string_view block) { return unpack_block(block, format.packing); });
    } else {
        MaskedPixels(format.masks, format.bytes).unpack(bytes, pixels);
    }
}

void unpack_layer(std::string_view bytes, const DdsFormat& format, Size size, std::span<Vec4> pixels) {
    if (format.in_blocks()) {
        unpack_blocks(bytes, format, size, pixels, [&](std::string_view block) {
            return unpack_bc6h(block, format.packing == DdsPacking::bc6h_signed);
        });
    } else {
        unpack_floats(bytes, format, pixels);
    }
}

/// One level of all the layers, which lie `stride` bytes apart.
template <class Pixel>
Raster<Pixel> unpack_column(std::string_view bytes, const DdsFormat& format, Size size, int layers,
                            std::size_t stride) {
    Raster<Pixel> column({size.width, size.height * layers});
    const std::size_t count = column.pixels().size() / static_cast<std::size_t>(layers);
    for (std::size_t at = 0; std::cmp_less(at, layers); ++at)
        unpack_layer(bytes.substr(at * stride), format, size, column.pixels().subspan(at * count, count));
    return column;
}

}  // namespace

DecodedImage decode_dds(std::string_view bytes) {
    const auto header = checked_value<std::array<std::uint32_t, 32>>(bytes, 0);
    const Size size = allowed_size(header[4], header[3]);
    const DdsFormat format = dds_format(bytes);
    const bool extended = bytes.substr(84, 4) == "DX10";
    const auto extension =
        extended ? checked_value<std::array<std::uint32_t, 5>>(bytes, 128) : std::array<std::uint32_t, 5>{};
    const std::size_t start = extended ? 148 : 128;

    const bool is_volume = (header[28] & 0x200000U) != 0 || extension[1] == 4;
    const bool is_cube = (header[28] & 0x200U) != 0 || (extension[2] & 4U) != 0;
    if (is_cube && !extended && (header[28] & 0xFC00U) != 0xFC00U) fail("the DDS cube lacks some of its faces");
    const std::int64_t layers =
        is_volume ? std::max(header[6], 1U) : (is_cube ? 6 : 1) * std::int64_t{std::max(extension[3], 1U)};
    static_cast<void>(allowed_size(size.width, size.height * layers));

    // Each face has its mipmaps right after it, while a volume has them after all its slices.
    std::vector<std::pair<Size, std::size_t>> levels;
    std::size_t stride = 0;
    for (std::uint32_t level = 0; level < (is_volume ? 1 : std::clamp(header[7], 1U, 16U)); ++level) {
        const Size sides{std::max(size.width >> level, 1), std::max(size.height >> level, 1)};
        levels.emplace_back(sides, start + stride);
        stride += format.bytes_in(sides.width, sides.height);
    }
    const std::size_t to_last = static_cast<std::size_t>(layers - 1) * stride;
    static_cast<void>(checked_piece(bytes, start + to_last, format.bytes_in(size.width, size.height)));

    DecodedImage result{.layers = static_cast<int>(layers)};
    if (format.has_floats()) {
        result.floats = unpack_column<Vec4>(bytes.substr(start), format, size, result.layers, stride);
        return result;
    }
    for (const auto& [sides, offset] : levels) {
        // Some writers count mipmaps that they leave out.
        if (offset + to_last + format.bytes_in(sides.width, sides.height) > bytes.size()) break;
        (offset == start ? result.image : result.mipmaps.emplace_back()) =
            unpack_column<Rgba8>(bytes.substr(offset), format, sides, result.layers, stride);
    }
    return result;
}

}  // namespace dio
