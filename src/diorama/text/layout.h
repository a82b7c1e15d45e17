#pragma once

#include "diorama/text/typeface.h"

namespace dio::lettering {

/// How far accents, flourishes and outlines are taken to stick out of a layout's box.
inline constexpr float overhang = 1;

/// A rectangle of a layout's image.
struct Patch {
    Vec2 top_left;
    Vec2 size;
    Rect source;
};

/// Glyphs and patches, placed around an anchor at the origin.
struct Layout {
    std::vector<PlacedGlyph> glyphs{};
    std::vector<Patch> patches{};
    SharedImage image{};
    bool smooth = true;
    /// The corners of the box of its lines.
    Vec2 low{0};
    Vec2 high{0};
};

struct Paragraph {
    Align align = Align::left;
    VerticalAlign vertical_align = VerticalAlign::top;
    float line_spacing = 1;
};

/// The share of a width that lies left of the anchor.
[[nodiscard]] constexpr float share_left(Align align) { return static_cast<float>(align) / 2; }
/// How much of a block lies above the anchor.
[[nodiscard]] float part_above(VerticalAlign align, float height, float ascent);

/// Safe on any thread. Throws an Error that begins with "text" or "font" if that is bad.
[[nodiscard]] Layout lay_out(std::string_view text, const Font& font, const Paragraph& paragraph);

}  // namespace dio::lettering
