#include <algorithm>
#include <unordered_map>

#include "diorama/core/fail.h"
#include "diorama/formats/binary.h"
#include "diorama/formats/file_pieces.h"
#include "diorama/formats/htf.h"

namespace dio {
namespace htf {
namespace {

constexpr int largest_tile = 2049;
constexpr int bucket_side = 64;
constexpr std::size_t most_bucket_entries = std::size_t{1} << 24U;
constexpr std::size_t cached_samples = std::size_t{4} << 20U;
constexpr std::int64_t most_checked_bytes = std::int64_t{16} << 20U;
/// A default height this low stands for no data.
constexpr int highest_hole = -9999;

struct StoredTile {
    Rect area;  ///< In a source's rows.
    std::int16_t lowest;
    std::int16_t highest;
    std::int64_t offset;
};

using Samples = std::vector<std::int16_t>;

class TileDecoder {
public:
    TileDecoder(const FilePieces& file, const StoredTile& tile) : file_(file), tile_(tile) {
        const std::int64_t most = std::int64_t{tile.area.height} * (3 * tile.area.width + 5);
        bytes_ = file.read(tile.offset, std::clamp<std::int64_t>(file.size() - tile.offset, 0, most), "a tile");
    }

    /// In rows from the north.
    Samples decode(std::int16_t usual) {
        const auto width = static_cast<std::size_t>(tile_.area.width);
        Samples samples(width * static_cast<std::size_t>(tile_.area.height), usual);
        for (auto row = static_cast<std::size_t>(tile_.area.height); row-- > 0;) {
            const unsigned method = next<std::uint8_t>();
            const std::size_t left = (method & 128U) != 0 ? next<std::uint8_t>() : 0;
            const std::size_t right = (method & 64U) != 0 ? next<std::uint8_t>() : 0;
            if (left + right > width) fail_here("a row's margins are wider than its tile");
            decode_row(method & 63U, std::span(samples).subspan(row * width + left, width - left - right));
        }
        return samples;
    }

private:
    [[noreturn]] void fail_here(std::string_view cause) const {
        file_.fail_at(tile_.offset + static_cast<std::int64_t>(at_), cause);
    }

    template <class T>
    T next() {
        if (at_ + sizeof(T) > bytes_.size()) fail_here("a tile is cut short");
        return read_value<T>(bytes_, std::exchange(at_, at_ + sizeof(T)));
    }

    void decode_row(unsigned method, std::span<std::int16_t> row) {
        if (method > 2) fail_here(fmt::format("a row is packed by the unknown method {}", method));
        if (method == 2) {
            decode_runs(row);
            return;
        }
        constexpr int escape = -128;
        for (std::size_t at = 0; at < row.size(); ++at) {
            const int change = method == 0 || at == 0 ? escape : int{next<std::int8_t>()};
            row[at] = change == escape ? next<std::int16_t>() : static_cast<std::int16_t>(row[at - 1] + change);
        }
    }

    void decode_runs(std::span<std::int16_t> row) {
        while (!row.empty()) {
            const auto value = next<std::int16_t>();
            for (std::size_t count = 256; count == 256 && !row.empty(); row = row.subspan(count)) {
                count = row.size() == 1 ? 1 : next<std::uint8_t>() + 1U;
                if (count > row.size()) fail_here("a run is longer than its row");
                std::ranges::fill(row.first(count), value);
            }
        }
    }

    const FilePieces& file_;
    const StoredTile& tile_;
    std::string bytes_;
    std::size_t at_ = 0;
};

/// The tiles of the heights, or of one overview.
struct TileIndex {
    std::vector<StoredTile> tiles;
    /// The tiles that reach into each square of `bucket_side`, sorted.
    std::vector<std::pair<std::int64_t, std::uint32_t>> buckets;

    static std::int64_t bucket_of(int x, int z) {
        return std::int64_t{z / bucket_side} * most_height_samples + x / bucket_side;
    }

    TileIndex(const FilePieces& file, std::int64_t offset, Size size) {
        const auto count = read_value<std::int32_t>(file.read(offset, 4, "the index"), 0);
        const std::string bytes = file.read(offset + 4, std::int64_t{count} * entry_bytes, "the index");
        for (std::size_t at = 0; at < bytes.size(); at += entry_bytes) {
            const auto [left, bottom, width, height] = read_value<std::array<std::int32_t, 4>>(bytes, at);
            const std::int64_t place = offset + 4 + static_cast<std::int64_t>(at);
            if (std::min(width, height) < 1 || std::max(width, height) > largest_tile)
                file.fail_at(place, fmt::format("a tile is {} by {}, but must be 1 to {} each way", width, height,
                                                largest_tile));
            if (left < 0 || bottom < 0 || left > size.width || bottom > size.height)
                file.fail_at(place, fmt::format("a tile lies at {}, {}, outside the {} by {} heights", left, bottom,
                                                size.width, size.height));
            const StoredTile tile{{left, size.height - bottom - height, width, height},
                                  read_value<std::int16_t>(bytes, at + 16),
                                  read_value<std::int16_t>(bytes, at + 18),
                                  read_value<std::int64_t>(bytes, at + 22)};
            if (tile.lowest != tile.highest && (tile.offset < header_bytes || tile.offset >= file.size()))
                file.fail_at(place, fmt::format("a tile's data is at byte {}, outside the file", tile.offset));
            add(tile);
            if (buckets.size() > most_bucket_entries) file.fail_at(place, "it has too many tiles");
        }
        std::ranges::sort(buckets);
    }

    void add(const StoredTile& tile) {
        const auto [x, y, width, height] = tile.area;
        for (int z = std::max(y, 0) / bucket_side * bucket_side; z < y + height; z += bucket_side) {
            for (int column = x / bucket_side * bucket_side; column < x + width; column += bucket_side)
                buckets.emplace_back(bucket_of(column, z), static_cast<std::uint32_t>(tiles.size()));
        }
        tiles.push_back(tile);
    }

    /// Those that may hold samples of a region, in the file's order.
    [[nodiscard]] std::vector<std::uint32_t> near(const HeightRegion& region) const {
        const auto starts = [&](int first, int count) {
            std::vector<int> list{first};
            for (int at = 1; at < count; ++at) {
                const int place = first + at * region.step;
                if (place / bucket_side != list.back() / bucket_side) list.push_back(place);
            }
            return list;
        };
        std::vector<std::uint32_t> found;
        const std::vector<int> columns = starts(region.x, region.columns);
        for (const int z : starts(region.z, region.rows)) {
            for (const int x : columns) {
                for (const auto& entry :
                     std::ranges::equal_range(buckets, bucket_of(x, z), {}, &decltype(buckets)::value_type::first))
                    found.push_back(entry.second);
            }
        }
        std::ranges::sort(found);
        found.erase(std::unique(found.begin(), found.end()), found.end());
        return found;
    }
};

struct OpenFile {
    std::unique_ptr<FilePieces> pieces;
    std::int16_t usual = 0;
    Footer footer{};
    std::vector<TileIndex> levels{};

    [[nodiscard]] float height_of(std::int16_t stored) const {
        return stored == usual && usual <= highest_hole ? height_hole
                                                        : static_cast<float>(stored * footer.scale + footer.offset);
    }
};

class TiledHeights final : public HeightSource {
public:
    TiledHeights(const Layout& given, OpenFile file) : HeightSource(given), file_(std::move(file)) {}

private:
    using Cache = std::unordered_map<const StoredTile*, std::shared_ptr<const Samples>>;

    std::shared_ptr<const Samples> samples_of(const StoredTile& tile) const {
        std::unique_lock lock(mutex_);
        if (const auto found = newer_.find(&tile); found != newer_.end()) return found->second;
        const auto old = older_.find(&tile);
        std::shared_ptr<const Samples> samples = old == older_.end() ? nullptr : old->second;
        if (!samples) {
            lock.unlock();
            samples = std::make_shared<const Samples>(TileDecoder(*file_.pieces, tile).decode(file_.usual));
            lock.lock();
        }
        newer_samples_ += samples->size();
        if (newer_samples_ > cached_samples) {
            older_ = std::exchange(newer_, {});
            newer_samples_ = samples->size();
        }
        return newer_[&tile] = samples;
    }

    void fill(const HeightRegion& whole, std::span<float> heights) const override {
        HeightRegion region = whole;
        std::size_t level = 0;
        for (; level + 1 < file_.levels.size() && region.x % 2 + region.z % 2 + region.step % 2 == 0; ++level)
            region = {region.x / 2, region.z / 2, region.columns, region.rows, region.step / 2};
        std::ranges::fill(heights, file_.height_of(file_.usual));
        for (const std::uint32_t number : file_.levels[level].near(region)) {
            const StoredTile& tile = file_.levels[level].tiles[number];
            const HeightRegion part = region.within(tile.area);
            if (part.count() == 0) continue;
            const std::shared_ptr<const Samples> samples = tile.lowest == tile.highest ? nullptr : samples_of(tile);
            const HeightRegion stored{.columns = tile.area.width};
            for (int row = 0; row < part.rows; ++row) {
                const std::size_t from = stored.index(part.x - tile.area.x, part.z + row * part.step - tile.area.y);
                const std::size_t to =
                    region.index((part.x - region.x) / part.step, (part.z - region.z) / part.step + row);
                for (std::size_t column = 0; std::cmp_less(column, part.columns); ++column)
                    heights[to + column] = file_.height_of(
                        samples ? (*samples)[from + column * static_cast<std::size_t>(part.step)] : tile.lowest);
            }
        }
    }

    OpenFile file_;
    mutable std::mutex mutex_;
    mutable Cache newer_;
    mutable Cache older_;
    mutable std::size_t newer_samples_ = 0;
};

Footer read_footer(const FilePieces& file) {
    constexpr std::int64_t bytes = sizeof(Footer) + footer_mark.size();
    if (file.size() < header_bytes + bytes) return {};
    const std::string end = file.read(file.size() - bytes, bytes, "the footer");
    const Footer footer = end.ends_with(footer_mark) ? read_value<Footer>(end, 0) : Footer{};
    if (!(footer.scale >= 0 && footer.scale * 32767 + std::abs(footer.offset) <= 1.01 * largest_height))
        file.fail_at(file.size() - bytes, "the scale of its heights is out of range");
    return footer;
}

/// A small file is decoded whole, which finds all its faults at once. A large one's index has to do.
void measure(const OpenFile& file, HeightSource::Layout& layout) {
    layout = {layout.size, layout.spacing, largest_height, -largest_height, true, layout.relative};
    const auto note = [&](std::int16_t stored) {
        layout.lowest = std::fmin(layout.lowest, file.height_of(stored));
        layout.highest = std::fmax(layout.highest, file.height_of(stored));
    };
    std::int64_t covered = 0;
    for (const StoredTile& tile : file.levels[0].tiles) {
        covered += std::int64_t{tile.area.width} * tile.area.height;
        const bool hides_lowest = std::isnan(file.height_of(tile.lowest));
        const bool is_small = std::max(file.pieces->size(), covered) <= most_checked_bytes;
        if (tile.lowest != tile.highest && (is_small || hides_lowest)) {
            std::ranges::for_each(TileDecoder(*file.pieces, tile).decode(file.usual), note);
        } else {
            note(tile.lowest);
            note(tile.highest);
        }
    }
    if (covered < std::int64_t{layout.size.width} * layout.size.height) note(file.usual);
    if (layout.lowest > layout.highest) fail("{}: it has no heights, only holes", file.pieces->name());
}

}  // namespace
}  // namespace htf

SharedHeights open_htf(const std::filesystem::path& file) {
    using namespace htf;
    OpenFile open{std::make_unique<FilePieces>(file)};
    const FilePieces& pieces = *open.pieces;
    const std::string header = pieces.read(0, header_bytes, "the header");
    if (!header.starts_with(mark)) pieces.fail_at(0, "not a tiled height file: it does not begin with HTF100");
    const Size size{read_value<std::int32_t>(header, 14), read_value<std::int32_t>(header, 18)};
    if (std::min(size.width, size.height) < 2 || std::max(size.width, size.height) > most_height_samples)
        pieces.fail_at(14, fmt::format("it needs 2 to {} samples each way, not {} by {}", most_height_samples,
                                       size.width, size.height));
    open.usual = read_value<std::int16_t>(header, 26);
    open.footer = read_footer(pieces);
    open.levels.emplace_back(pieces, read_value<std::int64_t>(header, 6), size);
    Size smaller = size;
    for (const std::int64_t offset : open.footer.overviews) {
        if (offset == 0) break;
        smaller = halved(smaller);
        open.levels.emplace_back(pieces, offset, smaller);
    }
    HeightSource::Layout layout{
        .size = size, .spacing = {open.footer.spacing_x, open.footer.spacing_z}, .relative = open.footer.relative != 0};
    measure(open, layout);
    const std::string name = pieces.name();
    return at_place([&] { return std::string_view(name); },
                    [&] { return std::make_shared<TiledHeights>(layout, std::move(open)); });
}

}  // namespace dio
