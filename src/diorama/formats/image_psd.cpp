// The merged picture of a Photoshop file. stb reads only RGB, and not its 16-bit runs.
#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/formats/image_decoding.h"

namespace dio {
namespace {

enum class PsdMode : std::uint8_t { bitmap = 0, gray = 1, indexed = 2, rgb = 3, cmyk = 4, duotone = 8 };

std::string_view take_psd_bytes(std::string_view& rest, std::size_t count) {
    if (count > rest.size()) fail("it is cut short");
    const std::string_view taken = rest.substr(0, count);
    rest.remove_prefix(count);
    return taken;
}

std::size_t take_psd_number(std::string_view& rest, std::size_t size) {
    std::size_t number = 0;
    for (const char byte : take_psd_bytes(rest, size)) number = (number << 8U) | static_cast<unsigned char>(byte);
    return number;
}

std::size_t color_channels_of(std::size_t mode) {
    const auto is = [&](PsdMode other) { return mode == static_cast<std::size_t>(other); };
    if (is(PsdMode::rgb)) return 3;
    if (is(PsdMode::cmyk)) return 4;
    if (is(PsdMode::bitmap) || is(PsdMode::gray) || is(PsdMode::indexed) || is(PsdMode::duotone)) return 1;
    fail("a PSD in Lab or multichannel mode is not read; save it as RGB");
}

/// PackBits.
std::string unpack_psd_runs(std::string_view rest, std::size_t size) {
    std::string bytes;
    while (bytes.size() < size) {
        const std::size_t code = take_psd_number(rest, 1);
        if (code < 128) bytes += take_psd_bytes(rest, code + 1);
        if (code > 128) bytes.append(257 - code, take_psd_bytes(rest, 1)[0]);
    }
    return bytes;
}

/// Photoshop lays the merged picture over white.
Rgba8 without_white_matte(Rgba8 pixel) {
    if (pixel.a == 0 || pixel.a == 255) return pixel;
    for (std::uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b})
        *channel = static_cast<std::uint8_t>(std::max(255 - (255 - *channel) * 255 / pixel.a, 0));
    return pixel;
}

}  // namespace

Image decode_psd(std::string_view bytes) {
    std::string_view rest = bytes.substr(4);
    if (take_psd_number(rest, 2) != 1) fail("Photoshop's large format, PSB, is not read; save it as PSD");
    take_psd_bytes(rest, 6);
    const std::size_t channels = take_psd_number(rest, 2);
    const std::size_t height = take_psd_number(rest, 4);
    const std::size_t width = take_psd_number(rest, 4);
    const Size size = checked_size(static_cast<std::int64_t>(width), static_cast<std::int64_t>(height), bytes);
    const std::size_t depth = take_psd_number(rest, 2);
    const std::size_t mode_number = take_psd_number(rest, 2);
    const std::size_t colors = color_channels_of(mode_number);
    const auto mode = static_cast<PsdMode>(mode_number);
    if (depth != 1 && depth != 8 && depth != 16)
        fail("a PSD of {} bits a channel is not read; save it with 8 or 16", depth);
    if (channels < colors) fail("damaged PSD: it has {} channels, and its mode needs {}", channels, colors);

    const std::string_view palette = take_psd_bytes(rest, take_psd_number(rest, 4));
    if (mode == PsdMode::indexed && palette.size() < 768) fail("damaged PSD: its palette is missing");
    take_psd_bytes(rest, take_psd_number(rest, 4));  // Resources.
    take_psd_bytes(rest, take_psd_number(rest, 4));  // Layers.
    const std::size_t compression = take_psd_number(rest, 2);
    if (compression > 1) fail("a PSD whose merged picture is zipped is not read");

    const bool has_alpha = channels > colors;
    const std::size_t stride = (width * depth + 7) / 8;
    const std::size_t needed = stride * height * (colors + (has_alpha ? 1 : 0));
    if (compression == 1) take_psd_bytes(rest, 2 * height * channels);  // The rows' lengths.
    const std::string runs = compression == 1 ? unpack_psd_runs(rest, needed) : std::string();
    const unsigned char* planes = unsigned_bytes(compression == 1 ? runs : take_psd_bytes(rest, needed));

    Image image(size);
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x) {
            const auto sample = [&](std::size_t channel) -> std::uint8_t {
                const std::uint8_t byte = planes[(channel * height + y) * stride + x * depth / 8];
                if (depth != 1) return byte;
                return ((byte >> (7 - x % 8)) & 1U) != 0 ? 0 : 255;
            };
            const auto color = [&](std::size_t channel) -> std::uint8_t {
                if (mode == PsdMode::indexed) return unsigned_bytes(palette)[256 * channel + sample(0)];
                // Inks are stored as the light that they leave.
                if (mode == PsdMode::cmyk) return static_cast<std::uint8_t>((sample(channel) * sample(3) + 127) / 255);
                return sample(mode == PsdMode::rgb ? channel : 0);
            };
            image.pixels()[y * width + x] =
                without_white_matte({color(0), color(1), color(2), has_alpha ? sample(colors) : std::uint8_t{255}});
        }
    }
    return image;
}

}  // namespace dio
