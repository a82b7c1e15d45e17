#include "diorama/asset/image.h"

#include <stb_image_resize.h>

#include <algorithm>
#include <atomic>
#include <mutex>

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

void unpremultiply(std::span<Rgba8> pixels) {
    for (Rgba8& pixel : pixels) {
        if (pixel.a == 255 || pixel.a == 0) continue;
        for (std::uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b})
            *channel = static_cast<std::uint8_t>(std::min((*channel * 255 + pixel.a / 2) / pixel.a, 255));
    }
}

struct ImageAsset::Store {
    Store(DecodedImage first, Decoder decode)
        : pixels(std::make_shared<DecodedImage>(std::move(first))), decoder(decode) {}

    /// The mutex must be locked.
    std::shared_ptr<DecodedImage> get(std::string_view bytes) {
        std::shared_ptr<DecodedImage> result = pixels ? pixels : lent.lock();
        if (!result) lent = result = std::make_shared<DecodedImage>(decoder(bytes));
        return result;
    }

    std::mutex mutex;
    std::shared_ptr<DecodedImage> pixels;
    std::weak_ptr<DecodedImage> lent;  ///< Once `pixels` has been released.
    Decoder decoder;
    std::atomic<const DecodedImage*> kept = nullptr;  ///< Set once references to the pixels are out.
};

ImageAsset::ImageAsset(Image pixels, std::filesystem::path source)
    : ImageAsset({std::move(pixels)}, std::move(source), {}, nullptr) {}

ImageAsset::ImageAsset(DecodedImage pixels, std::filesystem::path source, std::string bytes, Decoder decoder)
    : store_(std::make_unique<Store>(std::move(pixels), decoder)), file(std::move(source)), encoded(std::move(bytes)) {}

ImageAsset::~ImageAsset() = default;

std::shared_ptr<const DecodedImage> ImageAsset::decoded() const {
    const std::scoped_lock lock(store_->mutex);
    return store_->get(encoded);
}

const DecodedImage& ImageAsset::kept() const {
    if (store_->kept == nullptr) {
        const std::scoped_lock lock(store_->mutex);
        store_->pixels = store_->get(encoded);
        store_->kept = store_->pixels.get();
    }
    return *store_->kept;
}

void ImageAsset::release_pixels() const {
    const std::scoped_lock lock(store_->mutex);
    if (store_->decoder != nullptr && store_->kept == nullptr && store_->pixels)
        store_->lent = std::exchange(store_->pixels, nullptr);
}

bool ImageAsset::holds_pixels() const {
    const std::scoped_lock lock(store_->mutex);
    return store_->pixels != nullptr;
}

DynamicImage::DynamicImage(Image first) {
    check_image_size(first.size());
    asset_ = std::make_shared<ImageAsset>(std::move(first));
    asset_->revision_ = 1;
}

void DynamicImage::edit(const FunctionRef<void(Image&)>& change) const {
    Image& image = asset_->store_->pixels->image;
    const Size size = asset_->image.size();
    const auto restore_size = [&] {
        if (image.size() == size && !image.empty()) return false;
        image = Image(size);
        return true;
    };
    ++asset_->revision_;
    try {
        change(image);
    } catch (...) {
        restore_size();
        throw;
    }
    if (restore_size()) fail("DynamicImage.edit: the image must stay {}x{}", size.width, size.height);
}

SharedImage share(Image image) { return std::make_shared<const ImageAsset>(std::move(image)); }

SharedImage drawn_image() {
    const auto asset = std::make_shared<ImageAsset>(Image({1, 1}, {0, 0, 0, 0}));
    asset->drawn_ = true;
    return {asset};
}

Image to_image(const Raster<Vec4>& values) {
    Image image(values.size());
    std::ranges::transform(values.pixels(), image.pixels().begin(), [](const Vec4& value) {
        return is_finite(value) ? to_rgba8(from_linear(glm::clamp(value, 0.0F, 1.0F))) : Rgba8{};
    });
    return image;
}

SharedImage share(Raster<Vec4> values) {
    Image image = to_image(values);
    return std::make_shared<const ImageAsset>(DecodedImage{std::move(image), std::move(values)},
                                              std::filesystem::path(), std::string(), nullptr);
}

SharedImage share(const Raster<float>& values) {
    Raster<Vec4> gray(values.size());
    std::ranges::transform(values.pixels(), gray.pixels().begin(), [](float value) { return Vec4(Vec3(value), 1); });
    return share(std::move(gray));
}

}  // namespace dio
