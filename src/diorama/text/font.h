#pragma once

#include "diorama/asset/image.h"

namespace dio {

inline constexpr std::size_t most_text_bytes = 1U << 20U;

/// Characters drawn by hand, in a grid of equal cells. A cell is as high as the text's size.
struct GlyphSheet {
    SharedImage image{};
    int columns = 16;
    int rows = 6;
    std::string characters{};       ///< In the cells' order, row by row. Empty for ASCII from the space on.
    std::vector<float> advances{};  ///< The share of its cell that each takes up, from the left; 1 where not given.
    bool smooth = true;             ///< False keeps the pixels square.

    static void describe(PropertyList<GlyphSheet>& list);
};

/// Where glyphs come from: the sheet, then the file or else the family, then any installed font that has them.
struct Font {
    std::string family{};          ///< Installed, or "sans-serif", "serif" or "monospace". Empty is "sans-serif".
    std::filesystem::path file{};  ///< TrueType or OpenType.
    bool bold = false;             ///< These two choose the nearest style of the family.
    bool italic = false;
    GlyphSheet sheet{};

    static void describe(PropertyList<Font>& list);
};

/// The side of each line that lies on the anchor.
enum class Align : std::uint8_t { left, center, right };
constexpr auto enum_names(Align /*tag*/) { return std::to_array<std::string_view>({"left", "center", "right"}); }

/// The height of a block of lines that lies on the anchor. The baseline is that of the first line.
enum class VerticalAlign : std::uint8_t { top, middle, baseline, bottom };
constexpr auto enum_names(VerticalAlign /*tag*/) {
    return std::to_array<std::string_view>({"top", "middle", "baseline", "bottom"});
}

/// The width and height of UTF-8 text at a size of 1. Throws if the text or the font is bad.
[[nodiscard]] Vec2 measure_text(std::string_view text, const Font& font = {}, float line_spacing = 1);

}  // namespace dio
