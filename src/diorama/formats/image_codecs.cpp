#include "diorama/formats/image_codecs.h"

#include <spng.h>
#include <stb_image.h>
#include <tinyexr.h>
#include <turbojpeg.h>

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/formats/binary.h"

namespace dio {
namespace {

struct Free {
    template <class T>
    void operator()(T* block) const {
        std::free(block);
    }
};
template <class T>
using Allocated = std::unique_ptr<T, Free>;
using PngContext = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

/// No format packs more than about 8,300 pixels into a byte, so a larger claim is damage.
Size checked_size(std::int64_t width, std::int64_t height, std::string_view bytes) {
    constexpr std::int64_t side_limit = std::numeric_limits<int>::max();
    const Size size{static_cast<int>(std::min(width, side_limit)), static_cast<int>(std::min(height, side_limit))};
    check_image_size(size);
    if (width * height > 10'000 * std::ssize(bytes)) {
        fail("the header claims {}x{} pixels, which {} bytes cannot hold", width, height, bytes.size());
    }
    return size;
}

void check_png(int status) {
    if (status != 0) fail("damaged PNG: {}", spng_strerror(status));
}

Image decode_png(std::string_view bytes) {
    const PngContext png(spng_ctx_new(0), spng_ctx_free);
    check_png(spng_set_png_buffer(png.get(), bytes.data(), bytes.size()));
    spng_ihdr header{};
    check_png(spng_get_ihdr(png.get(), &header));
    Image image(checked_size(header.width, header.height, bytes));
    check_png(spng_decode_image(png.get(), image.pixels().data(), image.pixels().size_bytes(), SPNG_FMT_RGBA8,
                                SPNG_DECODE_TRNS));
    return image;
}

int stb_length(std::string_view bytes) {
    return static_cast<int>(std::min<std::size_t>(bytes.size(), std::numeric_limits<int>::max()));
}

Size stb_size(std::string_view bytes) {
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(unsigned_bytes(bytes), stb_length(bytes), &width, &height, nullptr) == 0) {
        fail("not a PNG, JPEG, BMP, TGA, GIF, PSD, PNM or HDR image");
    }
    return checked_size(width, std::abs(std::int64_t{height}), bytes);
}

Image decode_with_stb(std::string_view bytes) {
    Size size = stb_size(bytes);
    const Allocated<stbi_uc> pixels(
        stbi_load_from_memory(unsigned_bytes(bytes), stb_length(bytes), &size.width, &size.height, nullptr, 4));
    if (!pixels) fail("damaged image: {}", stbi_failure_reason());
    Image image(size);
    std::copy_n(pixels.get(), image.pixels().size_bytes(), &image.pixels()[0].r);
    return image;
}

Image decode_jpeg(std::string_view bytes) {
    const std::unique_ptr<std::remove_pointer_t<tjhandle>, decltype(&tjDestroy)> jpeg(tjInitDecompress(), tjDestroy);
    int width = 0;
    int height = 0;
    int sampling = 0;
    int space = 0;
    if (tjDecompressHeader3(jpeg.get(), unsigned_bytes(bytes), bytes.size(), &width, &height, &sampling, &space) != 0 &&
        width == 0) {
        fail("damaged JPEG: {}", tjGetErrorStr2(jpeg.get()));
    }
    // libjpeg-turbo does not turn inks into RGB.
    if (space == TJCS_CMYK || space == TJCS_YCCK) return decode_with_stb(bytes);
    Image image(checked_size(width, height, bytes));
    if (tjDecompress2(jpeg.get(), unsigned_bytes(bytes), bytes.size(), &image.pixels()[0].r, width, 0, height,
                      TJPF_RGBA, TJFLAG_LIMITSCANS) != 0) {
        // Cameras write files with harmless flaws, but a cut one would be gray from the cut on.
        const std::string_view cause = tjGetErrorStr2(jpeg.get());
        if (tjGetErrorCode(jpeg.get()) == TJERR_FATAL || cause.find("remature end") != std::string_view::npos) {
            fail("damaged JPEG: {}", cause);
        }
    }
    return image;
}

HdrImage to_light(const float* channels, Size size, std::size_t stride) {
    HdrImage image(size);
    for (Vec3& pixel : image.pixels()) {
        const Vec3 light(channels[0], channels[1], channels[2]);
        pixel = is_finite(light) ? glm::max(light, 0.0F) : Vec3(0);
        channels += stride;
    }
    return image;
}

HdrImage decode_exr(std::string_view bytes) {
    float* channels = nullptr;
    const char* cause = nullptr;
    Size size;
    const int status =
        LoadEXRFromMemory(&channels, &size.width, &size.height, unsigned_bytes(bytes), bytes.size(), &cause);
    const Allocated<float> owner(channels);
    const std::unique_ptr<const char, decltype(&FreeEXRErrorMessage)> message(cause, FreeEXRErrorMessage);
    if (status != TINYEXR_SUCCESS) fail("unreadable OpenEXR image: {}", cause == nullptr ? "damaged" : cause);
    return to_light(channels, size, 4);
}

}  // namespace

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }
bool is_jpeg(std::string_view bytes) { return bytes.starts_with("\xFF\xD8\xFF"); }

Image decode_pixels(std::string_view bytes) {
    if (is_png(bytes)) return decode_png(bytes);
    return is_jpeg(bytes) ? decode_jpeg(bytes) : decode_with_stb(bytes);
}

HdrImage decode_light(std::string_view bytes) {
    if (bytes.starts_with("\x76\x2F\x31\x01")) return decode_exr(bytes);
    if (stbi_is_hdr_from_memory(unsigned_bytes(bytes), stb_length(bytes)) != 0) {
        Size size = stb_size(bytes);
        // stb 2.27 never returns from a run of length zero, which is what it reads past the end of a cut file.
        // These bytes instead make a run that is too long for its row, or a row with a bad header.
        const std::string guarded =
            std::string(bytes) + std::string(4 * static_cast<std::size_t>(size.width) + 16, '\xFF');
        const Allocated<float> channels(stbi_loadf_from_memory(unsigned_bytes(guarded), stb_length(guarded),
                                                               &size.width, &size.height, nullptr, 3));
        if (!channels ||
            channels.get()[3 * static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height) - 1] >
                1e37F) {
            fail("damaged Radiance image: it is cut short, or its rows are malformed");
        }
        return to_light(channels.get(), size, 3);
    }
    const Image image = decode_pixels(bytes);
    HdrImage light(image.size());
    std::ranges::transform(image.pixels(), light.pixels().begin(),
                           [](Rgba8 pixel) { return Vec3(to_linear(to_color(pixel))); });
    return light;
}

std::string encode_png(const Image& image) {
    const PngContext png(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    spng_ihdr header{};
    header.width = static_cast<std::uint32_t>(image.width());
    header.height = static_cast<std::uint32_t>(image.height());
    header.bit_depth = 8;
    header.color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
    check_png(spng_set_option(png.get(), SPNG_ENCODE_TO_BUFFER, 1));
    // Four times faster than the default, for files a sixth larger.
    check_png(spng_set_option(png.get(), SPNG_IMG_COMPRESSION_LEVEL, 3));
    check_png(spng_set_option(png.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP));
    check_png(spng_set_ihdr(png.get(), &header));
    check_png(spng_encode_image(png.get(), image.pixels().data(), image.pixels().size_bytes(), SPNG_FMT_PNG,
                                SPNG_ENCODE_FINALIZE));
    std::size_t size = 0;
    int status = 0;
    const Allocated<char> bytes(static_cast<char*>(spng_get_png_buffer(png.get(), &size, &status)));
    check_png(status);
    return {bytes.get(), size};
}

std::string encode_exr(const Raster<float>& image) {
    EXRChannelInfo channel{};
    channel.name[0] = 'Y';
    int pixel_type = TINYEXR_PIXELTYPE_FLOAT;
    EXRHeader header;
    InitEXRHeader(&header);
    header.num_channels = 1;
    header.channels = &channel;
    header.pixel_types = header.requested_pixel_types = &pixel_type;
    header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;

    std::vector<float> values(image.pixels().begin(), image.pixels().end());
    auto* plane = reinterpret_cast<unsigned char*>(values.data());
    EXRImage picture;
    InitEXRImage(&picture);
    picture.num_channels = 1;
    picture.images = &plane;
    picture.width = image.width();
    picture.height = image.height();

    unsigned char* bytes = nullptr;
    const std::size_t size = SaveEXRImageToMemory(&picture, &header, &bytes, nullptr);
    const Allocated<unsigned char> owner(bytes);
    if (size == 0) fail("cannot encode it as OpenEXR");
    return std::string(bytes_of(std::span<const unsigned char>(bytes, size)));
}

std::string encode_pfm(const Raster<float>& image) {
    std::string bytes = fmt::format("Pf\n{} {}\n-1.0\n", image.width(), image.height());
    for (int y = image.height() - 1; y >= 0; --y) {
        bytes += bytes_of(std::span(&image.at(0, y), static_cast<std::size_t>(image.width())));
    }
    return bytes;
}

}  // namespace dio
