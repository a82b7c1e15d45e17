#include <sstream>

#include "shapes/mesh_checks.h"

namespace dio {
namespace {

class Dxf : public testing::Test {
protected:
    /// Puts each word on a line of its own.
    std::filesystem::path write(const std::string& entities, const std::string& blocks = "",
                                const std::string& line_end = "\n", std::string text = "") {
        std::istringstream words("0 SECTION 2 BLOCKS " + blocks + " 0 ENDSEC 0 SECTION 2 ENTITIES " + entities +
                                 " 0 ENDSEC 0 EOF");
        for (std::string word; words >> word;) text += word + line_end;
        return folder.write("drawing.dxf", text);
    }
    static double area_of(const std::filesystem::path& file) { return surface_area(make_mesh(Polygon{.file = file})); }

    Folder folder;
};

// Steps of 5 degrees lose 0.13% of a circle.
constexpr double arc_loss = 0.005;

TEST_F(Dxf, ReadsBulgesAndHolesWithAnyLineEnds) {
    const std::string slot =
        "0 LWPOLYLINE 8 walls 70 1 10 0 20 -1 10 4 20 -1 42 1 10 4 20 1 10 0 20 1 42 1 0 CIRCLE 10 2 20 0 40 0.5";
    for (const char* line_end : {"\n", "\r\n", "\r", " \n\n"})
        EXPECT_NEAR(area_of(write(slot, "", line_end)), 8 + 0.75 * pi, arc_loss);
    EXPECT_NEAR(area_of(write(slot, "", "\n", "\xEF\xBB\xBF")), 8 + 0.75 * pi, arc_loss);
}

TEST_F(Dxf, JoinsLinesAndArcsInAnyOrderAndLeavesOutStrays) {
    const LogCapture log;
    EXPECT_NEAR(
        area_of(write("0 LINE 10 0 20 -1 11 1 21 0  0 LINE 10 1 20 0 11 5 21 5  0 ARC 10 0 20 0 40 1 50 0 51 180 "
                      "0 LINE 10 0 20 -1 11 -1 21 0  0 LINE 10 1 20 0 11 0 21 -1")),
        1 + pi / 2, arc_loss);
    EXPECT_THAT(log.messages, ElementsAre(HasSubstr("1 lines close no contour")));
}

TEST_F(Dxf, ReadsEllipsesSplinesAndOldPolylines) {
    EXPECT_NEAR(area_of(write("0 ELLIPSE 10 5 20 5 11 0 21 2 40 0.5 41 0 42 6.283185307")), 2 * pi, 2 * arc_loss);
    EXPECT_NEAR(area_of(write(
                    "0 SPLINE 71 2 40 0 40 0 40 0 40 1 40 1 40 1 41 1 41 0.70710678 41 1 10 1 20 0 10 1 20 1 10 0 20 1 "
                    "0 POLYLINE 66 1 10 9 20 9 0 VERTEX 10 0 20 1 0 VERTEX 10 0 20 0 0 VERTEX 10 1 20 0 0 SEQEND")),
                pi / 4, arc_loss);
}

TEST_F(Dxf, PlacesBlocks) {
    const Mesh mesh = make_mesh(Polygon{
        .file = write("0 INSERT 2 tile 10 10 20 0 41 2 50 90 70 2 44 5",
                      "0 BLOCK 2 TILE 10 1 20 1 0 LWPOLYLINE 70 1 10 1 20 1 10 2 20 1 10 2 20 2 10 1 20 2 0 ENDBLK")});
    EXPECT_NEAR(surface_area(mesh), 4, 1e-5);
    EXPECT_TRUE(is_near(tight_bounds(mesh, {}).min, {9, 0, 0}));
    EXPECT_TRUE(is_near(tight_bounds(mesh, {}).max, {10, 7, 0}));
}

TEST_F(Dxf, NamesTheLineOfAFault) {
    EXPECT_THAT(error_of(load_dxf_contours(write("0 CIRCLE 40 big"))), HasSubstr("drawing.dxf:14: expected a number"));
    EXPECT_THAT(error_of(load_dxf_contours(write("0 INSERT 2 A", "0 BLOCK 2 A 0 INSERT 2 A 0 ENDBLK"))),
                HasSubstr("blocks nest"));
    EXPECT_THAT(error_of(load_dxf_contours(write("0 LINE 11 1"))), HasSubstr("no closed contour"));
    EXPECT_THAT(error_of(load_dxf_contours(folder.write("cut.dxf", "0\nSECTION\n2\n"))), HasSubstr("ends before"));
}

TEST_F(Dxf, ClosesARoundingGapAndPlacesAWiderOne) {
    const auto with_gap = [&](const std::string& x) {
        return write("0 LINE 11 1  0 LINE 10 " + x + " 21 1  0 LINE 21 1");
    };
    EXPECT_NEAR(area_of(with_gap("1.0001")), 0.5, 1e-3);
    EXPECT_THAT(error_of(load_dxf_contours(with_gap("1.01"))), testing::ContainsRegex("ends at .1(.01)?, 0."));
}

}  // namespace
}  // namespace dio
