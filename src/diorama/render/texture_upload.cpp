#include "diorama/render/texture_upload.h"

#include <stb_dxt.h>

#include <algorithm>

#include "diorama/core/parallel.h"

namespace dio {
namespace {

using gfx::Format;
using gfx::Swizzle;

bool holds_floats(TextureStorage storage) {
    return storage == TextureStorage::float16 || storage == TextureStorage::float32;
}

int level_count(Size size) {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.width, size.height))));
}

std::pair<Format, Swizzle> format_of(const TextureForm& form) {
    const Format bytes = form.holds_colors ? Format::srgb8_alpha8 : Format::rgba8;
    switch (form.storage) {
        case TextureStorage::rgb: return {bytes, Swizzle::opaque};
        case TextureStorage::packed16: return {Format::rgba4, Swizzle::none};
        case TextureStorage::alpha: return {Format::r8, Swizzle::alpha};
        case TextureStorage::luminance: return {Format::r8, Swizzle::luminance};
        case TextureStorage::luminance_alpha: return {Format::rg8, Swizzle::luminance_alpha};
        case TextureStorage::intensity: return {Format::r8, Swizzle::intensity};
        case TextureStorage::float16: return {Format::rgba16_float, Swizzle::none};
        case TextureStorage::float32: return {Format::rgba32_float, Swizzle::none};
        default: return {bytes, Swizzle::none};
    }
}

template <class Convert>
std::vector<std::byte> converted(std::span<const Rgba8> pixels, const Convert& convert) {
    using Texel = decltype(convert(Rgba8{}));
    std::vector<std::byte> bytes(pixels.size() * sizeof(Texel));
    parallel_each(pixels.size(), 65536, [&](std::size_t at) {
        std::ranges::copy(std::bit_cast<std::array<std::byte, sizeof(Texel)>>(convert(pixels[at])),
                          &bytes[at * sizeof(Texel)]);
    });
    return bytes;
}

/// Empty if the pixels will do as they are.
std::vector<std::byte> texels_of(std::span<const Rgba8> pixels, const TextureForm& form) {
    const auto gray = [](Rgba8 pixel) { return to_rgba8({luminance(pixel)}).r; };
    const auto nibble = [](std::uint8_t value, unsigned shift) { return (value + 8U) / 17 << shift; };
    switch (form.storage) {
        case TextureStorage::packed16:
            return converted(pixels, [&](Rgba8 p) {
                return static_cast<std::uint16_t>(nibble(p.r, 12) | nibble(p.g, 8) | nibble(p.b, 4) | nibble(p.a, 0));
            });
        case TextureStorage::alpha: return converted(pixels, [](Rgba8 pixel) { return pixel.a; });
        case TextureStorage::luminance:
        case TextureStorage::intensity: return converted(pixels, gray);
        case TextureStorage::luminance_alpha:
            return converted(pixels, [&](Rgba8 pixel) { return std::array{gray(pixel), pixel.a}; });
        case TextureStorage::float16:
        case TextureStorage::float32:
            return converted(pixels, [&](Rgba8 pixel) {
                return form.holds_colors ? to_linear(to_color(pixel)) : std::bit_cast<Vec4>(to_color(pixel));
            });
        default: return {};
    }
}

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

gfx::TextureId upload_compressed(gfx::Device& device, Image image, const TextureForm& form) {
    const bool with_alpha = form.compression != Compression::speed && form.storage != TextureStorage::rgb &&
                            std::ranges::any_of(image.pixels(), [](Rgba8 pixel) { return pixel.a < 255; });
    const int levels = level_count(form.size);
    const gfx::TextureId texture =
        device.make_texture({.size = form.size, .format = with_alpha ? Format::bc3 : Format::bc1, .levels = levels});
    for (int level = 0; level < levels; ++level) {
        if (level > 0)
            image = shrink(image, {std::max(image.width() / 2, 1), std::max(image.height() / 2, 1)}, form.holds_colors);
        device.write(
            texture,
            gfx::bytes_of(compressed(image, with_alpha,
                                     form.compression == Compression::quality ? STB_DXT_HIGHQUAL : STB_DXT_NORMAL)),
            level);
    }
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
    const bool compressible =
        layout == ImageLayout::flat && (form.storage == TextureStorage::rgba8 || form.storage == TextureStorage::rgb);
    if (!compressible || !capabilities.block_compression) form.compression = Compression::none;
    return form;
}

gfx::TextureId upload_texture(gfx::Device& device, const ImageAsset& asset, const TextureForm& form) {
    const int slices = form.layout == ImageLayout::flat ? 1 : asset.image.height() / asset.image.width();
    const Size whole{form.size.width, form.size.height * slices};
    Image changed = form.adjustments == Adjustments{} ? Image() : adjusted(asset.image, form.adjustments);
    if (whole != asset.image.size())
        changed = shrink(changed.empty() ? asset.image : changed, whole, form.holds_colors);
    const Image& image = changed.empty() ? asset.image : changed;
    if (form.compression != Compression::none) return upload_compressed(device, image, form);

    const bool floats = holds_floats(form.storage);
    const bool precise = floats && changed.empty() && !asset.floats.empty();
    const std::vector<std::byte> texels = precise ? std::vector<std::byte>() : texels_of(image.pixels(), form);
    gfx::Bytes bytes = precise ? gfx::bytes_of(asset.floats.pixels()) : gfx::bytes_of(image.pixels());
    if (!texels.empty()) bytes = texels;

    const auto [format, swizzle] = format_of(form);
    const gfx::TextureId texture = device.make_texture({form.size, format, static_cast<gfx::TextureKind>(form.layout),
                                                        floats ? 1 : level_count(form.size), slices, swizzle});
    const std::size_t slice_bytes = bytes.size() / static_cast<std::size_t>(slices);
    for (int slice = 0; slice < slices; ++slice) {
        device.write(texture, bytes.subspan(slice_bytes * static_cast<std::size_t>(slice), slice_bytes), 0, slice);
    }
    if (!floats) device.make_mipmaps(texture);
    return texture;
}

}  // namespace dio
