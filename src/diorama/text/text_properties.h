#pragma once

#include "diorama/core/property_list.h"
#include "diorama/text/quad_batch.h"

/// The properties that several types of text have alike.
namespace dio::lettering {

template <class T>
void describe_words(PropertyList<T>& list, std::string_view unit) {
    list.add("text", &T::text, "UTF-8, in one line or several.");
    list.add("font", &T::font);
    list.add("size", &T::size, unit, {.above = 0, .at_most = 1e9});
    list.add("align", &T::align, "The side of each line that lies on the anchor.");
    list.add("vertical_align", &T::vertical_align, "The height of the block that lies on the anchor.");
    list.add("line_spacing", &T::line_spacing, "Times the font's own.", {.above = 0, .at_most = 100});
}

template <class T>
void describe_ink(PropertyList<T>& list) {
    list.add("color", &T::color);
    list.add("outline", &T::outline, "The width of a rim around the glyphs, as a share of the size.",
             {.at_least = 0, .at_most = widest_outline});
    list.add("outline_color", &T::outline_color);
}

template <class T>
[[nodiscard]] Layout layout_of(const T& words) {
    return lay_out(words.text, words.font, {words.align, words.vertical_align, words.line_spacing});
}

template <class T>
[[nodiscard]] Ink ink_of(const T& words) {
    return {words.color, words.outline, words.outline_color};
}

}  // namespace dio::lettering
