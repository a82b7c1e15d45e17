#include "diorama/formats/raw_heights.h"

#include <algorithm>

#include "diorama/asset/files.h"
#include "diorama/core/fail.h"
#include "diorama/formats/binary.h"
#include "diorama/formats/file_pieces.h"

namespace dio {
namespace raw_heights {
namespace {

constexpr std::int64_t most_held_samples = std::int64_t{4097} * 4097;

int bytes_of_sample(RawSample sample) {
    if (sample == RawSample::float32) return 4;
    return sample == RawSample::uint8 ? 1 : 2;
}

/// Zero if the count is no square.
std::int64_t side_of(std::int64_t count) {
    const std::int64_t side = std::llround(std::sqrt(static_cast<double>(count)));
    return side * side == count ? side : 0;
}

class RawFile final : public HeightSource {
public:
    RawFile(const Layout& given, std::unique_ptr<FilePieces> file, const RawLayout& raw)
        : HeightSource(given), file_(std::move(file)), raw_(raw) {}

private:
    [[nodiscard]] float decode(std::string_view bytes) const {
        std::array<char, 4> own{};
        std::ranges::copy(bytes, own.begin());
        if (raw_.big_endian) std::ranges::reverse(std::span(own).first(bytes.size()));
        const auto word = std::bit_cast<std::uint32_t>(own);
        if (raw_.sample == RawSample::uint8) return static_cast<float>(word) / 255;
        if (raw_.sample == RawSample::uint16) return static_cast<float>(word) / 65535;
        if (raw_.sample == RawSample::int16)
            return word == 0x8000 ? height_hole : static_cast<float>(static_cast<std::int16_t>(word));
        const auto height = std::bit_cast<float>(word);
        return std::abs(height) <= largest_height ? height : height_hole;
    }

    void fill(const HeightRegion& region, std::span<float> heights) const override {
        const std::int64_t each = bytes_of_sample(raw_.sample);
        for (int row = 0; row < region.rows; ++row) {
            const std::int64_t first = std::int64_t{region.z + row * region.step} * layout.size.width + region.x;
            const std::string bytes =
                file_->read(first * each, ((region.columns - 1) * region.step + 1) * each, "a row");
            for (int column = 0; column < region.columns; ++column)
                heights[region.index(column, row)] =
                    decode({bytes.data() + each * column * region.step, static_cast<std::size_t>(each)});
        }
    }

    std::unique_ptr<FilePieces> file_;
    RawLayout raw_;
};

}  // namespace
}  // namespace raw_heights

SharedHeights open_raw_heights(const std::filesystem::path& file, RawLayout raw) {
    using namespace raw_heights;
    auto pieces = std::make_unique<FilePieces>(file);
    const std::string name = pieces->name();
    const std::int64_t bytes = pieces->size();
    if (const std::string extension = extension_of(file); raw.sample == RawSample::automatic) {
        const bool narrow = extension == ".r8" || (extension == ".raw" && raw.columns == 0 && side_of(bytes) > 0);
        raw.sample = narrow ? RawSample::uint8 : RawSample::uint16;
        if (extension == ".r32") raw.sample = RawSample::float32;
    }
    const int each = bytes_of_sample(raw.sample);
    const std::int64_t columns = raw.columns > 0 ? raw.columns : side_of(bytes / each);
    if (columns == 0 || bytes % (columns * each) != 0) {
        fail("{}: its {} bytes are {} of {}-bit samples; it is cut short, or needs another raw layout", name, bytes,
             raw.columns > 0 ? fmt::format("no whole rows of {}", columns) : "no square", 8 * each);
    }
    const auto side = [](std::int64_t count) { return static_cast<int>(std::min<std::int64_t>(count, 1 << 30)); };
    const Size size{side(columns), side(bytes / each / columns)};
    const bool relative = raw.sample == RawSample::uint8 || raw.sample == RawSample::uint16;
    const HeightSource::Layout layout =
        relative ? HeightSource::Layout{.size = size, .lowest = 0, .highest = 1, .relative = true}
                 : HeightSource::Layout{.size = size};
    return at_place([&] { return std::string_view(name); },
                    [&]() -> SharedHeights {
                        auto streamed = std::make_shared<RawFile>(layout, std::move(pieces), raw);
                        if (bytes / each > most_held_samples || std::max(size.width, size.height) > largest_image_side)
                            return streamed;
                        Raster<float> heights(size);
                        streamed->read({0, 0, size.width, size.height}, heights.pixels());
                        return grid_heights(std::move(heights), Vec2(1), relative);
                    });
}

}  // namespace dio
