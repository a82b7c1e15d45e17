// Silicon Graphics images (.rgb, .rgba, .sgi, .bw): big-endian planes, with rows from the bottom.
#include "diorama/core/fail.h"
#include "diorama/formats/image_decoding.h"

namespace dio {
namespace {

constexpr std::size_t sgi_header_bytes = 512;

std::size_t sgi_number(std::string_view bytes, std::size_t offset, std::size_t size) {
    std::size_t number = 0;
    for (const char byte : checked_piece(bytes, offset, size)) number = 256 * number + static_cast<unsigned char>(byte);
    return number;
}

/// Keeps the high byte of each sample, which has `width` bytes.
void unpack_sgi_runs(std::string_view bytes, std::size_t at, std::size_t width, std::span<std::uint8_t> row) {
    while (!row.empty()) {
        const std::size_t code = sgi_number(bytes, at, width);
        const std::size_t count = code & 127U;
        const std::size_t step = (code & 128U) != 0 ? width : 0;
        if (count == 0 || count > row.size()) fail("damaged SGI image: a row has the wrong length");
        const std::string_view samples = checked_piece(bytes, at + width, step * (count - 1) + width);
        for (std::size_t x = 0; x < count; ++x) row[x] = static_cast<std::uint8_t>(samples[x * step]);
        row = row.subspan(count);
        at += width + samples.size();
    }
}

}  // namespace

bool is_sgi(std::string_view bytes) {
    return bytes.size() > 3 && bytes.starts_with("\x01\xDA") && (bytes[2] == 0 || bytes[2] == 1) &&
           (bytes[3] == 1 || bytes[3] == 2);
}

Image decode_sgi(std::string_view bytes) {
    const std::size_t sample = sgi_number(bytes, 3, 1);
    const std::size_t dimensions = sgi_number(bytes, 4, 2);
    const std::size_t width = sgi_number(bytes, 6, 2);
    const std::size_t height = dimensions < 2 ? 1 : sgi_number(bytes, 8, 2);
    const std::size_t planes = dimensions < 3 ? 1 : sgi_number(bytes, 10, 2);
    if (planes < 1 || planes > 4) fail("damaged SGI image: it has {} channels", planes);
    const bool packed = bytes[2] == 1;
    const std::string_view body =
        checked_piece(bytes, sgi_header_bytes, planes * height * (packed ? 8 : width * sample));

    Image image(checked_size(static_cast<std::int64_t>(width), static_cast<std::int64_t>(height), bytes));
    std::vector<std::uint8_t> row(width);
    for (std::size_t line = 0; line < planes * height; ++line) {
        if (packed) unpack_sgi_runs(bytes, sgi_number(body, 4 * line, 4), sample, row);
        for (std::size_t x = 0; !packed && x < width; ++x)
            row[x] = static_cast<std::uint8_t>(body[(line * width + x) * sample]);
        const std::size_t plane = line / height;
        const std::span<Rgba8> pixels = row_of(image, static_cast<int>(height - 1 - line % height));
        const auto channel = planes == 2 ? &Rgba8::a : std::array{&Rgba8::r, &Rgba8::g, &Rgba8::b, &Rgba8::a}.at(plane);
        for (std::size_t x = 0; x < width; ++x) {
            if (plane == 0) pixels[x] = {row[x], row[x], row[x]};
            if (plane > 0) pixels[x].*channel = row[x];
        }
    }
    return image;
}

}  // namespace dio
