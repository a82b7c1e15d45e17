#pragma once

#include "diorama/scene/type.h"
#include "diorama/shapes/outline.h"

namespace dio {

/// The default outline: a star of five points.
[[nodiscard]] std::vector<Contour> star_contours();

/// A flat shape in the XY plane, with its front toward +Z. One texture spans it.
struct Polygon {
    /// Closed lines in the XY plane, which may cross and hold holes.
    std::vector<Contour> contours = star_contours();
    std::filesystem::path file{};  ///< A DXF drawing, whose contours replace those.
    /// Divisions of each span into a smooth curve, 1 being straight; 1 to 256.
    int spline = 1;
    FillRule fill = FillRule::even_odd;  ///< Which points lie inside.
    bool two_sided = false;              ///< Give it a back.

    static void describe(PropertyList<Polygon>& list);
};

/// A polygon thickened along Z, centered on z = 0.
struct Extrusion {
    /// Closed lines in the XY plane, which may cross and hold holes.
    std::vector<Contour> contours = star_contours();
    std::filesystem::path file{};  ///< A DXF drawing, whose contours replace those.
    /// Divisions of each span into a smooth curve, 1 being straight; 1 to 256.
    int spline = 1;
    FillRule fill = FillRule::even_odd;  ///< Which points lie inside.
    float depth = 0.25F;                 ///< Meters along Z; above zero.
    float crease_angle = 35;             ///< Degrees of turn past which a corner is sharp; 0 to 180.

    static void describe(PropertyList<Extrusion>& list);
};

/// Each throws if a field is out of range.
[[nodiscard]] Mesh make_mesh(const Polygon& polygon);
[[nodiscard]] Mesh make_mesh(const Extrusion& extrusion);

}  // namespace dio
