#include "diorama/render/canvas.h"

#include "diorama/core/fail.h"

namespace dio {
namespace {

gfx::Format color_format(const ViewSettings& settings) {
    if (settings.color_bits == 16) return gfx::Format::rgb5_alpha1;
    return settings.color_bits == 30 ? gfx::Format::rgb10_alpha2 : gfx::Format::rgba8;
}

gfx::Format depth_format(const ViewSettings& settings) {
    const bool wide = settings.depth_bits == 32;
    if (settings.stencil_bits > 0) return wide ? gfx::Format::depth32_float_stencil8 : gfx::Format::depth24_stencil8;
    if (settings.depth_bits == 16) return gfx::Format::depth16;
    return wide ? gfx::Format::depth32_float : gfx::Format::depth24;
}

void check_size(const gfx::Device& device, Size size) {
    check_image_size(size);
    if (const int largest = device.capabilities().largest_target; std::max(size.width, size.height) > largest) {
        fail("cannot draw {}x{} pixels: the driver allows {} a side at most", size.width, size.height, largest);
    }
}

template <class Pixel>
Raster<Pixel> read_upright(gfx::Device& device, gfx::TargetId target, Size size) {
    Raster<Pixel> image(size);
    device.read(target, size, std::as_writable_bytes(image.pixels()));
    for (int y = 0; y < size.height / 2; ++y) {
        std::swap_ranges(&image.at(0, y), &image.at(0, y) + size.width, &image.at(0, size.height - 1 - y));
    }
    return image;
}

}  // namespace

gfx::TargetOptions target_options(const gfx::Device& device, Size size, const ViewSettings& settings) {
    return {size, color_format(settings), depth_format(settings),
            std::min(settings.samples, device.capabilities().most_samples)};
}

Size drawn_size(const gfx::Device& device, Size size, const ViewSettings& settings) {
    check_size(device, size);
    const auto scaled = [&](int side) {
        const auto wanted = static_cast<int>(std::lround(static_cast<float>(side) * settings.quality.resolution));
        return std::clamp(wanted, 1, device.capabilities().largest_target);
    };
    return {scaled(size.width), scaled(size.height)};
}

Destination Canvas::begin(gfx::Device& device, Size size, const ViewSettings& settings, bool for_window, bool as_copy) {
    gfx::TargetOptions options = target_options(device, drawn_size(device, size, settings), settings);
    if (as_copy) options.samples = 1;
    size_ = size;
    samples_ = options.samples;
    const bool direct = for_window && settings.clear && settings.transparent_layers == 0 &&
                        options == gfx::TargetOptions{size, gfx::Format::rgba8, gfx::Format::depth24, 1};
    current_ = {direct ? gfx::TargetId{} : drawn_.get(device, options),
                options.size,
                {0, 0, options.size.width, options.size.height},
                options.color,
                *options.depth};
    return current_;
}

gfx::TargetId Canvas::resolve(gfx::Device& device) {
    if (samples_ == 1) return current_.target;
    const gfx::TargetId target = resolved_.get(device, {current_.size, current_.format});
    device.copy(current_.target, current_.size, target, current_.size);
    return target;
}

void Canvas::copy_to_window(gfx::Device& device) {
    if (current_.target != gfx::TargetId{}) device.copy(resolve(device), current_.size, {}, size_);
}

Image Canvas::read(gfx::Device& device) {
    gfx::TargetId target = resolve(device);
    if (current_.size != size_) {
        const gfx::TargetId scaled = scaled_.get(device, {size_});
        device.copy(std::exchange(target, scaled), current_.size, scaled, size_);
    }
    Image image = read_upright<Rgba8>(device, target, size_);
    // Targets hold colors that are multiplied by their alpha, and images do not.
    unpremultiply(image.pixels());
    return image;
}

Destination Canvas::begin_data(gfx::Device& device, Size size) {
    check_size(device, size);
    constexpr gfx::Format format = gfx::Format::rgba32_unsigned;
    current_ = {data_.get(device, {size, format, gfx::Format::depth24}), size, {0, 0, size.width, size.height}, format};
    return current_;
}

Raster<glm::uvec4> Canvas::read_data(gfx::Device& device, Size size) {
    return read_upright<glm::uvec4>(device, current_.target, size);
}

void Canvas::release(gfx::Device& device) {
    for (TargetSlot* slot : {&drawn_, &resolved_, &scaled_, &data_}) slot->release(device);
}

}  // namespace dio
