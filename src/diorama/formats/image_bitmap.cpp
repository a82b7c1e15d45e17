// Windows bitmaps, alone or inside icons. stb reads neither icons nor run-length bitmaps, and misreads OS/2 palettes.
#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/formats/image_codecs.h"

namespace dio {
namespace {

enum class BitmapPacking : std::uint32_t { plain, runs8, runs4, masks, jpeg, png, alpha_masks };

class BitmapReader {
public:
    /// An icon's header counts the rows of its mask too.
    BitmapReader(std::string_view bytes, std::size_t start, bool in_icon) : bytes_(bytes) {
        const std::size_t length = checked_value<std::uint32_t>(bytes, start);
        if (length != 12 && (length < 16 || length > 124)) fail("damaged bitmap: its header has {} bytes", length);
        std::string header(checked_piece(bytes, start, length));
        header.resize(124);
        const bool os2 = length == 12;
        const std::int64_t width = os2 ? read_value<std::uint16_t>(header, 4) : read_value<std::int32_t>(header, 4);
        const std::int64_t height = os2 ? read_value<std::uint16_t>(header, 6) : read_value<std::int32_t>(header, 8);
        size_ = checked_size(width, std::abs(height) / (in_icon ? 2 : 1), bytes);
        top_down_ = height < 0;
        depth_ = read_value<std::uint16_t>(header, os2 ? 10 : 14);
        packing_ = read_value<BitmapPacking>(header, 16);
        check_packing();
        end_ = start + length;
        if (packing_ == BitmapPacking::masks || packing_ == BitmapPacking::alpha_masks) {
            const std::size_t count = packing_ == BitmapPacking::alpha_masks || length >= 56 ? 4 : 3;
            masks_[3] = 0;
            for (std::size_t at = 0; at < count; ++at)
                masks_.at(at) = checked_value<std::uint32_t>(bytes, start + 40 + 4 * at);
            end_ = std::max(end_, start + 40 + 4 * count);
        } else if (depth_ == 16) {
            masks_ = {0x7C00, 0x3E0, 0x1F, 0};
        }
        if (depth_ <= 8) read_palette(read_value<std::uint32_t>(header, 32), os2 ? 3 : 4);
    }

    /// Of the header and palette.
    [[nodiscard]] std::size_t end() const { return end_; }

    [[nodiscard]] Image read(std::size_t offset, bool masked) const {
        if (packing_ == BitmapPacking::runs8 || packing_ == BitmapPacking::runs4) return read_runs(offset);
        static_cast<void>(stored_row(offset, size_.height - 1, depth_));
        Image image(size_);
        const MaskedPixels format(masks_, depth_ / 8);
        for (int y = 0; y < size_.height; ++y) {
            const std::string_view from = stored_row(offset, y, depth_);
            const std::span<Rgba8> row = shown_row(image, y);
            if (depth_ > 8) {
                format.unpack(from, row);
            } else {
                for (std::size_t x = 0; x < row.size(); ++x) row[x] = palette_.at(index_at(from, x, depth_));
            }
        }
        // Most programs leave the fourth byte at zero, and mean no transparency by that.
        const bool has_alpha = depth_ > 8 && masks_[3] != 0;
        if (has_alpha && std::ranges::any_of(image.pixels(), &Rgba8::a)) return image;
        if (has_alpha) std::ranges::for_each(image.pixels(), [](Rgba8& pixel) { pixel.a = 255; });
        if (masked) cut_out(image, offset + stride(depth_) * static_cast<std::size_t>(size_.height));
        return image;
    }

private:
    void check_packing() {
        bool known = std::ranges::count(std::array<std::size_t, 7>{1, 2, 4, 8, 16, 24, 32}, depth_) > 0;
        switch (packing_) {
            case BitmapPacking::plain: break;
            case BitmapPacking::runs8: known = depth_ == 8; break;
            case BitmapPacking::runs4: known = depth_ == 4; break;
            case BitmapPacking::masks:
            case BitmapPacking::alpha_masks: known = known && depth_ >= 16; break;
            default: known = false;
        }
        if (!known) fail("a bitmap of {} bits with compression {} is not supported", depth_, std::uint32_t(packing_));
        if (depth_ != 32) masks_[3] = 0;
    }

    void read_palette(std::size_t used, std::size_t entry_bytes) {
        const std::size_t most = std::size_t{1} << depth_;
        const std::size_t count = used == 0 ? most : std::min(used, most);
        MaskedPixels(masks_, entry_bytes)
            .unpack(checked_piece(bytes_, end_, count * entry_bytes), std::span(palette_).first(count));
        end_ += count * entry_bytes;
    }

    static std::size_t index_at(std::string_view row, std::size_t x, std::size_t depth) {
        return (unsigned_bytes(row)[x * depth / 8] >> (8 - depth - x * depth % 8)) & ((1U << depth) - 1);
    }

    [[nodiscard]] std::size_t stride(std::size_t depth) const {
        return (static_cast<std::size_t>(size_.width) * depth + 31) / 32 * 4;
    }

    [[nodiscard]] std::string_view stored_row(std::size_t offset, int y, std::size_t depth) const {
        return checked_piece(bytes_, offset + static_cast<std::size_t>(y) * stride(depth),
                             (static_cast<std::size_t>(size_.width) * depth + 7) / 8);
    }

    [[nodiscard]] std::span<Rgba8> shown_row(Image& image, int y) const {
        return row_of(image, top_down_ ? y : size_.height - 1 - y);
    }

    void cut_out(Image& image, std::size_t offset) const {
        for (int y = 0; y < size_.height; ++y) {
            const std::string_view mask = stored_row(offset, y, 1);
            const std::span<Rgba8> row = shown_row(image, y);
            for (std::size_t x = 0; x < row.size(); ++x) row[x].a = index_at(mask, x, 1) == 0 ? 255 : 0;
        }
    }

    [[nodiscard]] Image read_runs(std::size_t offset) const {
        Image image(size_, palette_[0]);
        const auto take = [&](std::size_t size) {
            return checked_piece(bytes_, std::exchange(offset, offset + size), size);
        };
        const auto byte = [&] { return read_value<std::uint8_t>(take(1), 0); };
        std::size_t x = 0;
        for (int y = 0; y < size_.height;) {
            const std::span<Rgba8> row = shown_row(image, y);
            const auto paint = [&](std::string_view indices, std::size_t count) {
                const std::size_t period = indices.size() * 8 / depth_;
                for (std::size_t at = 0; at < count && x < row.size(); ++at)
                    row[x++] = palette_.at(index_at(indices, at % period, depth_));
            };
            if (const std::size_t repeats = byte(); repeats > 0) {
                paint(take(1), repeats);
            } else if (const std::size_t code = byte(); code == 0) {
                x = 0;
                ++y;
            } else if (code == 1) {
                break;
            } else if (code == 2) {
                x += byte();
                y += byte();
            } else {
                paint(take((code * depth_ + 15) / 16 * 2), code);
            }
        }
        return image;
    }

    std::string_view bytes_;
    Size size_;
    bool top_down_;
    std::size_t depth_;
    BitmapPacking packing_;
    std::array<std::uint32_t, 4> masks_{0xFF0000, 0xFF00, 0xFF, 0xFF000000};
    std::array<Rgba8, 256> palette_{};
    std::size_t end_;
};

}  // namespace

Image decode_bmp(std::string_view bytes) {
    const BitmapReader bitmap(bytes, 14, false);
    const auto offset = read_value<std::uint32_t>(bytes, 10);
    return bitmap.read(offset == 0 ? bitmap.end() : offset, false);
}

bool is_icon(std::string_view bytes) {
    if (bytes.size() < 22) return false;
    const auto kind = read_value<std::uint32_t>(bytes, 0);
    const auto count = read_value<std::uint16_t>(bytes, 4);
    // A cursor begins as a TGA file does, so it must also have its first picture right after its list.
    return count > 0 &&
           (kind == 0x10000 || (kind == 0x20000 && read_value<std::uint32_t>(bytes, 18) == 6U + 16 * count));
}

Image decode_icon(std::string_view bytes) {
    std::string_view picture;
    std::pair<int, std::size_t> best;
    for (std::size_t at = 0; at < read_value<std::uint16_t>(bytes, 4); ++at) {
        const std::string_view entry = checked_piece(bytes, 6 + 16 * at, 16);
        const std::string_view data =
            checked_piece(bytes, read_value<std::uint32_t>(entry, 12), read_value<std::uint32_t>(entry, 8));
        // A width of 0 stands for 256. Among equals, more bytes mean more colors.
        const std::pair rank((read_value<std::uint8_t>(entry, 0) + 255) % 256, is_png(data) ? SIZE_MAX : data.size());
        if (rank < best) continue;
        best = rank;
        picture = data;
    }
    if (is_png(picture)) return decode_pixels(picture).image;
    const BitmapReader bitmap(picture, 0, true);
    return bitmap.read(bitmap.end(), true);
}

}  // namespace dio
