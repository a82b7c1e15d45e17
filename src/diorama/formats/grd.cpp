#include "diorama/formats/grd.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/binary_reader.h"
#include "diorama/formats/text_reader.h"

namespace dio {
namespace grd {
namespace {

constexpr double surfer_hole = 1.70141e38 * (1 - 1e-6);

struct Header {
    std::int64_t columns = 0;
    std::int64_t rows = 0;
    glm::dvec2 spacing{0};
    std::optional<double> hole{};
    bool from_south = true;

    void span(double west, double east, double south, double north) {
        spacing = glm::dvec2(east - west, north - south) / glm::max(glm::dvec2(columns, rows) - 1.0, 1.0);
    }
};

/// `next()` gives the values in the file's order. Each takes at least `least_bytes`.
SharedHeights read_values(const Source& source, const Header& header, std::size_t least_bytes,
                          const FunctionRef<double()>& next) {
    const auto [columns, rows, spacing, hole, from_south] = header;
    if (std::min(columns, rows) < 2 || std::max(columns, rows) > largest_image_side)
        fail("{}: a grid needs 2 to {} values each way, not {} by {}", source.name, largest_image_side, columns, rows);
    if (std::cmp_greater(columns * rows, source.bytes.size() / least_bytes))
        fail("{}: it is cut short: {} bytes cannot hold {} by {} values", source.name, source.bytes.size(), columns,
             rows);
    if (!(spacing.x > 0 && spacing.y > 0 && spacing.x + spacing.y < 1e9))
        fail("{}: its cells measure {}, but must be above 0 and below 1e9", source.name, to_string(spacing));
    const auto name = [&] { return source.name; };
    auto heights = at_place(
        name, [&] { return Raster<float>({static_cast<int>(header.columns), static_cast<int>(header.rows)}); });
    for (int row = 0; row < heights.height(); ++row) {
        for (int column = 0; column < heights.width(); ++column) {
            const double value = next();
            heights.at(column, from_south ? heights.height() - 1 - row : row) =
                std::abs(value) < surfer_hole && value != hole ? static_cast<float>(value) : height_hole;
        }
    }
    return at_place(name, [&] { return grid_heights(std::move(heights), Vec2(header.spacing)); });
}

double text_value(const TextReader& text, std::string_view word) {
    return same_ignoring_case(word, "nan") || same_ignoring_case(word, "-nan") ? height_hole : text.to_number(word);
}

SharedHeights read_text_values(const Source& source, const Header& header, TextReader& text) {
    SharedHeights heights = read_values(source, header, 2, [&] { return text_value(text, text.any_word()); });
    if (parse_number(text.any_word()))
        text.fail_here(fmt::format("it has more than the header's {} by {} values", header.columns, header.rows));
    return heights;
}

SharedHeights read_surfer_text(const Source& source, TextReader& text) {
    Header header{text.to_integer(text.any_word()), text.to_integer(text.any_word())};
    std::array<double, 6> ranges{};
    for (double& number : ranges) number = text.to_number(text.any_word());
    header.span(ranges[0], ranges[1], ranges[2], ranges[3]);
    return read_text_values(source, header, text);
}

SharedHeights read_arc_info(const Source& source) {
    constexpr auto idle_keys = std::to_array<std::string_view>({"xllcorner", "yllcorner", "xllcenter", "yllcenter"});
    TextReader text(source);
    Header header{.hole = -9999, .from_south = false};
    for (TextReader ahead = text;; text = ahead) {
        const std::string key = lower_case(ahead.any_word());
        if (key == "ncols" || key == "nrows") {
            (key == "ncols" ? header.columns : header.rows) = ahead.to_integer(ahead.word());
        } else if (key == "cellsize") {
            header.spacing = glm::dvec2(ahead.to_number(ahead.word()));
        } else if (key == "dx" || key == "dy") {
            header.spacing[key == "dx" ? 0 : 1] = ahead.to_number(ahead.word());
        } else if (key == "nodata_value") {
            header.hole = text_value(ahead, ahead.word());
        } else if (std::ranges::count(idle_keys, key) > 0) {
            ahead.word();
        } else {
            break;
        }
    }
    if (header.columns == 0 && header.rows == 0)
        fail("{}: not a grid of Surfer (DSAA, DSBB, DSRB) or ArcInfo (ncols, nrows)", source.name);
    return read_text_values(source, header, text);
}

SharedHeights read_surfer_6(const Source& source) {
    BinaryReader bytes = BinaryReader(source).at(4);
    Header header{bytes.read<std::int16_t>(), bytes.read<std::int16_t>()};
    const auto ranges = bytes.read<std::array<double, 6>>();
    header.span(ranges[0], ranges[1], ranges[2], ranges[3]);
    return read_values(source, header, sizeof(float), [&] { return double{bytes.read<float>()}; });
}

SharedHeights read_surfer_7(const Source& source) {
    BinaryReader bytes(source);
    std::optional<Header> header;
    while (bytes.left() > 0) {
        const std::string_view tag = bytes.take(4);
        BinaryReader section = bytes.chunk(bytes.read<std::int32_t>());
        if (tag == "GRID") {
            const auto [rows, columns] = section.read<std::array<std::int32_t, 2>>();
            const auto numbers = section.read<std::array<double, 8>>();
            header = Header{columns, rows, {numbers[2], numbers[3]}, numbers[7]};
        }
        if (tag == "DATA" && header)
            return read_values(source, *header, sizeof(double), [&] { return section.read<double>(); });
    }
    bytes.fail_here("it ends without a GRID section and its DATA");
}

}  // namespace
}  // namespace grd

SharedHeights read_grd(const Source& source) {
    if (source.bytes.starts_with("DSBB")) return grd::read_surfer_6(source);
    if (source.bytes.starts_with("DSRB")) return grd::read_surfer_7(source);
    TextReader text(source);
    return same_ignoring_case(text.any_word(), "DSAA") ? grd::read_surfer_text(source, text)
                                                       : grd::read_arc_info(source);
}

}  // namespace dio
