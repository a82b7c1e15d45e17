#pragma once

#include "diorama/scene/type.h"
#include "diorama/text/font.h"

namespace dio {

/// Text in the node's XY plane, read from +Z. It is unlit, cheap to change, and all of it draws in one call.
struct FlatText {
    std::string text = "Text";  ///< UTF-8.
    Font font{};
    float size = 0.5F;  ///< Meters to the em; above zero. Capitals are about 0.7 as high.
    Align align = Align::center;
    VerticalAlign vertical_align = VerticalAlign::middle;
    float line_spacing = 1;  ///< Times the font's own; above zero.
    Color color = colors::white;
    float outline = 0;  ///< The width of a rim around the glyphs, as a share of the size; 0 to 0.1.
    Color outline_color = colors::black;
    bool faces_camera = false;  ///< Stands square to the view, whatever the node's rotation.

    static void describe(PropertyList<FlatText>& list);
};

/// Throws if the text or the font is bad.
[[nodiscard]] SharedFigure make_figure(const FlatText& text);

}  // namespace dio
