#include "diorama/formats/image_orientation.h"

#include "diorama/core/fail.h"
#include "diorama/formats/image_codecs.h"
#include "diorama/formats/image_files.h"

namespace dio {
namespace {

struct ExifOrientation {
    std::size_t value = 1;  ///< EXIF defines 1 to 8, and readers ignore any other.
    std::size_t offset = 0;
};

/// What lies past the end reads as nothing, so that damaged metadata costs no picture.
std::size_t exif_number(std::string_view bytes, std::size_t at, std::size_t size, bool big_endian) {
    if (at + size > bytes.size()) return 0;
    std::size_t number = 0;
    for (std::size_t byte = 0; byte < size; ++byte)
        number = (number << 8U) | static_cast<unsigned char>(bytes[at + (big_endian ? byte : size - 1 - byte)]);
    return number;
}

ExifOrientation find_orientation(std::string_view bytes) {
    constexpr std::string_view signature("Exif\0\0", 6);
    constexpr std::size_t orientation_tag = 0x112;
    if (!is_jpeg(bytes)) return {};
    // The segments before the first scan.
    for (std::size_t at = 2; at + 4 <= bytes.size() && bytes[at] == '\xFF' && bytes[at + 1] != '\xDA';) {
        const std::size_t length = exif_number(bytes, at + 2, 2, true);
        if (bytes[at + 1] != '\xE1' || length < 8 || !bytes.substr(at + 4).starts_with(signature)) {
            at += bytes[at + 1] == '\xFF' ? 1 : 2 + length;
            continue;
        }
        const std::string_view tiff = bytes.substr(at + 10, length - 8);
        const auto number = [&](std::size_t where, std::size_t size) {
            return exif_number(tiff, where, size, tiff.starts_with("MM"));
        };
        const std::size_t directory = number(4, 4);
        for (std::size_t index = 0; index < number(directory, 2); ++index) {
            const std::size_t entry = directory + 2 + 12 * index;
            if (number(entry, 2) == orientation_tag) return {number(entry + 8, 2), at + 10 + entry + 8};
        }
        break;
    }
    return {};
}

}  // namespace

bool asks_for_turn(std::string_view bytes) {
    const std::size_t value = find_orientation(bytes).value;
    return value >= 2 && value <= 8;
}

Image upright(Image stored, std::string_view bytes) {
    if (!asks_for_turn(bytes)) return stored;
    const std::size_t value = find_orientation(bytes).value;
    const bool swaps = value >= 5;
    const bool from_right = value == 2 || value == 3 || value == 7 || value == 8;
    const bool from_bottom = value == 3 || value == 4 || value == 6 || value == 7;
    Image turned(swaps ? Size{stored.height(), stored.width()} : stored.size());
    for (int y = 0; y < stored.height(); ++y) {
        const int row = from_bottom ? stored.height() - 1 - y : y;
        for (int x = 0; x < stored.width(); ++x) {
            const int column = from_right ? stored.width() - 1 - x : x;
            (swaps ? turned.at(row, column) : turned.at(column, row)) = stored.at(x, y);
        }
    }
    return turned;
}

std::string with_turn_voided(std::string bytes) {
    if (asks_for_turn(bytes)) bytes.replace(find_orientation(bytes).offset, 2, 2, '\0');
    return bytes;
}

bool has_turn_voided(std::string_view bytes) { return find_orientation(bytes).value == 0; }

SharedImage as_stored(const SharedImage& image) {
    if (!image || !asks_for_turn(image->encoded)) return image;
    return or_throw(decode_image(with_turn_voided(image->encoded), image->file));
}

}  // namespace dio
