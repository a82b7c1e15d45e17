#include "diorama/text/font.h"

#include "diorama/core/property_list.h"
#include "diorama/text/layout.h"

namespace dio {

void GlyphSheet::describe(PropertyList<GlyphSheet>& list) {
    list.name("GlyphSheet", "Characters drawn by hand, in a grid of equal cells.");
    list.add("image", &GlyphSheet::image);
    list.add("columns", &GlyphSheet::columns, "", {.at_least = 1, .at_most = 1024});
    list.add("rows", &GlyphSheet::rows, "", {.at_least = 1, .at_most = 1024});
    list.add("characters", &GlyphSheet::characters, "In the cells' order. Empty for ASCII from the space on.");
    list.add("advances", &GlyphSheet::advances, "The share of its cell that each takes up.",
             {.at_least = 0, .at_most = 2});
    list.add("smooth", &GlyphSheet::smooth, "False keeps the pixels square.");
    list.allow_shorthand();
}

void Font::describe(PropertyList<Font>& list) {
    list.name("Font", "Where glyphs come from.");
    list.add("family", &Font::family, "An installed family, or sans-serif, serif or monospace.");
    list.add("file", &Font::file, "A TrueType or OpenType file, in place of the family.");
    list.add("bold", &Font::bold);
    list.add("italic", &Font::italic);
    list.add("sheet", &Font::sheet, "Comes first, for the characters that it has.");
    list.allow_shorthand();
}

Vec2 measure_text(std::string_view text, const Font& font, float line_spacing) {
    check_properties(font);
    const lettering::Layout layout = lettering::lay_out(text, font, {.line_spacing = line_spacing});
    return layout.high - layout.low;
}

}  // namespace dio
