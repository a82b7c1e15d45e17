#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "diorama/core/function_ref.h"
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

/// With its color multiplied by its alpha, as blending and filtering want it.
[[nodiscard]] inline Rgba8 premultiplied(Rgba8 pixel) {
    const auto times = [&](int channel) { return static_cast<std::uint8_t>((channel * pixel.a + 127) / 255); };
    return {times(pixel.r), times(pixel.g), times(pixel.b), pixel.a};
}
/// Undoes that.
void unpremultiply(std::span<Rgba8> pixels);

/// What a file holds. The faces of a cube or the slices of a volume stand in a column.
struct DecodedImage {
    Image image{};
    Raster<Vec4> floats{};  ///< Empty, or the linear values of any size that `image` approximates.
    int layers = 1;
    std::vector<Image> mipmaps{};  ///< The file's own, from half the size on. Each is a column of as many layers.
};

class SharedImage;

/// An image that materials can share. One that was decoded keeps its bytes, and lets go of its pixels once a device
/// has them. Safe on any thread, unless it belongs to a DynamicImage.
class ImageAsset final : public Asset {
public:
    /// Reads like a Raster. Asking for its size costs nothing; asking for pixels keeps them while the asset lives.
    template <class Pixel>
    class Pixels {
    public:
        Pixels(const ImageAsset& asset, Raster<Pixel> DecodedImage::* part)
            : asset_(asset), part_(part), size_(((*asset.decoded()).*part).size()) {}
        Pixels(const Pixels&) = delete;
        Pixels& operator=(const Pixels&) = delete;
        ~Pixels() = default;

        [[nodiscard]] Size size() const { return size_; }
        [[nodiscard]] int width() const { return size_.width; }
        [[nodiscard]] int height() const { return size_.height; }
        [[nodiscard]] bool empty() const { return size_.width == 0; }

        [[nodiscard]] const Raster<Pixel>& raster() const { return asset_.kept().*part_; }
        operator const Raster<Pixel>&() const { return raster(); }
        [[nodiscard]] std::span<const Pixel> pixels() const { return raster().pixels(); }
        [[nodiscard]] const Pixel& at(int x, int y) const { return raster().at(x, y); }
        bool operator==(const Raster<Pixel>& other) const { return raster() == other; }
        bool operator==(const Pixels& other) const { return raster() == other.raster(); }

    private:
        const ImageAsset& asset_;
        Raster<Pixel> DecodedImage::* part_;
        Size size_;
    };
    using Decoder = DecodedImage (*)(std::string_view bytes);

    explicit ImageAsset(Image pixels, std::filesystem::path source = {});
    /// With a decoder, `bytes` must decode to `pixels`.
    ImageAsset(DecodedImage pixels, std::filesystem::path source, std::string bytes, Decoder decoder);
    ~ImageAsset() override;

    /// The pixels for as long as the result is held. They are decoded again if they have been let go.
    [[nodiscard]] std::shared_ptr<const DecodedImage> decoded() const;
    /// Lets go of the pixels, if they can be decoded again and nothing refers to them.
    void release_pixels() const;
    /// Whether it has its pixels in memory.
    [[nodiscard]] bool holds_pixels() const;
    /// 0 if it never changes. That of a DynamicImage grows with each edit.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    /// Whether it came from drawn_image().
    [[nodiscard]] bool drawn() const { return drawn_; }

private:
    friend class DynamicImage;
    friend SharedImage drawn_image();
    struct Store;

    [[nodiscard]] const DecodedImage& kept() const;

    std::unique_ptr<Store> store_;
    std::uint64_t revision_ = 0;
    bool drawn_ = false;

public:
    const Pixels<Rgba8> image{*this, &DecodedImage::image};   ///< Empty if the file is missing; none is then drawn.
    const Pixels<Vec4> floats{*this, &DecodedImage::floats};  ///< Empty, or the values that `image` approximates.
    const std::filesystem::path file;                         ///< Empty unless it was read from a file of its own.
    const std::string encoded;                                ///< The bytes that it was decoded from, if any.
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
/// The same in gray, as for a texture of depths.
[[nodiscard]] SharedImage share(const Raster<float>& values);
/// An image whose pixels exist only on the device, where a render target, a pass or a kernel draws them and gives them
/// their size. Until then, and on the CPU, it is one transparent pixel.
[[nodiscard]] SharedImage drawn_image();
/// The nearest bytes to linear values.
[[nodiscard]] Image to_image(const Raster<Vec4>& values);

/// An image that a program changes in place. Whatever shows it follows, with no new material or texture.
/// Copies are the same image. Edit it on the thread that draws it.
class DynamicImage {
public:
    /// Throws if the image is empty.
    explicit DynamicImage(Image first);

    /// Throws if `change` gives the image another size; it is then blank.
    void edit(const FunctionRef<void(Image&)>& change) const;
    [[nodiscard]] const Image& pixels() const { return asset_->image; }
    /// For a texture or a HudSprite.
    operator SharedImage() const { return {asset_}; }

private:
    std::shared_ptr<ImageAsset> asset_;
};

template <>
struct PropertyTraits<SharedImage> : detail::AssetTraits<ImageAsset, PropertyKind::image> {
    static bool equal(const SharedImage& a, const SharedImage& b) { return a.get() == b.get(); }
};

}  // namespace dio
