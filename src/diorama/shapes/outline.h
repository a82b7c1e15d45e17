#pragma once

#include <span>

#include "diorama/asset/mesh.h"

namespace dio {

/// A closed line in the XY plane. Its last point joins its first.
using Contour = std::vector<Vec2>;

/// Which points lie inside an outline.
enum class FillRule : std::uint8_t {
    even_odd,  ///< A contour inside another is a hole, whichever way it runs.
    non_zero,  ///< A hole runs against the contour around it, and overlaps merge, as in fonts.
};
constexpr auto enum_names(FillRule /*tag*/) { return std::to_array<std::string_view>({"even_odd", "non_zero"}); }

inline constexpr std::size_t most_outline_points = 1'000'000;

/// Covers the inside of contours, which may cross, with triangles that face +Z. One texture spans
/// their bounds. Empty if they enclose nothing. Throws if a point is not finite, or if there are
/// more than most_outline_points, crossings included.
[[nodiscard]] Mesh fill_outline(std::span<const Contour> contours, FillRule rule = FillRule::non_zero);

/// The same as a closed solid, centered on z = 0. Its sides are smooth, but for corners that turn by
/// more than `crease_degrees`. Throws also unless `depth` is above zero.
[[nodiscard]] Mesh extrude_outline(std::span<const Contour> contours, float depth, FillRule rule = FillRule::non_zero,
                                   float crease_degrees = 35);

/// The rims of what fill_outline() made, each with the inside on its left.
[[nodiscard]] std::vector<Contour> rims_of(const Mesh& filled);

}  // namespace dio
