#include "diorama/formats/height_files.h"

#include <stb_image.h>

#include <algorithm>

#include "diorama/asset/files.h"
#include "diorama/core/fail.h"
#include "diorama/core/property_list.h"
#include "diorama/core/text.h"
#include "diorama/formats/binary.h"
#include "diorama/formats/file_cache.h"
#include "diorama/formats/grd.h"
#include "diorama/formats/htf.h"
#include "diorama/formats/image_codecs.h"
#include "diorama/formats/image_files.h"
#include "diorama/formats/raw_heights.h"

namespace dio {
namespace height_files {
namespace {

/// Exact for grays.
float brightness(float red, float green, float blue) { return green + (red - green) * 0.3F + (blue - green) * 0.11F; }

/// Empty unless the bytes are a PNG or a binary PGM of 16 bits.
Raster<float> deep_pixels(std::string_view bytes, Size size) {
    const int length = static_cast<int>(std::min<std::size_t>(bytes.size(), std::numeric_limits<int>::max()));
    const bool is_pgm = bytes.starts_with("P5");
    if (!(is_png(bytes) || is_pgm) || stbi_is_16_bit_from_memory(unsigned_bytes(bytes), length) == 0) return {};
    Raster<float> heights(size);
    const std::span<float> pixels = heights.pixels();
    if (is_pgm) {
        if (bytes.size() < 2 * pixels.size()) return {};
        const unsigned char* data = unsigned_bytes(bytes.substr(bytes.size() - 2 * pixels.size()));
        for (std::size_t at = 0; at < pixels.size(); ++at)
            pixels[at] = static_cast<float>(data[2 * at] * 256 + data[2 * at + 1]) / 65535;
        return heights;
    }
    Size found;
    const std::unique_ptr<stbi_us, decltype(&stbi_image_free)> data(
        stbi_load_16_from_memory(unsigned_bytes(bytes), length, &found.width, &found.height, nullptr, 1),
        stbi_image_free);
    if (!data || found != size) fail("its 16-bit pixels cannot be decoded");
    std::ranges::transform(std::span(data.get(), pixels.size()), pixels.begin(),
                           [](stbi_us value) { return static_cast<float>(value) / 65535; });
    return heights;
}

SharedHeights read_heights(const std::filesystem::path& file, const RawLayout& raw) {
    const std::string extension = extension_of(file);
    if (extension == ".htf") return open_htf(file);
    if (extension == ".grd" || extension == ".asc") return read_grd(Source::open(file));
    if (is_height_file(file)) return open_raw_heights(file, raw);
    const SharedImage image = or_throw(load_image(file));
    return at_place([&] { return on_one_line(file.string()); }, [&] { return image_heights(*image); });
}

}  // namespace
}  // namespace height_files

void RawLayout::describe(PropertyList<RawLayout>& list) {
    list.name("RawLayout", "How a file of bare samples is laid out.");
    list.add("columns", &RawLayout::columns, "0 for a square.", {.at_least = 0, .at_most = most_height_samples});
    list.add("sample", &RawLayout::sample, "The type of each.");
    list.add("big_endian", &RawLayout::big_endian, "The high byte comes first.");
}

bool is_height_file(const std::filesystem::path& file) {
    constexpr auto extensions =
        std::to_array<std::string_view>({".asc", ".grd", ".htf", ".r16", ".r32", ".r8", ".raw"});
    return std::ranges::count(extensions, extension_of(file)) > 0;
}

Result<SharedHeights> load_heights(const std::filesystem::path& file, const RawLayout& raw) {
    static FileCache<HeightSource> cache;
    return attempt([&] {
        check_properties(raw);
        return cache.get(
            or_throw(locate_file(file)), [&](FileStamps& /*stamps*/) { return height_files::read_heights(file, raw); },
            fmt::format("{} {} {}", raw.columns, static_cast<int>(raw.sample), raw.big_endian));
    });
}

SharedHeights image_heights(const ImageAsset& image) {
    using height_files::brightness;
    if (image.image.empty()) fail("the image is missing");
    if (Raster<float> deep = height_files::deep_pixels(image.encoded, image.image.size()); !deep.empty())
        return grid_heights(std::move(deep), Vec2(1), true);
    const std::shared_ptr<const DecodedImage> decoded = image.decoded();
    Raster<float> heights(decoded->image.size());
    if (decoded->floats.empty()) {
        std::ranges::transform(decoded->image.pixels(), heights.pixels().begin(),
                               [](Rgba8 pixel) { return brightness(pixel.r, pixel.g, pixel.b) / 255; });
    } else {
        std::ranges::transform(decoded->floats.pixels(), heights.pixels().begin(),
                               [](const Vec4& pixel) { return brightness(pixel.r, pixel.g, pixel.b); });
    }
    return grid_heights(std::move(heights), Vec2(1), decoded->floats.empty());
}

Result<> save_heights(const HeightSource& source, const std::filesystem::path& file) {
    const std::string name = on_one_line(file.string());
    if (extension_of(file) != ".htf") return failure(name + ": heights are saved as .htf");
    if (source.layout.endless()) return failure(name + ": endless heights cannot be saved");
    return attempt([&] { or_throw(write_file(file, write_htf(source))); });
}

}  // namespace dio
