#pragma once

#include "diorama/asset/texture.h"
#include "diorama/gfx/device.h"

namespace dio {

/// All that decides what the device makes of an image.
struct TextureForm {
    Adjustments adjustments{};
    TextureStorage storage = TextureStorage::automatic;
    Compression compression = Compression::none;
    ImageLayout layout = ImageLayout::flat;
    bool holds_colors = true;  ///< Rather than data, such as normals.
    Size size{};               ///< Of one face or slice.
    bool mipmaps = true;
    bool premultiplied = false;
    DepthReading depth_reading = DepthReading::luminance;

    bool operator==(const TextureForm&) const = default;

    /// Whether shaders read sRGB values from it, and must make them linear themselves.
    [[nodiscard]] bool needs_decoding() const;
};

/// What the device can do of what a texture asks for. The texture must be usable.
[[nodiscard]] TextureForm choose_form(const Texture& texture, ImageLayout layout, bool holds_colors, int largest_side,
                                      const gfx::Capabilities& capabilities);

/// Writes over `texture`, which must be of the same form, or makes one if that names none. Texels that need converting
/// pass through `scratch`.
[[nodiscard]] gfx::TextureId upload_texture(gfx::Device& device, const DecodedImage& source, const TextureForm& form,
                                            gfx::TextureId texture, std::vector<std::byte>& scratch);

/// Halved until no side is longer than `largest_side`.
[[nodiscard]] Size fitted(Size size, int largest_side);

}  // namespace dio
