#include "diorama/formats/image_decoding.h"

#include <algorithm>

#include "diorama/core/code_pages.h"
#include "diorama/core/fail.h"

namespace dio {

std::optional<std::string> text_behind_mark(std::string_view bytes) {
    if (bytes.starts_with("\xEF\xBB\xBF")) return std::string(bytes.substr(3));
    if (!has_utf16_mark(bytes)) return std::nullopt;
    std::optional<std::string> text = recode(bytes, "UTF-16");
    // An XML declaration would still name the old encoding.
    if (text && text->starts_with("<?xml ")) text->erase(0, text->find('>') + 1);
    return text;
}

Size allowed_size(std::int64_t width, std::int64_t height) {
    const auto side = [](std::int64_t length) {
        return static_cast<int>(std::clamp<std::int64_t>(length, INT32_MIN, INT32_MAX));
    };
    check_image_size({side(width), side(height)});
    return {side(width), side(height)};
}

Size checked_size(std::int64_t width, std::int64_t height, std::string_view bytes) {
    const Size size = allowed_size(width, height);
    // PNG packs about 8,300 pixels into a byte at best.
    if (width * height > 10'000 * std::ssize(bytes)) {
        fail("the header claims {}x{} pixels, which {} bytes cannot hold", width, height, bytes.size());
    }
    return size;
}

std::string_view checked_piece(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
    if (offset + size > bytes.size())
        fail("it is cut short: it needs {} bytes, and has {}", offset + size, bytes.size());
    return bytes.substr(offset, size);
}

MaskedPixels::MaskedPixels(const std::array<std::uint32_t, 4>& masks, std::size_t pixel_bytes)
    : masks_(masks), pixel_bytes_(pixel_bytes) {
    std::ranges::transform(masks, scales_.begin(),
                           [](std::uint32_t mask) { return mask == 0 ? 0 : 255 / static_cast<float>(mask); });
}

void MaskedPixels::unpack(std::string_view bytes, std::span<Rgba8> row) const {
    const unsigned char* from = unsigned_bytes(bytes);
    if (pixel_bytes_ >= 3 && masks_[0] == 0xFF0000 && masks_[1] == 0xFF00 && masks_[2] == 0xFF &&
        (masks_[3] == 0 || (masks_[3] == 0xFF000000 && pixel_bytes_ == 4))) {
        const std::size_t stride = pixel_bytes_;
        const bool has_alpha = masks_[3] != 0;
        for (Rgba8& pixel : row) {
            pixel = {from[2], from[1], from[0], has_alpha ? from[3] : std::uint8_t{255}};
            from += stride;
        }
        return;
    }
    for (Rgba8& pixel : row) {
        std::uint32_t bits = 0;
        for (std::size_t at = 0; at < pixel_bytes_; ++at) bits |= std::uint32_t{*from++} << (8 * at);
        const auto channel = [&](std::size_t at) {
            return static_cast<std::uint8_t>(std::lrint(static_cast<float>(bits & masks_[at]) * scales_[at]));
        };
        pixel = {channel(0), channel(1), channel(2), masks_[3] == 0 ? std::uint8_t{255} : channel(3)};
    }
}

}  // namespace dio
