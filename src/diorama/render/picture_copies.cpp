#include "diorama/render/picture_copies.h"

namespace dio {

void PictureCopies::take_color(gfx::Device& device, const Destination& source) {
    color_.reserve(device, {source.size, source.format});
    device.copy(source.target, source.size, color_.target(device), source.size);
}

void PictureCopies::take_light(gfx::Device& device, const Destination& source, bool mipmaps) {
    light_.reserve(device, {source.size, gfx::Format::rgba16_float, gfx::TextureKind::flat,
                            mipmaps ? mipmap_levels(source.size) : 1});
    device.copy({source.target, source.area}, {light_.target(device), source.area}, {.output = 1});
    if (mipmaps) device.make_mipmaps(light_.texture());
}

void PictureCopies::take_depth(gfx::Device& device, const Destination& source) {
    depth_.reserve(device, {source.size, source.depth});
    device.copy_depth(source.target, depth_.target(device), source.size);
}

gfx::TargetId PictureCopies::next_color(gfx::Device& device) {
    next_color_.reserve(device, color_.options());
    return next_color_.target(device);
}

void PictureCopies::bind(DeviceCache& cache) const {
    gfx::Device& device = cache.device();
    const auto bind_one = [&](unsigned unit, const DrawableTexture& copy, bool smooth) {
        const bool taken = copy.texture() != gfx::TextureId{};
        device.bind(unit, taken ? copy.texture() : cache.blank(gfx::TextureKind::flat),
                    device.sampler({.smooth = smooth, .mipmaps = taken && copy.options().levels > 1}));
    };
    bind_one(slot::picture, color_,
             color_.options().format != gfx::Format::rgba32_float || device.capabilities().filters_float32);
    bind_one(slot::picture_light, light_, true);
    bind_one(slot::picture_depth, depth_, false);
}

void PictureCopies::release(gfx::Device& device) {
    for (DrawableTexture* copy : {&color_, &next_color_, &light_, &depth_}) copy->release(device);
}

}  // namespace dio
