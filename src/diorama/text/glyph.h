#pragma once

#include "diorama/asset/image.h"
#include "diorama/shapes/outline.h"

/// The inside of the text module. Lengths are in ems, with Y up.
namespace dio::lettering {

/// The shape of one glyph of one font. It never changes, and lasts as long as the program.
struct Glyph {
    std::uint32_t id = 0;  ///< Counts up from 0 over all fonts.
    /// Each is a point, and then three more for each cubic Bezier curve.
    std::vector<std::vector<Vec2>> loops;
    Vec2 low{0};
    Vec2 high{0};

    /// Polygons that stray from the curves by at most `tolerance`.
    [[nodiscard]] std::vector<Contour> flatten(float tolerance) const;
};

/// How far each texel's center is from a glyph's edge: 0 at `spread` texels outside, and 255 as far inside.
struct DistanceField {
    Raster<std::uint8_t> texels;
    Vec2 top_left;  ///< The center of the first texel.
};

[[nodiscard]] DistanceField make_distance_field(const Glyph& glyph, int texels_per_em, int spread);

}  // namespace dio::lettering
