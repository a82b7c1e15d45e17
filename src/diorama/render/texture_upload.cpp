#include "diorama/render/texture_upload.h"

#include <stb_dxt.h>

#include <algorithm>

#include "diorama/core/parallel.h"
#include "diorama/render/slots.h"

namespace dio {
namespace {

using gfx::Format;
using gfx::Swizzle;

bool holds_floats(TextureStorage storage) {
    return storage == TextureStorage::float16 || storage == TextureStorage::float32;
}

std::pair<Format, Swizzle> format_of(const TextureForm& form) {
    const Format bytes = form.holds_colors ? Format::srgb8_alpha8 : Format::rgba8;
    const Swizzle depth = std::array{Swizzle::intensity, Swizzle::luminance, Swizzle::alpha}.at(
        static_cast<std::size_t>(form.depth_reading));
    switch (form.storage) {
        case TextureStorage::rgb: return {bytes, Swizzle::opaque};
        case TextureStorage::packed16: return {Format::rgba4, Swizzle::none};
        case TextureStorage::alpha: return {Format::r8, Swizzle::alpha};
        case TextureStorage::luminance: return {Format::r8, Swizzle::luminance};
        case TextureStorage::luminance_alpha: return {Format::rg8, Swizzle::luminance_alpha};
        case TextureStorage::intensity: return {Format::r8, Swizzle::intensity};
        case TextureStorage::float16: return {Format::rgba16_float, Swizzle::none};
        case TextureStorage::float32: return {Format::rgba32_float, Swizzle::none};
        case TextureStorage::depth16: return {Format::depth16, depth};
        case TextureStorage::depth24: return {Format::depth24, depth};
        case TextureStorage::depth32:
            return {form.layout == ImageLayout::volume ? Format::r32_float : Format::depth32_float, depth};
        default: return {bytes, Swizzle::none};
    }
}

template <class Pixel, class Convert>
gfx::Bytes converted(std::span<const Pixel> pixels, std::vector<std::byte>& bytes, const Convert& convert) {
    using Texel = decltype(convert(Pixel{}));
    bytes.resize(pixels.size() * sizeof(Texel));
    parallel_each(pixels.size(), 65536, [&](std::size_t at) {
        std::ranges::copy(std::bit_cast<std::array<std::byte, sizeof(Texel)>>(convert(pixels[at])),
                          &bytes[at * sizeof(Texel)]);
    });
    return bytes;
}

double depth_of(Rgba8 pixel) { return pixel.r / 255.0; }
double depth_of(const Vec4& pixel) { return pixel.r > 0 ? std::min(pixel.r, 1.0F) : 0; }

template <class Pixel>
gfx::Bytes depths_of(std::span<const Pixel> pixels, TextureStorage storage, std::vector<std::byte>& scratch) {
    if (storage == TextureStorage::depth16)
        return converted(pixels, scratch,
                         [](Pixel p) { return static_cast<std::uint16_t>(std::rint(depth_of(p) * UINT16_MAX)); });
    if (storage == TextureStorage::depth24)
        return converted(pixels, scratch,
                         [](Pixel p) { return static_cast<std::uint32_t>(std::rint(depth_of(p) * UINT32_MAX)); });
    return converted(pixels, scratch, [](Pixel pixel) { return static_cast<float>(depth_of(pixel)); });
}

gfx::Bytes texels_of(std::span<const Vec4> pixels, const TextureForm& form, std::vector<std::byte>& scratch) {
    return holds_depth(form.storage) ? depths_of(pixels, form.storage, scratch) : gfx::bytes_of(pixels);
}

gfx::Bytes texels_of(std::span<const Rgba8> pixels, const TextureForm& form, std::vector<std::byte>& scratch) {
    if (holds_depth(form.storage)) return depths_of(pixels, form.storage, scratch);
    if (form.premultiplied) return converted(pixels, scratch, [](Rgba8 pixel) { return premultiplied(pixel); });
    const auto gray = [](Rgba8 pixel) { return to_rgba8({luminance(pixel)}).r; };
    const auto nibble = [](std::uint8_t value, unsigned shift) { return (value + 8U) / 17 << shift; };
    switch (form.storage) {
        case TextureStorage::packed16:
            return converted(pixels, scratch, [&](Rgba8 p) {
                return static_cast<std::uint16_t>(nibble(p.r, 12) | nibble(p.g, 8) | nibble(p.b, 4) | nibble(p.a, 0));
            });
        case TextureStorage::alpha: return converted(pixels, scratch, [](Rgba8 pixel) { return pixel.a; });
        case TextureStorage::luminance:
        case TextureStorage::intensity: return converted(pixels, scratch, gray);
        case TextureStorage::luminance_alpha:
            return converted(pixels, scratch, [&](Rgba8 pixel) { return std::array{gray(pixel), pixel.a}; });
        case TextureStorage::float16:
        case TextureStorage::float32:
            return converted(pixels, scratch, [&](Rgba8 pixel) {
                return form.holds_colors ? to_linear(to_color(pixel)) : std::bit_cast<Vec4>(to_color(pixel));
            });
        default: return gfx::bytes_of(pixels);
    }
}

/// The levels of a texture, from the largest on: the file's own where it has them, and else shrunk from the last.
class Levels {
public:
    Levels(const DecodedImage& source, const TextureForm& form)
        : source_(source),
          form_(form),
          slices_(form.layout == ImageLayout::flat ? 1 : source.image.height() / source.image.width()) {}

    [[nodiscard]] int slices() const { return slices_; }
    [[nodiscard]] bool has_own_mipmaps() const { return own(1) != nullptr; }
    /// Valid until the next call.
    const Image& next() {
        const Size size = column_size(level_);
        if (const Image* own_level = own(level_++)) return *(last_ = own_level);
        if (last_ == nullptr && form_.adjustments != Adjustments{}) {
            made_ = adjusted(source_.image, form_.adjustments);
            last_ = &made_;
        }
        if (last_ == nullptr) last_ = &source_.image;
        if (last_->size() != size) {
            made_ = shrink(*last_, size, form_.holds_colors);
            last_ = &made_;
        }
        return *last_;
    }

private:
    [[nodiscard]] Size column_size(int level) const {
        return {std::max(form_.size.width >> level, 1), std::max(form_.size.height >> level, 1) * slices_};
    }
    [[nodiscard]] const Image* own(int level) const {
        // A key color or a relief would come out differently from blended pixels.
        if (form_.adjustments != Adjustments{} || form_.layout == ImageLayout::volume) return nullptr;
        const auto found = std::ranges::find(source_.mipmaps, column_size(level), &Image::size);
        return found == source_.mipmaps.end() ? nullptr : &*found;
    }

    const DecodedImage& source_;
    const TextureForm& form_;
    int slices_;
    int level_ = 0;
    const Image* last_ = nullptr;
    Image made_;
};

std::vector<std::uint8_t> compressed(const Image& image, bool with_alpha, int effort) {
    const auto columns = static_cast<std::size_t>(image.width() + 3) / 4;
    const std::size_t block_bytes = with_alpha ? 16 : 8;
    std::vector<std::uint8_t> blocks(columns * (static_cast<std::size_t>(image.height() + 3) / 4) * block_bytes);
    parallel_each(blocks.size() / block_bytes, 1024, [&](std::size_t at) {
        const glm::ivec2 corner(at % columns * 4, at / columns * 4);
        std::array<Rgba8, 16> block;
        for (int texel = 0; texel < 16; ++texel) {
            block.at(texel) = image.at(std::min(corner.x + texel % 4, image.width() - 1),
                                       std::min(corner.y + texel / 4, image.height() - 1));
        }
        stb_compress_dxt_block(&blocks[at * block_bytes], &block[0].r, with_alpha ? 1 : 0, effort);
    });
    return blocks;
}

gfx::TextureId upload_compressed(gfx::Device& device, Levels& levels, const TextureForm& form) {
    const Image& first = levels.next();
    const bool with_alpha = form.compression != Compression::speed && form.storage != TextureStorage::rgb &&
                            std::ranges::any_of(first.pixels(), [](Rgba8 pixel) { return pixel.a < 255; });
    const int effort = form.compression == Compression::quality ? STB_DXT_HIGHQUAL : STB_DXT_NORMAL;
    const int count = mipmap_levels(form.size);
    const gfx::TextureId texture =
        device.make_texture({.size = form.size, .format = with_alpha ? Format::bc3 : Format::bc1, .levels = count});
    for (int level = 0; level < count; ++level)
        device.write(texture, gfx::bytes_of(compressed(level == 0 ? first : levels.next(), with_alpha, effort)), level);
    return texture;
}

}  // namespace

bool TextureForm::needs_decoding() const {
    const bool driver_decodes =
        compression == Compression::none && (storage == TextureStorage::rgba8 || storage == TextureStorage::rgb);
    return holds_colors && !driver_decodes && !holds_floats(storage);
}

Size fitted(Size size, int largest_side) {
    while (std::max(size.width, size.height) > largest_side)
        size = {std::max(size.width / 2, 1), std::max(size.height / 2, 1)};
    return size;
}

TextureForm choose_form(const Texture& texture, ImageLayout layout, bool holds_colors, int largest_side,
                        const gfx::Capabilities& capabilities) {
    const Size whole = texture.image->image.size();
    const int limit = std::min(
        largest_side, layout == ImageLayout::volume ? capabilities.largest_volume : capabilities.largest_texture);
    TextureForm form{
        texture.adjustments, texture.storage,
        texture.compression, layout,
        holds_colors,        fitted(layout == ImageLayout::flat ? whole : Size{whole.width, whole.width}, limit)};
    if (form.storage == TextureStorage::automatic)
        form.storage = texture.image->floats.empty() ? TextureStorage::rgba8 : TextureStorage::float16;
    if (form.storage == TextureStorage::float32 && !capabilities.filters_float32)
        form.storage = TextureStorage::float16;
    if (holds_depth(form.storage)) {
        form.holds_colors = false;
        form.depth_reading = texture.depth_reading;
        // OpenGL has no volumes of depth, so these are plain floats.
        if (layout == ImageLayout::volume) form.storage = TextureStorage::depth32;
    }
    const bool dynamic = texture.image->revision() != 0;
    form.mipmaps =
        !holds_floats(form.storage) && !holds_depth(form.storage) && !(dynamic && texture.filter == Filter::linear);
    const bool compressible = !dynamic && layout == ImageLayout::flat &&
                              (form.storage == TextureStorage::rgba8 || form.storage == TextureStorage::rgb);
    if (!compressible || !capabilities.block_compression) form.compression = Compression::none;
    return form;
}

gfx::TextureId upload_texture(gfx::Device& device, const DecodedImage& source, const TextureForm& form,
                              gfx::TextureId texture, std::vector<std::byte>& scratch) {
    Levels levels(source, form);
    if (form.compression != Compression::none) return upload_compressed(device, levels, form);

    const int count = form.mipmaps ? mipmap_levels(form.size) : 1;
    if (texture == gfx::TextureId{}) {
        const auto [format, swizzle] = format_of(form);
        texture = device.make_texture(
            {form.size, format, static_cast<gfx::TextureKind>(form.layout), count, levels.slices(), swizzle});
    }
    const int given = levels.has_own_mipmaps() ? count : 1;
    for (int level = 0; level < given; ++level) {
        const Image& image = levels.next();
        const bool precise = (holds_floats(form.storage) || holds_depth(form.storage)) && &image == &source.image &&
                             !source.floats.empty();
        const gfx::Bytes bytes =
            precise ? texels_of(source.floats.pixels(), form, scratch) : texels_of(image.pixels(), form, scratch);
        const std::size_t slice_bytes = bytes.size() / static_cast<std::size_t>(levels.slices());
        for (int slice = 0; slice < levels.slices(); ++slice)
            device.write(texture, bytes.subspan(slice_bytes * static_cast<std::size_t>(slice), slice_bytes), level,
                         slice);
    }
    if (given < count) device.make_mipmaps(texture);
    return texture;
}

}  // namespace dio
