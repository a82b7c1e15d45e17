#pragma once

#include "diorama/render/device_cache.h"

namespace dio {

/// How a shader means to read a texture.
struct TextureUse {
    bool holds_colors = true;  ///< Rather than data, or colors that it wants as they are stored.
    ImageLayout layout = ImageLayout::flat;
    Wrap wrap_w = Wrap::repeat;
    bool compares = false;
};

/// Whether the shader gets sRGB values of a usable texture, and must make them linear itself.
[[nodiscard]] bool needs_decoding(DeviceCache& cache, const Quality& quality, const Texture& texture,
                                  const TextureUse& use);

/// One that is not usable, or not drawn yet, is bound as transparent black.
void bind_texture(DeviceCache& cache, const Quality& quality, unsigned unit, const Texture& texture,
                  const TextureUse& use);

}  // namespace dio
