#include "diorama/asset/image.h"

#include <stb_image_resize.h>

#include <algorithm>
#include <atomic>

#include "diorama/core/fail.h"

namespace dio {

void check_image_size(Size size) {
    if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > largest_image_side ||
        std::int64_t{size.width} * size.height > most_image_pixels) {
        fail("an image cannot be {}x{}: each side must be 1 to {}, with {} pixels at most", size.width, size.height,
             largest_image_side, most_image_pixels);
    }
}

Rgba8 to_rgba8(const Color& color) {
    const auto byte = [](float value) {
        return static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.F, 1.F) * 255));
    };
    return {byte(color.r), byte(color.g), byte(color.b), byte(color.a)};
}

Color to_color(Rgba8 pixel) {
    const Vec4 channels = Vec4(pixel.r, pixel.g, pixel.b, pixel.a) / 255.0F;
    return {channels.r, channels.g, channels.b, channels.a};
}

Image shrink(const Image& image, Size size, bool srgb) {
    Image smaller(size);
    const int done =
        stbir_resize_uint8_generic(&image.pixels()[0].r, image.width(), image.height(), 0, &smaller.pixels()[0].r,
                                   size.width, size.height, 0, 4, 3, STBIR_FLAG_ALPHA_PREMULTIPLIED, STBIR_EDGE_CLAMP,
                                   STBIR_FILTER_BOX, srgb ? STBIR_COLORSPACE_SRGB : STBIR_COLORSPACE_LINEAR, nullptr);
    if (done == 0) throw std::bad_alloc();
    return smaller;
}

HdrImage shrink(const HdrImage& image, Size size) {
    HdrImage smaller(size);
    const int done = stbir_resize_float(&image.pixels()[0].r, image.width(), image.height(), 0, &smaller.pixels()[0].r,
                                        size.width, size.height, 0, 3);
    if (done == 0) throw std::bad_alloc();
    return smaller;
}

[[gnu::noinline]] SharedImage::~SharedImage() {
    reset();
    std::atomic_signal_fence(std::memory_order_seq_cst);  // Keeps that store from being dropped as dead.
}

SharedImage share(Image image) { return std::make_shared<const ImageAsset>(std::move(image)); }

SharedImage share(Raster<Vec4> values) {
    Image image(values.size());
    std::ranges::transform(values.pixels(), image.pixels().begin(), [](const Vec4& value) {
        return is_finite(value) ? to_rgba8(from_linear(glm::clamp(value, 0.0F, 1.0F))) : Rgba8{};
    });
    return std::make_shared<const ImageAsset>(std::move(image), std::filesystem::path(), std::string(),
                                              std::move(values));
}

}  // namespace dio
