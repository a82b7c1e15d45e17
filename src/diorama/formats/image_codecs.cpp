#include "diorama/formats/image_codecs.h"

#include <spng.h>
#include <stb_image.h>
#include <tinyexr.h>
#include <turbojpeg.h>
#include <webp/decode.h>
#include <webp/demux.h>

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/formats/binary.h"
#include "diorama/formats/image_orientation.h"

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
        fail("not a PNG, JPEG, WebP, BMP, ICO, TGA, GIF, PSD, PNM, DDS, SVG, HDR or EXR image");
    }
    return checked_size(width, std::abs(std::int64_t{height}), bytes);
}

/// Feeds stb, which takes what lies past the end of a cut file for zeros, and notes whether it asked for any.
struct StbFeed {
    std::string_view rest;
    const char* buffer = nullptr;  ///< stb's own, which it fills ahead of need.
    bool starved = false;

    int read(char* data, std::size_t wanted) {
        if (buffer == nullptr) buffer = data;
        const std::size_t count = rest.copy(data, wanted);
        rest.remove_prefix(count);
        starved = starved || (data == buffer ? count == 0 : count < wanted);
        return static_cast<int>(count);
    }
    void skip(std::size_t count) { rest.remove_prefix(std::min(count, rest.size())); }
};

Image decode_with_stb(std::string_view bytes) {
    Size size = stb_size(bytes);
    StbFeed feed{bytes};
    const stbi_io_callbacks calls{
        [](auto* self, char* data, int count) { return static_cast<StbFeed*>(self)->read(data, std::size_t(count)); },
        [](auto* self, int count) { static_cast<StbFeed*>(self)->skip(std::size_t(count)); },
        [](auto* self) { return static_cast<StbFeed*>(self)->rest.empty() ? 1 : 0; }};
    const Allocated<stbi_uc> pixels(stbi_load_from_callbacks(&calls, &feed, &size.width, &size.height, nullptr, 4));
    if (feed.starved) fail("it is cut short");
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

Image decode_webp(std::string_view bytes) {
    static_cast<void>(checked_piece(bytes, 8, checked_value<std::uint32_t>(bytes, 4)));
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(unsigned_bytes(bytes), bytes.size(), &features) != VP8_STATUS_OK) fail("damaged WebP header");
    Image image({features.width, features.height});
    if (features.has_animation != 0) {
        const WebPData data{unsigned_bytes(bytes), bytes.size()};
        const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> frames(
            WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
        std::uint8_t* first = nullptr;
        int time = 0;
        if (!frames || WebPAnimDecoderGetNext(frames.get(), &first, &time) == 0) fail("damaged WebP animation");
        std::copy_n(first, image.pixels().size_bytes(), &image.pixels()[0].r);
        return image;
    }
    if (WebPDecodeRGBAInto(unsigned_bytes(bytes), bytes.size(), &image.pixels()[0].r, image.pixels().size_bytes(),
                           4 * image.width()) == nullptr) {
        fail("damaged WebP");
    }
    return image;
}

Raster<Vec4> to_floats(const float* channels, Size size) {
    Raster<Vec4> image(size);
    std::copy_n(channels, 4 * image.pixels().size(), &image.pixels()[0].r);
    return image;
}

/// tinyexr allocates whatever a header claims.
void check_exr_size(std::string_view bytes) {
    using namespace std::string_view_literals;
    constexpr std::string_view attribute = "dataWindow\0box2i\0\x10\0\0\0"sv;
    const std::size_t found = bytes.find(attribute);
    if (found == std::string_view::npos) fail("damaged OpenEXR image: its header gives no size");
    const auto box = checked_value<std::array<std::int32_t, 4>>(bytes, found + attribute.size());
    static_cast<void>(checked_size(std::int64_t{box[2]} - box[0] + 1, std::int64_t{box[3]} - box[1] + 1, bytes));
}

Raster<Vec4> decode_exr(std::string_view bytes) {
    check_exr_size(bytes);
    float* channels = nullptr;
    const char* cause = nullptr;
    Size size;
    const int status =
        LoadEXRFromMemory(&channels, &size.width, &size.height, unsigned_bytes(bytes), bytes.size(), &cause);
    const Allocated<float> owner(channels);
    const std::unique_ptr<const char, decltype(&FreeEXRErrorMessage)> message(cause, FreeEXRErrorMessage);
    if (status != TINYEXR_SUCCESS) fail("unreadable OpenEXR image: {}", cause == nullptr ? "damaged" : cause);
    Raster<Vec4> image = to_floats(channels, size);
    // tinyexr copies a lone channel to alpha too. The list of channels then has 19 bytes.
    if (bytes.find(std::string_view("channels\0chlist\0\x13\0\0\0", 20)) != std::string_view::npos) {
        for (Vec4& pixel : image.pixels()) pixel.a = 1;
    }
    return image;
}

Raster<Vec4> decode_radiance(std::string_view bytes) {
    Size size = stb_size(bytes);
    // stb 2.27 never returns from a run of length zero, which is what it reads past the end of a cut file.
    // These bytes instead make a run that is too long for its row, or a row with a bad header.
    const std::string guarded = std::string(bytes) + std::string(4 * static_cast<std::size_t>(size.width) + 16, '\xFF');
    const Allocated<float> channels(
        stbi_loadf_from_memory(unsigned_bytes(guarded), stb_length(guarded), &size.width, &size.height, nullptr, 4));
    Raster<Vec4> image = channels ? to_floats(channels.get(), size) : Raster<Vec4>();
    if (image.empty() || image.pixels().back().b > 1e37F) {
        fail("damaged Radiance image: it is cut short, or its rows are malformed");
    }
    return image;
}

/// `names` has a letter for each channel, in the order of the alphabet, and `values` one whole plane after another.
std::string encode_exr_planes(std::string_view names, std::vector<float> values, Size size) {
    std::vector<EXRChannelInfo> channels(names.size());
    std::vector<int> types(names.size(), TINYEXR_PIXELTYPE_FLOAT);
    std::vector<unsigned char*> planes(names.size());
    for (std::size_t at = 0; at < names.size(); ++at) {
        channels[at].name[0] = names[at];
        planes[at] = reinterpret_cast<unsigned char*>(&values[at * values.size() / names.size()]);
    }
    EXRHeader header;
    InitEXRHeader(&header);
    header.num_channels = static_cast<int>(names.size());
    header.channels = channels.data();
    header.pixel_types = header.requested_pixel_types = types.data();
    header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;

    EXRImage picture;
    InitEXRImage(&picture);
    picture.num_channels = header.num_channels;
    picture.images = planes.data();
    picture.width = size.width;
    picture.height = size.height;

    unsigned char* bytes = nullptr;
    const std::size_t length = SaveEXRImageToMemory(&picture, &header, &bytes, nullptr);
    const Allocated<unsigned char> owner(bytes);
    if (length == 0) fail("cannot encode it as OpenEXR");
    return std::string(bytes_of(std::span<const unsigned char>(bytes, length)));
}

}  // namespace

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }
bool is_jpeg(std::string_view bytes) { return bytes.starts_with("\xFF\xD8\xFF"); }
bool is_webp(std::string_view bytes) {
    return bytes.starts_with("RIFF") && bytes.size() >= 12 && bytes.substr(8, 4) == "WEBP";
}
bool is_dds(std::string_view bytes) { return bytes.starts_with("DDS "); }

DecodedImage decode_pixels(std::string_view bytes) {
    if (is_png(bytes)) return {decode_png(bytes)};
    if (is_jpeg(bytes)) return {upright(decode_jpeg(bytes), bytes)};
    if (is_webp(bytes)) return {decode_webp(bytes)};
    if (bytes.starts_with("BM")) return {decode_bmp(bytes)};
    if (is_dds(bytes)) return decode_dds(bytes);
    if (bytes.starts_with("\x76\x2F\x31\x01")) return {.floats = decode_exr(bytes)};
    if (bytes.starts_with("#?RADIANCE") || bytes.starts_with("#?RGBE")) return {.floats = decode_radiance(bytes)};
    if (bytes.starts_with("8BPS")) return {decode_psd(bytes)};
    const std::optional<std::string> text = text_behind_mark(bytes);
    if (text) bytes = *text;
    if (is_pnm(bytes)) return {decode_pnm(bytes)};
    if (is_pcx(bytes)) return {decode_pcx(bytes)};
    if (is_sgi(bytes)) return {decode_sgi(bytes)};
    if (is_icon(bytes)) return {decode_icon(bytes)};
    return {is_svg(bytes) ? decode_svg(bytes) : decode_with_stb(bytes)};
}

HdrImage decode_light(std::string_view bytes) {
    const auto [image, floats, layers, mipmaps] = decode_pixels(bytes);
    HdrImage light(image.empty() ? floats.size() : image.size());
    std::ranges::transform(image.pixels(), light.pixels().begin(),
                           [](Rgba8 pixel) { return Vec3(to_linear(to_color(pixel))); });
    std::ranges::transform(floats.pixels(), light.pixels().begin(),
                           [](const Vec3 pixel) { return is_finite(pixel) ? glm::max(pixel, 0.0F) : Vec3(0); });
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
    return encode_exr_planes("Y", {image.pixels().begin(), image.pixels().end()}, image.size());
}

std::string encode_exr(const Raster<Vec4>& image) {
    std::vector<float> values;
    values.reserve(4 * image.pixels().size());
    for (int channel = 3; channel >= 0; --channel) {
        for (const Vec4& pixel : image.pixels()) values.push_back(pixel[channel]);
    }
    return encode_exr_planes("ABGR", std::move(values), image.size());
}

std::string encode_pfm(const Raster<float>& image) {
    std::string bytes = fmt::format("Pf\n{} {}\n-1.0\n", image.width(), image.height());
    for (int y = image.height() - 1; y >= 0; --y) {
        bytes += bytes_of(std::span(&image.at(0, y), static_cast<std::size_t>(image.width())));
    }
    return bytes;
}

}  // namespace dio
