#pragma once

#include <array>
#include <optional>

#include "diorama/asset/image.h"
#include "diorama/formats/binary.h"

/// The decoders that decode_pixels() chooses from, and what they share. All throw the cause of a failure.
/// They give either bytes or floats.
namespace dio {

[[nodiscard]] Image decode_bmp(std::string_view bytes);
[[nodiscard]] bool is_icon(std::string_view bytes);
/// The largest picture of an ICO or CUR file.
[[nodiscard]] Image decode_icon(std::string_view bytes);
[[nodiscard]] DecodedImage decode_dds(std::string_view bytes);
[[nodiscard]] bool is_pcx(std::string_view bytes);
[[nodiscard]] Image decode_pcx(std::string_view bytes);
[[nodiscard]] bool is_pnm(std::string_view bytes);
[[nodiscard]] Image decode_pnm(std::string_view bytes);
[[nodiscard]] Image decode_psd(std::string_view bytes);
[[nodiscard]] bool is_sgi(std::string_view bytes);
[[nodiscard]] Image decode_sgi(std::string_view bytes);
[[nodiscard]] bool is_svg(std::string_view bytes);
/// A side of 0 follows from the other, and two from the drawing itself.
[[nodiscard]] Image decode_svg(std::string_view bytes, Size size = {});

/// Text that begins with a byte-order mark, as UTF-8 without one. Nothing for any other bytes.
[[nodiscard]] std::optional<std::string> text_behind_mark(std::string_view bytes);

/// Throws as check_image_size() does.
[[nodiscard]] Size allowed_size(std::int64_t width, std::int64_t height);
/// Throws also if `bytes` are too few for any format to pack that many pixels into.
[[nodiscard]] Size checked_size(std::int64_t width, std::int64_t height, std::string_view bytes);
/// A piece of a file. Throws if the file ends before it does.
[[nodiscard]] std::string_view checked_piece(std::string_view bytes, std::uint64_t offset, std::uint64_t size);

template <class T>
[[nodiscard]] T checked_value(std::string_view bytes, std::uint64_t offset) {
    return read_value<T>(checked_piece(bytes, offset, sizeof(T)), 0);
}

/// Pixels of one to four bytes, in which a mask each says where red, green, blue and alpha lie.
class MaskedPixels {
public:
    MaskedPixels(const std::array<std::uint32_t, 4>& masks, std::size_t pixel_bytes);

    /// `bytes` must hold as many pixels as `row`.
    void unpack(std::string_view bytes, std::span<Rgba8> row) const;

private:
    std::array<std::uint32_t, 4> masks_;
    std::array<float, 4> scales_{};
    std::size_t pixel_bytes_;
};

[[nodiscard]] inline std::span<Rgba8> row_of(Image& image, int y) {
    return {&image.at(0, y), static_cast<std::size_t>(image.width())};
}

}  // namespace dio
