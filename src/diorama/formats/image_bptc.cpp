#include "diorama/formats/image_bptc.h"

#include <algorithm>
#include <glm/gtc/packing.hpp>

#include "diorama/formats/binary.h"

namespace dio {
namespace bptc {
namespace {

/// For each partition: which subset each pixel is in, and the pixels of the later subsets whose index is a bit short.
constexpr std::array<std::uint16_t, 64> two_subsets{
    0xCCCC, 0x8888, 0xEEEE, 0xECC8, 0xC880, 0xFEEC, 0xFEC8, 0xEC80, 0xC800, 0xFFEC, 0xFE80, 0xE800, 0xFFE8,
    0xFF00, 0xFFF0, 0xF000, 0xF710, 0x008E, 0x7100, 0x08CE, 0x008C, 0x7310, 0x3100, 0x8CCE, 0x088C, 0x3110,
    0x6666, 0x366C, 0x17E8, 0x0FF0, 0x718E, 0x399C, 0xAAAA, 0xF0F0, 0x5A5A, 0x33CC, 0x3C3C, 0x55AA, 0x9696,
    0xA55A, 0x73CE, 0x13C8, 0x324C, 0x3BDC, 0x6996, 0xC33C, 0x9966, 0x0660, 0x0272, 0x04E4, 0x4E40, 0x2720,
    0xC936, 0x936C, 0x39C6, 0x639C, 0x9336, 0x9CC6, 0x817E, 0xE718, 0xCCF0, 0x0FCC, 0x7744, 0xEE22};
constexpr std::array<std::uint32_t, 64> three_subsets{
    0xAA685050, 0x6A5A5040, 0x5A5A4200, 0x5450A0A8, 0xA5A50000, 0xA0A05050, 0x5555A0A0, 0x5A5A5050,
    0xAA550000, 0xAA555500, 0xAAAA5500, 0x90909090, 0x94949494, 0xA4A4A4A4, 0xA9A59450, 0x2A0A4250,
    0xA5945040, 0x0A425054, 0xA5A5A500, 0x55A0A0A0, 0xA8A85454, 0x6A6A4040, 0xA4A45000, 0x1A1A0500,
    0x0050A4A4, 0xAAA59090, 0x14696914, 0x69691400, 0xA08585A0, 0xAA821414, 0x50A4A450, 0x6A5A0200,
    0xA9A58000, 0x5090A0A8, 0xA8A09050, 0x24242424, 0x00AA5500, 0x24924924, 0x24499224, 0x50A50A50,
    0x500AA550, 0xAAAA4444, 0x66660000, 0xA5A0A5A0, 0x50A050A0, 0x69286928, 0x44AAAA44, 0x66666600,
    0xAA444444, 0x54A854A8, 0x95809580, 0x96969600, 0xA85454A8, 0x80959580, 0xAA141414, 0x96960000,
    0xAAAA1414, 0xA05050A0, 0xA0A5A5A0, 0x96000000, 0x40804080, 0xA9A8A9A8, 0xAAAAAA44, 0x2A4A5254};
constexpr std::string_view anchors_of_two =
    "ffffffffffffffff"
    "f282288f28228822"
    "ff6828ff28222ff6"
    "6268ff22fffff22f";
constexpr std::string_view second_anchors =
    "33ff83ff88666533"
    "338f336a588685ff"
    "8f356a8ff3f5ffff"
    "3f55585a5a8dfc33";
constexpr std::string_view third_anchors =
    "f883ff38fffffff8"
    "f8f3f8f83f6affa8"
    "f3faa89a6f8f3668"
    "f3ffffffffff3ff8";

constexpr int hex(char digit) { return digit <= '9' ? digit - '0' : digit - 'a' + 10; }

class Bits {
public:
    explicit Bits(std::string_view block) : words_(read_value<std::array<std::uint64_t, 2>>(block, 0)) {}

    /// The lowest come first.
    int take(int count) {
        if (count == 0) return 0;
        const auto value = static_cast<int>(words_[0] & ((1U << count) - 1));
        words_ = {words_[0] >> count | words_[1] << (64 - count), words_[1] >> count};
        return value;
    }

private:
    std::array<std::uint64_t, 2> words_;
};

struct Partition {
    int subsets;
    int number;

    [[nodiscard]] unsigned subset_of(int pixel) const {
        if (subsets == 1) return 0;
        return subsets == 2 ? two_subsets[number] >> pixel & 1U : three_subsets[number] >> (2 * pixel) & 3U;
    }
    [[nodiscard]] bool is_anchor(int pixel) const {
        return pixel == 0 || (subsets == 2 && pixel == hex(anchors_of_two[number])) ||
               (subsets == 3 && (pixel == hex(second_anchors[number]) || pixel == hex(third_anchors[number])));
    }
};

/// Each pixel's way from one end to the other, in 64ths.
std::array<int, 16> read_weights(Bits& bits, int width, const Partition& partition) {
    std::array<int, 16> weights{};
    const int steps = (1 << width) - 1;
    for (int pixel = 0; pixel < 16; ++pixel)
        weights[pixel] = (64 * bits.take(partition.is_anchor(pixel) ? width - 1 : width) + steps / 2) / steps;
    return weights;
}

int between(int from, int to, int weight) { return (from * (64 - weight) + to * weight + 32) >> 6; }

/// All but the first are numbers of bits.
struct ByteMode {
    int subsets;
    int partition;
    int rotation;
    int selector;
    int color;
    int alpha;
    int lowest;  ///< In all: one for each end, or for each pair of them.
    int index;
    int second_index;
};
constexpr std::array<ByteMode, 8> byte_modes{{{3, 4, 0, 0, 4, 0, 6, 3, 0},
                                              {2, 6, 0, 0, 6, 0, 2, 3, 0},
                                              {3, 6, 0, 0, 5, 0, 0, 2, 0},
                                              {2, 6, 0, 0, 7, 0, 4, 2, 0},
                                              {1, 0, 2, 1, 5, 6, 0, 2, 3},
                                              {1, 0, 2, 0, 7, 8, 0, 2, 2},
                                              {1, 0, 0, 0, 7, 7, 2, 4, 0},
                                              {2, 6, 0, 0, 5, 5, 4, 2, 0}}};

using Ends = std::array<glm::ivec4, 6>;

Ends read_ends(Bits& bits, const ByteMode& mode) {
    Ends ends{};
    const int count = 2 * mode.subsets;
    const glm::ivec4 widths(mode.color, mode.color, mode.color, mode.alpha);
    for (int channel = 0; channel < 4; ++channel) {
        for (int end = 0; end < count; ++end) ends[end][channel] = bits.take(widths[channel]);
    }
    const int lowest = bits.take(mode.lowest);
    const glm::ivec4 whole = widths + std::min(mode.lowest, 1);
    for (int end = 0; end < count; ++end) {
        if (mode.lowest > 0) ends[end] = ends[end] << 1 | (lowest >> (end * mode.lowest / count) & 1);
        ends[end] <<= 8 - whole;
        ends[end] |= ends[end] >> whole;
        if (mode.alpha == 0) ends[end].a = 255;
    }
    return ends;
}

/// For each mode, its runs of bits in order: the channel, the end, and the first and last bit that the run gives.
constexpr auto float_modes = std::to_array<std::pair<int, std::string_view>>({
    {0, "g244 b244 b344 r009 g009 b009 r104 g344 g203 g104 b300 g303 b104 b311 b203 r204 b322 r304 b333"},
    {1, "g255 g345 r006 b301 b244 g006 b255 b322 g244 b006 b333 b354 r105 g203 g105 g303 b105 b203 r205 r305"},
    {2, "r009 g009 b009 r104 r0aa g203 g103 g0aa b300 g303 b103 b0aa b311 b203 r204 b322 r304 b333"},
    {3, "r009 g009 b009 r109 g109 b109"},
    {6, "r009 g009 b009 r103 r0aa g344 g203 g104 g0aa g303 b103 b0aa b311 b203 r203 b300 b322 r303 g244 b333"},
    {7, "r009 g009 b009 r108 r0aa g108 g0aa b108 b0aa"},
    {10, "r009 g009 b009 r103 r0aa b244 g203 g103 g0aa b300 g303 b104 b0aa b203 r203 b312 r303 b343"},
    {11, "r009 g009 b009 r107 r0ba g107 g0ba b107 b0ba"},
    {14, "r008 b244 g008 g244 b008 b344 r104 g344 g203 g104 b300 g303 b104 b311 b203 r204 b322 r304 b333"},
    {15, "r009 g009 b009 r103 r0fa g103 g0fa b103 b0fa"},
    {18, "r007 g344 b244 g007 b322 g244 b007 b334 r105 g203 g104 b300 g303 b104 b311 b203 r205 r305"},
    {22, "r007 b300 b244 g007 g254 b007 g355 b344 r104 g344 g203 g105 g303 b104 b311 b203 r204 b322 r304 b333"},
    {26, "r007 b311 b244 g007 b255 g244 b007 b354 r104 g344 g203 g104 b300 g303 b105 b203 r204 b322 r304 b333"},
    {30, "r005 g344 b301 b244 g005 g255 b255 b322 g244 b005 g355 b333 b354 r105 g203 g105 g303 b105 b203 r205 r305"},
});

int with_sign(int value, int width) { return value - (value >> (width - 1) << width); }

/// To 16 bits.
int widened(int value, int width, bool is_signed) {
    const int bits = is_signed ? width - 1 : width;
    const int size = std::abs(value);
    if (bits >= 15 || size == 0) return value;
    const int wide = size >= (1 << bits) - 1 ? (is_signed ? 0x7FFF : 0xFFFF) : (2 * size + 1) << (15 - width);
    return value < 0 ? -wide : wide;
}

Ends read_ends(Bits& bits, std::string_view runs, bool is_signed) {
    Ends ends{};
    Ends widths{};
    for (std::size_t at = 0; at < runs.size(); at += 5) {
        const auto channel = static_cast<int>(std::string_view("rgb").find(runs[at]));
        const int end = hex(runs[at + 1]);
        const int first = hex(runs[at + 2]);
        const int last = hex(runs[at + 3]);
        if (first <= last) ends[end][channel] |= bits.take(last - first + 1) << first;
        for (int bit = first; first > last && bit >= last; --bit) ends[end][channel] |= bits.take(1) << bit;
        widths[end][channel] = std::max({widths[end][channel], first + 1, last + 1});
    }
    const int width = widths[0].r;
    const glm::ivec4 base = ends[0];
    for (std::size_t end = 0; widths[end].r > 0; ++end) {
        for (int channel = 0; channel < 3; ++channel) {
            int value = ends[end][channel];
            // An end with fewer bits than the first is a difference from that.
            if (const int own = widths[end][channel]; own < width)
                value = (base[channel] + with_sign(value, own)) & ((1 << width) - 1);
            ends[end][channel] = widened(is_signed ? with_sign(value, width) : value, width, is_signed);
        }
    }
    return ends;
}

}  // namespace
}  // namespace bptc

std::array<Rgba8, 16> unpack_bc7(std::string_view block) {
    std::array<Rgba8, 16> pixels;
    const int number = std::countr_zero(static_cast<std::uint8_t>(block[0]));
    if (number == 8) {
        pixels.fill({0, 0, 0, 0});
        return pixels;
    }
    const bptc::ByteMode& mode = bptc::byte_modes[number];
    bptc::Bits bits(block);
    bits.take(number + 1);
    const bptc::Partition partition{mode.subsets, bits.take(mode.partition)};
    const int rotation = bits.take(mode.rotation);
    const bool swapped = bits.take(mode.selector) != 0;
    const bptc::Ends ends = read_ends(bits, mode);
    auto of_color = read_weights(bits, mode.index, partition);
    auto of_alpha = mode.second_index == 0 ? of_color : read_weights(bits, mode.second_index, partition);
    if (swapped) std::swap(of_color, of_alpha);
    for (int pixel = 0; pixel < 16; ++pixel) {
        const std::size_t end = std::size_t{2} * partition.subset_of(pixel);
        std::array<std::uint8_t, 4> channels{};
        for (int at = 0; at < 4; ++at) {
            channels[at] = static_cast<std::uint8_t>(
                bptc::between(ends[end][at], ends[end + 1][at], (at == 3 ? of_alpha : of_color)[pixel]));
        }
        if (rotation > 0) std::swap(channels[rotation - 1], channels[3]);
        pixels[pixel] = std::bit_cast<Rgba8>(channels);
    }
    return pixels;
}

std::array<Vec4, 16> unpack_bc6h(std::string_view block, bool is_signed) {
    std::array<Vec4, 16> pixels{};
    pixels.fill({0, 0, 0, 1});
    bptc::Bits bits(block);
    int number = bits.take(2);
    if (number >= 2) number |= bits.take(3) << 2;
    const auto* mode = std::ranges::find(bptc::float_modes, number, [](const auto& entry) { return entry.first; });
    if (mode == bptc::float_modes.end()) return pixels;
    const bptc::Ends ends = read_ends(bits, mode->second, is_signed);
    const bool single = number % 4 == 3;
    const bptc::Partition partition{single ? 1 : 2, bits.take(single ? 0 : 5)};
    const auto weights = read_weights(bits, single ? 4 : 3, partition);
    for (int pixel = 0; pixel < 16; ++pixel) {
        const std::size_t end = std::size_t{2} * partition.subset_of(pixel);
        for (int at = 0; at < 3; ++at) {
            // Scaled so that the largest value is the largest finite half.
            const int value = bptc::between(ends[end][at], ends[end + 1][at], weights[pixel]);
            const float size =
                glm::unpackHalf1x16(static_cast<std::uint16_t>(std::abs(value) * 31 >> (is_signed ? 5 : 6)));
            pixels[pixel][at] = value < 0 ? -size : size;
        }
    }
    return pixels;
}

}  // namespace dio
