#include "diorama/render/slots.h"

#include "diorama/core/fail.h"

namespace dio {
namespace {

void check_side(const gfx::Device& device, Size size) {
    const int largest = device.capabilities().largest_target;
    if (std::max(size.width, size.height) > largest || std::min(size.width, size.height) < 1)
        fail("cannot draw {}x{} pixels: the driver allows 1 to {} a side", size.width, size.height, largest);
}

}  // namespace

gfx::TargetId TargetSlot::get(gfx::Device& device, const gfx::TargetOptions& options) {
    if (target_ == gfx::TargetId{} || options != options_) {
        check_side(device, options.size);
        release(device);
        target_ = or_throw(device.make_target(options));
        options_ = options;
    }
    return target_;
}

bool DrawableTexture::reserve(gfx::Device& device, const gfx::TextureOptions& options) {
    if (texture_ != gfx::TextureId{} && options == options_) return false;
    check_side(device, options.size);
    release(device);
    texture_ = device.make_texture(options);
    options_ = options;
    targets_.resize(static_cast<std::size_t>(options.kind == gfx::TextureKind::cube ? 6 : options.slices));
    return true;
}

gfx::TargetId DrawableTexture::target(gfx::Device& device, int face) {
    gfx::TargetId& target = targets_.at(static_cast<std::size_t>(face));
    if (target == gfx::TargetId{}) target = or_throw(device.make_target(texture_, face));
    return target;
}

void DrawableTexture::release(gfx::Device& device) {
    for (const gfx::TargetId target : targets_) device.destroy(target);
    targets_.clear();
    device.destroy(std::exchange(texture_, {}));
}

gfx::TextureId DrawnTexture::read(gfx::Device& device, bool mipmaps) {
    if (mipmaps && front.options().levels > 1 && std::exchange(stale_mipmaps, false))
        device.make_mipmaps(front.texture());
    return front.texture();
}

void DrawnTexture::release(gfx::Device& device) {
    front.release(device);
    back.release(device);
}

int mipmap_levels(Size size) {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.width, size.height))));
}

}  // namespace dio
