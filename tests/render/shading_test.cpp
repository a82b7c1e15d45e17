#include "support/support.h"

namespace dio {
namespace {

Color gray_of(double linear) { return from_linear({Vec3(static_cast<float>(linear)), 1}); }

class LitWall : public Studio {
protected:
    /// With no highlight, a rough white surface reflects the 96% of the light that enters it.
    static constexpr double entering = 0.96;

    Ref<Light> add_light(Light light, const DVec3& position = DVec3(0)) {
        light.specular = colors::black;
        return scene.add(light, {.position = position});
    }

    Node wall = add_card({.color = colors::white, .roughness = 1}, DVec3(0), 10);
};

TEST_F(LitWall, AParallelLightFollowsLambertsLaw) {
    add_light({.kind = LightKind::parallel, .direction = {std::numbers::sqrt3, 0, -1}});
    EXPECT_TRUE(is_color(seen_at(0, 0), gray_of(0.5 * entering)));
}

TEST_F(LitWall, AHighlightHasThePeakOfGgx) {
    wall.set_material({.color = colors::white, .metallic = 1, .roughness = 0.5F});
    scene.add<Light>({.kind = LightKind::parallel, .intensity = 0.1F});
    // Head on, pi D V = 1 / (4 alpha^2), with alpha the square of the roughness.
    EXPECT_TRUE(is_color(seen_at(0, 0), gray_of(0.1 / (4 * 0.0625)), 2));
}

TEST_F(LitWall, AnOmniLightFadesByItsAttenuationAndEndsAtItsRange) {
    const auto light = add_light({.attenuation = {1, 0.5, 0.25}}, {0, 0, 2});
    EXPECT_TRUE(is_color(seen_at(0, 0), gray_of(entering / 3)));
    light.set(&Light::range, 3);
    EXPECT_TRUE(is_color(seen_at(2.4, 0), colors::black));
    EXPECT_GT(seen_at(1.5, 0).r, 20);
}

TEST_F(LitWall, ASpotLightsOnlyItsConeAndMayRideOnTheCamera) {
    add_light({.kind = LightKind::spot, .cone = degrees(std::atan(0.3F)), .softness = 0}).set_parent(camera);
    EXPECT_NEAR(100 * 100 - count_pixels(picture(), colors::black), pi * 30 * 30, 60);
}

TEST_F(LitWall, LightsSkipOtherLayersAndAddTheirAmbientColor) {
    add_light({.kind = LightKind::parallel, .ambient = gray_of(0.25), .lit_layers = layer(1)});
    EXPECT_TRUE(is_color(seen_at(0, 0), gray_of(0.25), 3));
}

TEST_F(LitWall, HundredsOfLightsEachShineAsTheyWouldAlone) {
    camera.set({.fov = 53.13F});
    const Light lamp{.range = 0.4F, .attenuation = {2, 0, 0}};
    add_light(lamp, {1.5, 2, 0.2});
    const Rgba8 alone = seen_at(1.5, 2);
    ASSERT_GT(alone.r, 100);
    for (int x = -9; x <= 9; ++x) {
        for (int y = -9; y <= 9; ++y) {
            if (x != 3 || y != 4) add_light(lamp, {x * 0.5, y * 0.5, 0.2});
        }
    }
    const Image image = picture();
    for (int x = 5; x < 100; x += 5) {
        for (int y = 5; y < 100; y += 5) ASSERT_TRUE(is_color(image.at(x, y), to_color(alone), 2)) << x << ' ' << y;
    }
}

TEST_F(LitWall, AWhiteSurfaceVanishesInAUniformEnvironment) {
    settings.environment = make_environment(HdrImage({16, 8}, Vec3(0.5)));
    settings.show_environment = true;
    wall.remove();
    scene.add<Sphere>({2}, {.position = {-2.5, 0, 0}})
        .set_material({.color = colors::white, .metallic = 1, .roughness = 0.7F});
    scene.add<Sphere>({2}, {.position = {2.5, 0, 0}}).set_material({.color = colors::white, .roughness = 0.2F});
    const Image image = picture();
    for (int x = 0; x < 100; ++x) ASSERT_TRUE(is_color(image.at(x, 50), gray_of(0.5), 2)) << x;
}

TEST_F(LitWall, AMirrorShowsTheEnvironmentBehindTheCamera) {
    // +Z lies at u = 0.75.
    HdrImage panorama({64, 32}, Vec3(0));
    for (int at = 0; at < 16 * 32; ++at) panorama.at(40 + at % 16, at / 16) = {0, 0.5, 0};
    settings.environment = make_environment(panorama);
    wall.set_material({.color = colors::white, .metallic = 1, .roughness = 0});
    EXPECT_TRUE(is_color(seen_at(0, 0), from_linear({0, 0.5, 0, 1}), 2));
}

TEST_F(LitWall, ToneMapsFollowTheirCurvesAndSpareTheBackground) {
    wall.set_scale(0.5);
    wall.set_material({.color = colors::black, .metallic = 1, .emissive = colors::white, .emissive_strength = 0.25});
    add_light({.intensity = 0});
    settings.exposure = 2;
    settings.background = colors::gray;
    settings.tone_map = ToneMap::neutral;
    EXPECT_TRUE(is_color(seen_at(0, 0), gray_of(0.5 - 0.04)));
    settings.tone_map = ToneMap::aces;
    const double x = 0.5 / 0.6;
    EXPECT_TRUE(is_color(seen_at(0, 0),
                         gray_of((x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081))));
    EXPECT_TRUE(is_color(seen_at(4, 4), colors::gray));
    // AgX takes middle gray to one half, in a display gamma of 2.2.
    settings.tone_map = ToneMap::agx;
    settings.exposure = 0.18F / 0.25F;
    EXPECT_TRUE(is_color(seen_at(0, 0), gray_of(std::pow(0.5, 2.2)), 2));
}

TEST_F(LitWall, FogRunsFromItsStartToItsEnd) {
    wall.set_material(flat(colors::black));
    camera.set({.fov = 53.13F});
    const auto amount = [&](FogMode mode, float start, float end, bool radial) {
        settings.fog = {mode, colors::white, start, end, 2, radial};
        return seen_at(4.4, 0).r / 255.0;
    };
    EXPECT_NEAR(amount(FogMode::linear, 8, 16, false), 0.25, 0.005);
    EXPECT_NEAR(amount(FogMode::linear, 8, 16, true), (std::hypot(10, 4.45) - 8) / 8, 0.005);
    EXPECT_NEAR(amount(FogMode::exponential, 8, 16, false), (1 - std::exp(-0.5)) / (1 - std::exp(-2)), 0.005);
    EXPECT_NEAR(amount(FogMode::exponential_squared, 8, 16, false), (1 - std::exp(-0.25)) / (1 - std::exp(-4)), 0.005);
    EXPECT_EQ(amount(FogMode::exponential, 11, 16, false), 0);
    EXPECT_EQ(amount(FogMode::exponential, 0, 9, false), 1);
}

TEST_F(LitWall, AMirroredNodeLooksLikeOneThatIsNot) {
    wall.remove();
    add_light({.kind = LightKind::parallel, .direction = {1, -1, -1}});
    scene.add<Sphere>({2}, {.position = {-2.5, 0, 0}});
    scene.add<Group>({}, {.position = {2.5, 0, 0}, .scale = {-1, 1, 1}}).add<Sphere>({2});
    const Image image = picture();
    for (int x = 8; x < 42; ++x) ASSERT_TRUE(is_color(image.at(x + 50, 45), to_color(image.at(x, 45)), 3)) << x;
}

TEST_F(LitWall, TexturesStandUprightAndFollowTheirTransform) {
    Image quarters({2, 2});
    quarters.at(0, 0) = to_rgba8(colors::red);
    quarters.at(1, 0) = to_rgba8(colors::orange);
    Material material{
        .color = colors::white, .texture = {.image = share(quarters), .filter = Filter::nearest}, .unlit = true};
    wall.set_material(material);
    EXPECT_TRUE(is_color(seen_at(3, 3), colors::orange));
    material.texture.offset = {0.5, 0};
    wall.set_material(material);
    EXPECT_TRUE(is_color(seen_at(3, 3), colors::red));
}

TEST_F(LitWall, ANormalTextureTiltsGreenUpward) {
    wall.set_material(
        {.color = colors::white, .roughness = 1, .normal_texture = {share(Image({1, 1}, {128, 204, 230}))}});
    add_light({.kind = LightKind::parallel, .direction = {0, -0.6, -0.8}});
    EXPECT_TRUE(is_color(seen_at(0, 0), gray_of(entering)));
}

TEST_F(LitWall, AMaskCutsHolesWithOrWithoutAntiAliasing) {
    Image halves({2, 1}, {255, 0, 0, 200});
    halves.at(1, 0).a = 100;
    wall.set_material({.color = colors::white,
                       .texture = {.image = share(halves), .filter = Filter::nearest},
                       .alpha = AlphaMode::mask,
                       .unlit = true});
    for (const int samples : {1, 4}) {
        settings.samples = samples;
        EXPECT_EQ(count_pixels(picture(), colors::red), 50 * 100);
        EXPECT_EQ(count_pixels(picture(), colors::black), 50 * 100);
    }
}

TEST_F(LitWall, LiveFramesFollowALightThatChangesAfterHoldingStill) {
    const auto light = add_light({.kind = LightKind::parallel});
    view.draw();
    light.set(&Light::intensity, 0.25F);
    view.draw();
    // A snapshot of nothing, over the last frame, reads that frame back.
    settings.clear = false;
    wall.remove();
    EXPECT_TRUE(is_color(seen_at(0, 0), gray_of(0.25 * entering)));
}

}  // namespace
}  // namespace dio
