#include <algorithm>
#include <numeric>

#include "diorama/core/fail.h"
#include "diorama/core/parallel.h"
#include "diorama/formats/binary.h"
#include "diorama/formats/htf.h"

namespace dio {
namespace htf {
namespace {

constexpr int tile_cells = 64;
constexpr std::int16_t stored_hole = -32768;
constexpr std::int64_t most_written_samples = std::int64_t{32769} * 32769;

void append_row(std::string& bytes, std::span<const std::int16_t> row) {
    std::string changes(1, '\1');
    for (std::size_t at = 0; at < row.size(); ++at) {
        const int change = at == 0 ? 0 : row[at] - row[at - 1];
        if (at > 0) append_value(changes, static_cast<std::int8_t>(std::abs(change) < 128 ? change : -128));
        if (at == 0 || std::abs(change) >= 128) append_value(changes, row[at]);
    }
    if (changes.size() > row.size_bytes()) changes = '\0' + std::string(bytes_of(row));
    bytes += changes;
}

struct PackedTile {
    std::string entry;  ///< Without its offset.
    std::string data;
};

/// `area` counts from the southwest of a level of `size`, whose samples are `step` apart.
PackedTile pack(const HeightSource& source, const Footer& footer, Size size, int step, const Rect& area) {
    const HeightRegion region{area.x * step, (size.height - area.y - area.height) * step, area.width, area.height,
                              step};
    std::vector<std::int16_t> samples(region.count());
    const double steps = footer.scale > 0 ? 1 / footer.scale : 0;
    std::ranges::transform(source.read(region), samples.begin(), [&](float height) {
        const double stored = std::clamp((height - footer.offset) * steps, -32767.0, 32767.0);
        return std::isnan(stored) ? stored_hole : static_cast<std::int16_t>(std::lrint(stored));
    });
    const auto [lowest, highest] = std::ranges::minmax(samples);
    const auto mean = static_cast<std::int16_t>(std::accumulate(samples.begin(), samples.end(), std::int64_t{0}) /
                                                std::ssize(samples));
    PackedTile tile;
    append_value(tile.entry, std::array{area.x, area.y, area.width, area.height});
    append_value(tile.entry, std::array{lowest, highest, mean});
    for (int row = area.height; row-- > 0 && lowest != highest;)
        append_row(tile.data, std::span(samples).subspan(region.index(0, row), static_cast<std::size_t>(area.width)));
    return tile;
}

/// Returns the offset of its index.
std::int64_t append_level(std::string& bytes, const HeightSource& source, const Footer& footer, Size size, int step) {
    const auto tiles_along = [](int samples) { return std::max((samples - 2) / tile_cells + 1, 1); };
    std::string index;
    append_value(index, tiles_along(size.width) * tiles_along(size.height));
    std::vector<PackedTile> row(static_cast<std::size_t>(tiles_along(size.width)));
    for (int y = 0; y < tiles_along(size.height) * tile_cells; y += tile_cells) {
        parallel_each(row.size(), 4, [&](std::size_t at) {
            const int x = static_cast<int>(at) * tile_cells;
            row[at] = pack(source, footer, size, step,
                           {x, y, std::min(tile_cells + 1, size.width - x), std::min(tile_cells + 1, size.height - y)});
        });
        for (const PackedTile& tile : row) {
            index += tile.entry;
            append_value(index, std::int64_t{std::ssize(bytes)});
            bytes += tile.data;
        }
    }
    bytes += index;
    return std::ssize(bytes) - std::ssize(index);
}

Footer footer_for(const HeightSource& source) {
    const HeightSource::Layout& layout = source.layout;
    float lowest = layout.tight ? layout.lowest : largest_height;
    float highest = layout.tight ? layout.highest : -largest_height;
    for (int z = 0; z < layout.size.height && !layout.tight; z += 16) {
        for (const float height : source.read({0, z, layout.size.width, 16})) {
            lowest = height < lowest ? height : lowest;
            highest = height > highest ? height : highest;
        }
    }
    if (lowest > highest) fail("there are no heights to save, only holes");
    return {(double{highest} - lowest) / 65534, (double{highest} + lowest) / 2, layout.spacing.x, layout.spacing.y,
            layout.relative ? 1 : 0};
}

}  // namespace
}  // namespace htf

std::string write_htf(const HeightSource& source) {
    using namespace htf;
    Size size = source.layout.size;
    if (std::int64_t{size.width} * size.height > most_written_samples)
        fail("{} by {} heights are more than the {} that can be tiled", size.width, size.height, most_written_samples);
    Footer footer = footer_for(source);
    std::string bytes(header_bytes, '\0');
    std::string header(mark);
    append_value(header, append_level(bytes, source, footer, size, 1));
    append_value(header, std::array{size.width, size.height, tile_cells + 1});
    append_value(header, stored_hole);
    bytes.replace(0, header.size(), header);
    for (std::size_t level = 0; std::max(size.width, size.height) > 2 * tile_cells + 1; ++level) {
        size = halved(size);
        footer.overviews.at(level) = append_level(bytes, source, footer, size, 2 << level);
    }
    append_value(bytes, footer);
    bytes += footer_mark;
    return bytes;
}

}  // namespace dio
