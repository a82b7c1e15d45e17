#include <diorama/asset/detail_levels.h>
#include <diorama/asset/triangle_tree.h>

#include <numeric>

#include "support/support.h"

namespace dio {
namespace {

TEST(Meshes, BadOnesAreRefusedWithTheCause) {
    const std::vector<Vec3> corners{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    EXPECT_THAT(error_of(validate({.positions = corners, .indices = {0, 1, 3}})), HasSubstr("3"));
    EXPECT_THAT(error_of(validate({.positions = corners, .normals = {{0, 0, 1}}})), HasSubstr("normals"));
    EXPECT_THAT(error_of(validate({.positions = {{0, 0, 0}, {NAN, 0, 0}, {0, 1, 0}}})), HasSubstr("finite"));
}

TEST(Meshes, StripsAndFansKeepTheirWinding) {
    const SharedMesh strip =
        Mesh{.positions = {{0, 1, 0}, {0, 0, 0}, {1, 1, 0}, {1, 0, 0}}, .topology = Topology::triangle_strip};
    const SharedMesh fan =
        Mesh{.positions = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}, .topology = Topology::triangle_fan};
    for (const SharedMesh& mesh : {strip, fan}) {
        ASSERT_EQ(mesh->data().triangle_count(), 2);
        for (std::size_t index = 0; index < 2; ++index) {
            const auto [a, b, c] = mesh->data().triangle(index);
            EXPECT_EQ(cross(b - a, c - a), Vec3(0, 0, 1));
        }
    }
}

TEST(Meshes, AConcavePolygonIsCoveredExactly) {
    Mesh mesh{.positions = {{3, 3, 0}, {2, 3, 0}, {2, 1, 0}, {1, 1, 0}, {1, 3, 0}, {0, 3, 0}, {0, 0, 0}, {3, 0, 0}}};
    std::vector<std::uint32_t> polygon(8);
    std::iota(polygon.begin(), polygon.end(), 0);
    triangulate(mesh.positions, polygon, mesh.indices);
    EXPECT_NEAR(surface_area(mesh), 9 - 2, 1e-6);
}

TEST(Meshes, MirroringKeepsThemFacingOutwardAndFlippingDoesNot) {
    Mesh mesh = make_mesh(Cube{});
    transform(mesh, to_affine(Transform{.scale = {-2, 3, 1}}));
    EXPECT_NEAR(signed_volume(mesh), 6, 1e-5);
    flip(mesh);
    EXPECT_NEAR(signed_volume(mesh), -6, 1e-5);
}

TEST(DetailLevels, StayWithinTheErrorThatTheyState) {
    const SharedMesh sphere = make_mesh(Sphere{.radius = 1, .slices = 64, .stacks = 32});
    ASSERT_GE(sphere->detail_levels().size(), 4);
    // The full mesh itself lies up to this far inside the true sphere.
    const double facets = 1 - std::cos(std::numbers::sqrt2 * pi / 64);
    std::size_t triangles = sphere->data().triangle_count();
    for (const DetailLevel& level : sphere->detail_levels()) {
        const Mesh& mesh = level.mesh->data();
        EXPECT_LT(mesh.triangle_count(), std::exchange(triangles, mesh.triangle_count()));
        double worst = 0;
        for (std::size_t index = 0; index < mesh.triangle_count(); ++index) {
            const auto [a, b, c] = mesh.triangle(index);
            for (const Vec3& point : {a, (a + b + c) / 3.0F})
                worst = std::max<double>(worst, std::abs(length(point) - 1));
        }
        EXPECT_LE(worst, level.error.plain + facets);
    }
}

}  // namespace
}  // namespace dio
