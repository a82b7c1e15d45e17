#include "diorama/render/texture_binder.h"

namespace dio {
namespace {

TextureForm form_for(DeviceCache& cache, const Quality& quality, const Texture& texture, const TextureUse& use) {
    if (!use.compares || holds_depth(texture.storage))
        return choose_form(texture, use.layout, use.holds_colors, quality.largest_texture,
                           cache.device().capabilities());
    Texture depths = texture;
    depths.storage = TextureStorage::depth24;
    return form_for(cache, quality, depths, use);
}

}  // namespace

bool needs_decoding(DeviceCache& cache, const Quality& quality, const Texture& texture, const TextureUse& use) {
    if (!texture.image->drawn()) return form_for(cache, quality, texture, use).needs_decoding();
    return use.holds_colors && cache.drawn(texture.image).holds_srgb;
}

void bind_texture(DeviceCache& cache, const Quality& quality, unsigned unit, const Texture& texture,
                  const TextureUse& use) {
    gfx::Device& device = cache.device();
    const gfx::Capabilities& able = device.capabilities();
    const auto kind = static_cast<gfx::TextureKind>(use.layout);
    gfx::SamplerOptions sampling{
        .smooth = texture.filter != Filter::nearest,
        .mipmaps = texture.filter != Filter::linear,
        .edge_u = static_cast<gfx::Edge>(texture.wrap_u),
        .edge_v = static_cast<gfx::Edge>(texture.wrap_v),
        .anisotropy = texture.filter == Filter::smooth && !able.software ? quality.anisotropy : 1,
        .edge_w = static_cast<gfx::Edge>(use.wrap_w),
        .border = std::bit_cast<Vec4>(texture.border)};
    gfx::TextureId id{};
    if (texture.usable() && texture.image->drawn()) {
        DrawnTexture& drawn = cache.drawn(texture.image);
        const gfx::TextureOptions& options = drawn.front.options();
        const bool wide = options.format == gfx::Format::rgba32_float || options.format == gfx::Format::r32_float;
        sampling.smooth = sampling.smooth && (!wide || able.filters_float32);
        sampling.mipmaps = sampling.mipmaps && options.levels > 1;
        if (options.kind == kind) id = drawn.read(device, sampling.mipmaps);
    } else if (texture.usable()) {
        const TextureForm form = form_for(cache, quality, texture, use);
        sampling.smooth = sampling.smooth && (use.compares || !holds_depth(form.storage) || !able.embedded);
        sampling.mipmaps = sampling.mipmaps && form.mipmaps;
        sampling.compares = use.compares;
        if (form.holds_colors && !form.needs_decoding()) sampling.border = to_linear(texture.border);
        id = cache.texture(texture.image, form);
    }
    if (id == gfx::TextureId{}) {
        device.bind(unit, cache.blank(kind), device.sampler({}));
    } else {
        device.bind(unit, id, device.sampler(sampling));
    }
}

}  // namespace dio
