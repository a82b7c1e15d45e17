// PBM, PGM and PPM. stb reads neither their text forms nor a brightest value other than 255.
#include <algorithm>
#include <charconv>

#include "diorama/core/fail.h"
#include "diorama/formats/image_decoding.h"

namespace dio {
namespace {

/// Takes a number of at most `digits` off the front, after any blanks and comments.
std::uint32_t take_pnm_number(std::string_view& text, std::size_t digits = 10) {
    while (!text.empty() && (text[0] == '#' || static_cast<unsigned char>(text[0]) <= ' '))
        text.remove_prefix(text[0] == '#' ? std::min(text.find_first_of("\r\n"), text.size()) : 1);
    if (text.empty()) fail("it is cut short");
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + std::min(digits, text.size()), number);
    if (error != std::errc()) fail("damaged PNM image: a whole number is missing");
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return number;
}

}  // namespace

bool is_pnm(std::string_view bytes) {
    return bytes.size() > 2 && bytes[0] == 'P' && bytes[1] >= '1' && bytes[1] <= '6';
}

Image decode_pnm(std::string_view bytes) {
    const bool is_text = bytes[1] <= '3';
    const bool is_bits = bytes[1] == '1' || bytes[1] == '4';
    const bool is_gray = bytes[1] != '3' && bytes[1] != '6';
    std::string_view rest = bytes.substr(2);
    const std::size_t width = take_pnm_number(rest);
    const Size size = allowed_size(static_cast<std::int64_t>(width), take_pnm_number(rest));
    const std::uint32_t white = is_bits ? 1 : take_pnm_number(rest);
    if (white == 0 || white > 65535) fail("damaged PNM image: its brightest value is {}", white);
    const std::size_t sample_bytes = white > 255 && !is_text ? 2 : 1;
    const std::size_t stride = is_bits && !is_text ? (width + 7) / 8 : width * sample_bytes * (is_gray ? 1 : 3);
    const std::size_t least = stride * static_cast<std::size_t>(size.height);
    const std::size_t gap = rest.starts_with("\r\n") && rest.size() == least + 2 ? 2 : 1;
    const unsigned char* data = unsigned_bytes(checked_piece(bytes, bytes.size() - rest.size() + gap, least));

    std::vector<std::uint8_t> levels(white + 1);
    for (std::uint32_t at = 0; at <= white; ++at)
        levels[is_bits ? white - at : at] = static_cast<std::uint8_t>((at * 255 + white / 2) / white);
    Image image(size);
    for (int y = 0; y < size.height; ++y, data += stride) {
        const auto sample = [&](std::size_t at) -> std::uint32_t {
            if (is_text) return take_pnm_number(rest, is_bits ? 1 : 10);
            if (is_bits) return (data[at / 8] >> (7 - at % 8)) & 1U;
            return sample_bytes == 1 ? data[at] : 256U * data[2 * at] + data[2 * at + 1];
        };
        std::size_t at = 0;
        const auto next = [&] { return levels[std::min(sample(at++), white)]; };
        for (Rgba8& pixel : row_of(image, y)) {
            const std::uint8_t first = next();
            pixel = is_gray ? Rgba8{first, first, first} : Rgba8{first, next(), next()};
        }
    }
    return image;
}

}  // namespace dio
