#include "support/support.h"

namespace dio {
namespace {

void expect_normals_match_winding(const Mesh& mesh) {
    for (std::size_t index = 0; index < mesh.triangle_count(); ++index) {
        const auto [a, b, c] = mesh.triangle(index);
        ASSERT_GT(dot(normalize(cross(b - a, c - a)), mesh.blend(mesh.normals, index, Vec3(1.0F / 3))), 0.99F);
    }
}

TEST(Cube, HasTheVolumeAndAreaOfABox) {
    const Mesh mesh = make_mesh(Cube{.size = {1, 2, 3}});
    EXPECT_NEAR(signed_volume(mesh), 6, 1e-6);
    EXPECT_NEAR(surface_area(mesh), 22, 1e-6);
    expect_normals_match_winding(mesh);
}

TEST(Sphere, HasTheVolumeAndAreaOfABall) {
    const Mesh mesh = make_mesh(Sphere{.radius = 2, .slices = 256, .stacks = 128});
    // Flat facets lose 0.025% of the volume at 256 slices.
    EXPECT_NEAR(signed_volume(mesh), 32 * pi / 3, 0.012);
    EXPECT_NEAR(surface_area(mesh), 16 * pi, 0.012);
    expect_normals_match_winding(mesh);
}

TEST(Plane, HasABackOnlyWhenTwoSided) {
    EXPECT_NEAR(surface_area(make_mesh(Plane{.width = 2, .height = 3, .columns = 7, .rows = 5})), 6, 1e-5);
    const Mesh both = make_mesh(Plane{.width = 2, .height = 3, .two_sided = true});
    EXPECT_NEAR(surface_area(both), 12, 1e-5);
    expect_normals_match_winding(both);
}

TEST(Shapes, WithEqualPropertiesShareOneMesh) {
    Scene scene;
    const SharedMesh mesh = scene.add<Sphere>({.radius = 2}).mesh();
    EXPECT_EQ(scene.add<Sphere>({.radius = 2}).mesh().get(), mesh.get());
    EXPECT_NE(scene.add<Sphere>({.radius = 3}).mesh().get(), mesh.get());
}

}  // namespace
}  // namespace dio
