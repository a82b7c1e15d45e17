#pragma once

#include "diorama/scene/type.h"
#include "diorama/text/font.h"

namespace dio {

inline constexpr std::size_t most_space_text_vertices = 4'000'000;

/// Solid letters, read from +Z and centered on z = 0. It is a mesh, and takes a material as any shape does.
struct SpaceText {
    std::string text = "Text";  ///< UTF-8.
    Font font{};                ///< Not a sheet.
    float size = 0.5F;          ///< Meters to the em; above zero. Capitals are about 0.7 as high.
    Align align = Align::center;
    VerticalAlign vertical_align = VerticalAlign::middle;
    float line_spacing = 1;    ///< Times the font's own; above zero.
    float depth = 0.1F;        ///< Meters. At 0 it is a face alone.
    float tolerance = 0.001F;  ///< How far facets may stray from the curves, as a share of the size; 0.00001 to 0.1.

    static void describe(PropertyList<SpaceText>& list);
};

/// One texture spans the box of the lines, seen from the front. Throws if a field is bad.
[[nodiscard]] Mesh make_mesh(const SpaceText& text);

}  // namespace dio
