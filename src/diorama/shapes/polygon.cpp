#include "diorama/shapes/polygon.h"

#include "diorama/asset/spline.h"
#include "diorama/core/fail.h"
#include "diorama/shapes/dxf.h"
#include "diorama/shapes/lattice.h"
#include "diorama/shapes/profile.h"

namespace dio {
namespace {

/// Calls `build(contours)`, and names the property in its errors.
template <class Shape, class Build>
Mesh from_contours(const Shape& shape, const Build& build) {
    check_properties(shape);
    return at_place([&] { return shape.file.empty() ? "contours" : "file"; },
                    [&] {
                        std::vector<Contour> contours =
                            shape.file.empty() ? shape.contours : or_throw(load_dxf_contours(shape.file));
                        std::size_t count = 0;
                        for (std::size_t index = 0; index < contours.size(); ++index) {
                            Contour& contour = contours[index];
                            if (contour.size() < 3)
                                fail("contour {} needs 3 points, and has {}", index, contour.size());
                            count += contour.size() * shape.spline;
                            if (count > most_outline_points)
                                fail("an outline has {} points at most", most_outline_points);
                            contour = spline_through(contour, shape.spline, true);
                        }
                        return build(contours);
                    });
}

}  // namespace

void Polygon::describe(PropertyList<Polygon>& list) {
    list.name("Polygon", "A flat shape with any outline, with its front toward +Z.");
    list.add("contours", &Polygon::contours, "Closed lines in the XY plane, which may cross and hold holes.");
    list.add("file", &Polygon::file, "A DXF drawing, whose contours replace those.");
    list.add("spline", &Polygon::spline, "Divisions of each span into a smooth curve, 1 being straight.",
             {.at_least = 1, .at_most = 256});
    list.add("fill", &Polygon::fill, "Which points lie inside.");
    list.add("two_sided", &Polygon::two_sided, "Give it a back.");
}

void Extrusion::describe(PropertyList<Extrusion>& list) {
    list.name("Extrusion", "A polygon thickened along Z.");
    list.add("contours", &Extrusion::contours, "Closed lines in the XY plane, which may cross and hold holes.");
    list.add("file", &Extrusion::file, "A DXF drawing, whose contours replace those.");
    list.add("spline", &Extrusion::spline, "Divisions of each span into a smooth curve, 1 being straight.",
             {.at_least = 1, .at_most = 256});
    list.add("fill", &Extrusion::fill, "Which points lie inside.");
    list.add("depth", &Extrusion::depth, "Meters along Z.", {.above = 0});
    list.add("crease_angle", &Extrusion::crease_angle, "Degrees of turn past which a corner is sharp.",
             {.at_least = 0, .at_most = 180});
}

std::vector<Contour> star_contours() {
    Contour star;
    for (int corner = 0; corner < 10; ++corner)
        star.push_back(unit_circle(90 + 36 * corner) * (corner % 2 == 0 ? 0.5F : 0.25F));
    return {star};
}

Mesh make_mesh(const Polygon& polygon) {
    Mesh mesh =
        from_contours(polygon, [&](std::span<const Contour> contours) { return fill_outline(contours, polygon.fill); });
    if (polygon.two_sided) add_back(mesh);
    return mesh;
}

Mesh make_mesh(const Extrusion& extrusion) {
    return from_contours(extrusion, [&](std::span<const Contour> contours) {
        return extrude_outline(contours, extrusion.depth, extrusion.fill, extrusion.crease_angle);
    });
}

}  // namespace dio
