#include "support/support.h"

namespace dio {
namespace {

using SurfaceDetail = Studio;

TEST_F(SurfaceDetail, ALightmapReplacesAmbientAndBakedLightAndMixesWithTheRest) {
    settings.ambient = colors::white;
    const Material plain{.color = colors::white, .shading = Shading::phong, .specular = colors::black};
    Material baked = plain;
    baked.lightmap = {share(Raster<Vec4>({1, 1}, {0.125, 0, 0, 1}))};
    baked.lightmap_strength = 2;
    add_card(baked);
    scene.add<Light>({.kind = LightKind::parallel, .color = colors::green, .baked = true});
    scene.add<Light>({.kind = LightKind::parallel, .color = colors::blue, .intensity = 0.5F});
    EXPECT_TRUE(is_color(seen_at(0, 0), from_linear({0.25, 0, 0.5, 1})));
    settings.ambient = colors::black;
    add_card(plain, {3, 0, 0});
    EXPECT_TRUE(is_color(seen_at(3, 0), from_linear({0, 1, 0.5, 1})));
}

TEST_F(SurfaceDetail, NormalMapsOfAllThreeSpacesGiveTheirNormal) {
    scene.add<Light>({.kind = LightKind::parallel, .direction = {0, -1, 0}});
    // The card's own +X points up, and so the light's cosine is the normal's X.
    const Node card = add_card({});
    card.roll(90);
    for (const auto& [space, blue] :
         {std::pair(NormalSpace::tangent, 0.9F), {NormalSpace::two_channel, 0.0F}, {NormalSpace::object, 0.9F}}) {
        card.set_material({.color = colors::white,
                           .normal_texture = {share(Raster<Vec4>({1, 1}, {0.8, 0.5, blue, 1}))},
                           .normal_space = space,
                           .shading = Shading::phong,
                           .specular = colors::black});
        EXPECT_TRUE(is_color(seen_at(0, 0), from_linear({0.6, 0.6, 0.6, 1}))) << static_cast<int>(space);
    }
}

TEST_F(SurfaceDetail, AWhiteFurnaceStaysWhite) {
    settings.environment = make_environment(HdrImage({16, 8}, Vec3(0.5F)));
    settings.show_environment = true;
    const Node ball = scene.add<Sphere>({.radius = 4});
    for (const float metallic : {0.0F, 1.0F}) {
        for (const float roughness : {0.0F, 0.3F, 0.7F, 1.0F}) {
            ball.set_material({.color = colors::white, .metallic = metallic, .roughness = roughness});
            const Image image = picture();
            for (const Rgba8 pixel : image.pixels())
                ASSERT_TRUE(is_color(pixel, from_linear({0.5, 0.5, 0.5, 1}))) << metallic << ' ' << roughness;
        }
    }
}

TEST_F(SurfaceDetail, ADepthBiasKeepsADecalOnItsWall) {
    camera.set(&Camera::projection, Projection::perspective);
    add_card({.color = colors::red, .unlit = true, .depth_bias = 1}, DVec3(0), 3).turn(50);
    const int alone = count_pixels(picture(), colors::red);
    add_card(flat(colors::blue), DVec3(0), 7).turn(50);
    EXPECT_EQ(count_pixels(picture(), colors::red), alone);
}

TEST(Creases, OfACubeAreItsTwelveEdgesAndOfAPlaneItsBorder) {
    EXPECT_EQ(SharedMesh(make_mesh(Cube{}))->creases()->data().indices.size(), 2 * 12);
    EXPECT_EQ(SharedMesh(make_mesh(Plane{.columns = 3, .rows = 2}))->creases()->data().indices.size(), 2 * 10);
}

TEST(Solids, AreClosedAndFaceOutward) {
    for (const Mesh& mesh : {make_mesh(Cube{}), make_mesh(Sphere{}), make_mesh(Torus{}), make_mesh(Cylinder{})})
        EXPECT_TRUE(SharedMesh(mesh)->is_solid());
    for (const Mesh& mesh : {make_mesh(Cube{.top = false}), make_mesh(Torus{.inside = true}), make_mesh(Plane{})})
        EXPECT_FALSE(SharedMesh(mesh)->is_solid());
}

}  // namespace
}  // namespace dio
