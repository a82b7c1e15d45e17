#include <diorama/nature/nature.h>

#include "support/forms.h"

namespace dio {
namespace {

using AirAndWater = Studio;

Color gray_of(double value) { return hsv(0, 0, static_cast<float>(value)); }

TEST_F(AirAndWater, AnAtmosphereGlowsBetweenItsRadiiAndTowardItsSun) {
    const auto air = scene.add<Atmosphere>({.planet_radius = 3, .radius = 4.5F});
    EXPECT_GT(seen_at(3.2, 0).b, 150);
    EXPECT_GT(seen_at(-3.2, 0).b, 150);
    EXPECT_LT(seen_at(4.2, 0).b, 40);
    EXPECT_EQ(seen_at(4.7, 0).b, 0);
    air.set(&Atmosphere::sun, scene.add<Group>({}, {.position = {100, 0, 0}}));
    EXPECT_GT(seen_at(3.2, 0).b, 150);
    EXPECT_EQ(seen_at(-3.2, 0).b, 0);
    settings.background = colors::white;
    EXPECT_LT(seen_at(3.5, 0).r, 220);
    air.set(&Atmosphere::blend, AtmosphereBlend::color);
    EXPECT_TRUE(is_color(seen_at(3.5, 0), colors::white));
    EXPECT_THAT(error_of([&] { air.set(&Atmosphere::radius, 2); }), HasSubstr("planet_radius"));
}

TEST_F(AirAndWater, FogFollowsTheBeerLambertLaw) {
    const auto fog = scene.add<FogVolume>(
        {.shape = FogShape::box, .size = Vec3(6), .density = 0.2F, .falloff = 0, .color = colors::white});
    EXPECT_TRUE(is_color(seen_at(1, 1), gray_of(1 - std::exp(-1.2))));
    EXPECT_TRUE(is_color(seen_at(4, 1), colors::black));
    fog.set(&FogVolume::shape, FogShape::sphere);
    EXPECT_TRUE(is_color(seen_at(2.45, 0.05), gray_of(1 - std::exp(-0.4 * std::sqrt(9 - 2.45 * 2.45))), 2));

    add_card(flat(colors::black), {0, 0, 5}, 20);
    fog.set({.density = 0.2F, .falloff = 0.5F, .color = colors::white});
    EXPECT_TRUE(is_color(seen_at(0, 2.05), gray_of(1 - std::exp(-std::exp(-1.025))), 2));
    EXPECT_TRUE(is_color(seen_at(0, -1), colors::black));
    // Seen from above, the integral over five meters from z = 5 up to the eye.
    fog.pitch(90);
    fog.set_position({0, 0, 5});
    EXPECT_TRUE(is_color(seen_at(0, 0), gray_of(1 - std::exp(-0.4 * (1 - std::exp(-2.5))))));
}

TEST_F(AirAndWater, AFlareFadesAsItsSourceIsCovered) {
    const FlareElement off{.shown = false};
    const auto flare = scene.add<LensFlare>({.glow = {.image = share(Image({2, 2}, {200, 0, 0, 255}))},
                                             .ring = off,
                                             .streaks = off,
                                             .rays = off,
                                             .secondaries = off},
                                            {.position = {2, 1, 0}});
    EXPECT_NEAR(seen_at(3.5, 2.5).r, 200, 2);
    EXPECT_EQ(seen_at(4.3, 1).r, 0);
    const Node card = add_card(flat(colors::black), {1, 1, 3});
    EXPECT_NEAR(seen_at(1.5, 1).r, 100, 2);
    card.set_position({2, 1, 3});
    EXPECT_EQ(seen_at(1.5, 1).r, 0);
    flare.set(&LensFlare::occlusion, false);
    EXPECT_NEAR(seen_at(1.5, 1).r, 200, 2);
    flare.set(&LensFlare::squeeze, 0.25F);
    EXPECT_NEAR(seen_at(-1.5, 1).r, 200, 2);
    EXPECT_EQ(seen_at(2, 2.5).r, 0);
}

TEST_F(AirAndWater, StreaksPointAsTheyAreTold) {
    const FlareElement off{.shown = false};
    scene.add<LensFlare>({.glow = off,
                          .ring = off,
                          .rays = off,
                          .secondaries = off,
                          .streak_count = 2,
                          .streak_angle = 45,
                          .streak_width = 0.2F});
    EXPECT_GT(seen_at(1, 1).b, 50);
    EXPECT_GT(seen_at(-1, -1).b, 50);
    EXPECT_EQ(seen_at(-1, 1).b, 0);
}

TEST_F(AirAndWater, WaterDarkensWithDepthAndFadesAtTheShore) {
    const auto water = scene.add<Water>({.color = colors::black, .clarity = 2, .shore = 0.5F, .foam = 0, .waves = 0},
                                        {.rotation = {90, 0, 0}});
    add_card(flat(colors::green), {-3, 0, -1});
    add_card(flat(colors::green), {0, 0, -4});
    add_card(flat(colors::red), {3, 0, -0.01});
    // Colors are mixed as their squares, and 3% is reflected.
    EXPECT_TRUE(is_color(seen_at(-3, 0), {0, std::sqrt(0.97F * std::exp(-0.5F)), 0}, 2));
    EXPECT_TRUE(is_color(seen_at(0, 0), {0, std::sqrt(0.97F * std::exp(-2.0F)), 0}, 2));
    EXPECT_TRUE(is_color(seen_at(3, 0), colors::red));
    water.set(&Water::size, Vec2(10));
    EXPECT_TRUE(is_color(seen_at(-3, 0), {0, std::sqrt(0.97F * std::exp(-0.5F)), 0}, 2));
    water.set(&Water::refraction, 0);
    EXPECT_GT(seen_at(-3, 0).g, seen_at(0, 0).g + 50);
}

TEST_F(AirAndWater, WavesBendTheEdgeOfWhatLiesBelow) {
    const auto water = scene.add<Water>({.color = colors::black, .clarity = 10, .waves = 1}, {.rotation = {90, 0, 0}});
    add_card(flat(colors::green), {-10, 0, -4}, 20);
    add_card(flat(colors::black), {10, 0, -4}, 20);
    const auto spilled = [&] {
        const Image image = picture();
        int count = 0;
        for (int y = 0; y < 100; ++y) count += image.at(51, y).g > image.at(51, y).r + 40 ? 1 : 0;
        return count;
    };
    water.set(&Water::refraction, 5);
    EXPECT_GT(spilled(), 10);
    water.set(&Water::size, Vec2(10));
    EXPECT_GT(spilled(), 10);
    water.set(&Water::refraction, 0);
    EXPECT_EQ(spilled(), 0);
}

TEST_F(AirAndWater, WaterMirrorsTheSceneOrOnlyTheSky) {
    camera.set(Camera{.fov = 40});
    camera.set_position({0, 1, 10});
    settings.background = colors::blue;
    const auto water = scene.add<Water>({.color = colors::black, .waves = 0});
    add_card(flat(colors::red), {2, 1, 0}, 1);
    const auto seen = [&](const DVec3& point) {
        const DVec3 pixel = view.to_screen(point);
        return picture().at(static_cast<int>(pixel.x), static_cast<int>(pixel.y));
    };
    EXPECT_GT(seen({2, -1, 0}).r, 120);
    EXPECT_LT(seen({-2, -1, 0}).r, 10);
    water.set(&Water::reflection, WaterReflection::sky);
    EXPECT_LT(seen({2, -1, 0}).r, 10);
    EXPECT_GT(seen({2, -1, 0}).b, 120);
}

TEST(WaterRipples, TravelWithTheRootOfTheElasticity) {
    for (const float elasticity : {25.0F, 100.0F}) {
        Scene scene;
        const auto water = scene.add<Water>({.size = Vec2(10), .damping = 0});
        water.splash({0, 0, 0});
        water.set(&Water::elasticity, elasticity);
        scene.advance(2);
        double strongest = 0;
        for (int step = 0; step < 100; ++step) {
            if (std::abs(water.ripple_at({step * 0.05, 0, 0})) > std::abs(water.ripple_at({strongest, 0, 0})))
                strongest = step * 0.05;
        }
        // A drop's strongest wave has one radian a cell, and on a grid its group moves at cos(1 / 2) of the full speed.
        // The tolerance is two cells.
        EXPECT_NEAR(strongest, 2 * 10 * std::sqrt(elasticity) / 50 * std::cos(0.5), 0.16);
    }
}

TEST(WaterRipples, RainStartsAtOnceAndItsRipplesDieAway) {
    Scene scene;
    const auto water =
        scene.add<Water>({.size = Vec2(2), .elasticity = 1000, .damping = 3, .rain_interval = 100, .cells = 16});
    scene.advance(1);
    EXPECT_EQ(water.ripple_at({0, 0, 0}), 0);
    water.set(&Water::rain_interval, 0.1F);
    scene.advance(1);
    EXPECT_NE(water.ripple_at({0, 0, 0}), 0);
    water.set(&Water::rain_interval, 0);
    scene.advance(3);
    EXPECT_NEAR(water.ripple_at({0, 0, 0}), 0, 1e-3);
}

TEST_F(Forms, SkiesWaterAndFlaresKeepTheirSettings) {
    load(
        "object Dome: TGLSkyDome\nBands = <item\nStopAngle = 15\nend>\nStars = <item\nRA = 20\nColor = "
        "clRed\nend>\nOptions = [sdoTwinkle]\nend\n"
        "object Earth: TGLEarthSkyDome\nSunElevation = 10\nTurbidity = 40\nend\nobject Box: TGLSkyBox\nStyle = "
        "sbsTopHalf\nend\n"
        "object Air: TGLAtmosphere\nSun = Flare\nend\nobject Pond: TGLWaterPlane\nRainTimeInterval = 250\nElastic = "
        "20\nend\n"
        "object Flare: TGLLensFlare\nNumStreaks = 6\nElements = [feGlow]\nend\nobject Other: "
        "TGLTextureLensFlare\nAutoZTest = False\nend");
    const auto dome = scene.find("Dome").get<SkyDome>();
    EXPECT_EQ(dome.bands.at(0).stop, 15);
    EXPECT_EQ(dome.stars.list.at(0).color, colors::red);
    EXPECT_TRUE(is_near(scene.find("Dome").world_transform().basis[1], {0, 0, 1}));
    EXPECT_EQ(scene.find("Earth").get(&EarthSky::turbidity), 40);
    EXPECT_EQ(scene.find("Box").get(&SkyBox::coverage), SkyBoxPart::top_half);
    EXPECT_EQ(scene.find("Air").get(&Atmosphere::sun), scene.find("Flare"));
    EXPECT_EQ(scene.find("Pond").get(&Water::rain_interval), 0.25F);
    EXPECT_FALSE(scene.find("Flare").get(&LensFlare::ring).shown);
    EXPECT_FALSE(scene.find("Other").get(&LensFlare::occlusion));
    EXPECT_THAT(log.messages, IsEmpty());
}

}  // namespace
}  // namespace dio
