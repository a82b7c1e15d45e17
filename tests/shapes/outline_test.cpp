#include "diorama/shapes/outline.h"

#include <algorithm>

#include "support/support.h"

namespace dio {
namespace {

Contour square_contour(float half, Vec2 center = Vec2(0)) {
    return {center - half, center + Vec2(half, -half), center + half, center + Vec2(-half, half)};
}

TEST(Outline, CutsHolesByItsFillRule) {
    std::vector<Contour> contours{square_contour(2), square_contour(1)};
    EXPECT_DOUBLE_EQ(surface_area(fill_outline(contours)), 16);
    EXPECT_DOUBLE_EQ(surface_area(fill_outline(contours, FillRule::even_odd)), 12);
    std::ranges::reverse(contours[1]);
    EXPECT_DOUBLE_EQ(surface_area(fill_outline(contours)), 12);
}

TEST(Outline, ExtrudesOverlappingContoursAsOneSolid) {
    std::vector<Contour> contours{square_contour(1), square_contour(1, {1, 1})};
    for (Contour& contour : contours) std::ranges::reverse(contour);
    const Mesh mesh = extrude_outline(contours, 3);
    EXPECT_NEAR(signed_volume(mesh), 7 * 3, 1e-5);
    EXPECT_NEAR(surface_area(mesh), 2 * 7 + 12 * 3, 1e-5);
}

TEST(Outline, IsEmptyWhenItEnclosesNothing) {
    EXPECT_EQ(extrude_outline({}, 1), Mesh{});
    EXPECT_EQ(fill_outline(std::vector<Contour>{{{0, 0}, {1, 1}}}), Mesh{});
}

}  // namespace
}  // namespace dio
