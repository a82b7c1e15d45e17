#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "diorama/core/property_traits.h"

namespace dio {

inline constexpr int largest_image_side = 32768;
inline constexpr std::int64_t most_image_pixels = std::int64_t{1} << 28;

/// Throws unless both sides are at least 1 and within the limits above.
void check_image_size(Size size);

/// Pixels in rows from the top.
template <class Pixel>
class Raster {
public:
    Raster() = default;
    /// Throws as check_image_size() does.
    explicit Raster(Size size, const Pixel& fill = Pixel{}) : size_(size) {
        check_image_size(size);
        pixels_.assign(static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height), fill);
    }

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] int width() const { return size_.width; }
    [[nodiscard]] int height() const { return size_.height; }
    [[nodiscard]] bool empty() const { return pixels_.empty(); }
    [[nodiscard]] std::span<Pixel> pixels() { return pixels_; }
    [[nodiscard]] std::span<const Pixel> pixels() const { return pixels_; }
    /// The pixel must be inside the image.
    [[nodiscard]] Pixel& at(int x, int y) { return pixels_[index(x, y)]; }
    [[nodiscard]] const Pixel& at(int x, int y) const { return pixels_[index(x, y)]; }
    bool operator==(const Raster&) const = default;

private:
    [[nodiscard]] std::size_t index(int x, int y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(size_.width) + static_cast<std::size_t>(x);
    }

    Size size_;
    std::vector<Pixel> pixels_;
};

/// A Color in a byte a channel.
struct Rgba8 {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 255;
    bool operator==(const Rgba8&) const = default;
};

[[nodiscard]] Rgba8 to_rgba8(const Color& color);
[[nodiscard]] Color to_color(Rgba8 pixel);

using Image = Raster<Rgba8>;
using HdrImage = Raster<Vec3>;  ///< Linear light.

/// The image filtered down to a smaller size; `srgb` says whether its values are colors or data.
[[nodiscard]] Image shrink(const Image& image, Size size, bool srgb);
[[nodiscard]] HdrImage shrink(const HdrImage& image, Size size);

/// An image that materials can share.
class ImageAsset final : public Asset {
public:
    explicit ImageAsset(Image pixels, std::filesystem::path source = {}, std::string source_bytes = {},
                        Raster<Vec4> values = {})
        : image(std::move(pixels)),
          file(std::move(source)),
          encoded(std::move(source_bytes)),
          floats(std::move(values)) {}

    const Image image;                 ///< Empty if the file is missing; materials then draw without it.
    const std::filesystem::path file;  ///< Empty unless it was read from a file of its own.
    const std::string encoded;         ///< The PNG or JPEG that it came from, so that saving loses nothing.
    const Raster<Vec4> floats;         ///< Empty, or the linear values of any size that `image` approximates.
};

class SharedImage : public std::shared_ptr<const ImageAsset> {
public:
    SharedImage() = default;
    SharedImage(std::nullptr_t) {}
    SharedImage(std::shared_ptr<const ImageAsset> asset) : shared_ptr(std::move(asset)) {}
    SharedImage(const SharedImage&) = default;
    SharedImage(SharedImage&&) = default;
    SharedImage& operator=(const SharedImage&) = default;
    SharedImage& operator=(SharedImage&&) = default;
    /// Harmless if it runs twice. GCC 12 does that to the members of a nested aggregate when a later
    /// initializer throws, as in `{.texture = {wood}, .normal_texture = {or_throw(load_image(file))}}`.
    ~SharedImage();
};

[[nodiscard]] SharedImage share(Image image);
/// Textures read the values as they are, with no limit and no sRGB curve.
[[nodiscard]] SharedImage share(Raster<Vec4> values);

template <>
struct PropertyTraits<SharedImage> : detail::AssetTraits<ImageAsset, PropertyKind::image> {
    static bool equal(const SharedImage& a, const SharedImage& b) { return a.get() == b.get(); }
};

}  // namespace dio
