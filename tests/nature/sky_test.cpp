#include <diorama/nature/nature.h>
#include <diorama/render/frame.h>

#include "support/support.h"

namespace dio {
namespace {

/// A perspective camera at the origin, whose middle pixel looks straight ahead.
class Skies : public Studio {
protected:
    Skies() {
        camera.set(Camera{.fov = 20});
        camera.set_position({0, 0, 0});
    }

    Rgba8 seen_toward(const Vec3& way) {
        camera.point_at(DVec3(way), std::abs(way.y) > 0.99F ? Vec3(0, 0, way.y) : Vec3(0, 1, 0));
        return or_throw(view.snapshot({101, 101})).at(50, 50);
    }
    static Vec3 at_elevation(float elevation) { return Star{180, elevation}.direction(); }
    static SharedImage face(const Color& color) { return share(Image({4, 4}, to_rgba8(color))); }
};

TEST_F(Skies, BandsShadeEvenlyWithTheElevationAndTurnWithTheNode) {
    const Node dome =
        scene.add<SkyDome>({.bands = {{0, 40, colors::red, colors::blue}, {40, 90, colors::green, colors::green}}});
    EXPECT_TRUE(is_color(seen_toward(at_elevation(10)), {0.75F, 0, 0.25F}));
    EXPECT_TRUE(is_color(seen_toward(at_elevation(60)), colors::green));
    EXPECT_TRUE(is_color(seen_toward(at_elevation(-50)), colors::red));
    dome.pitch(-30);
    EXPECT_TRUE(is_color(seen_toward(at_elevation(0)), {0.25F, 0, 0.75F}));
}

TEST_F(Skies, StarsStandAtTheirPlacesAndLowerMagnitudesAreBrighter) {
    const std::vector<Star> stars{{90, 0, 0, colors::red}, {200, -40, 3}, {10, 70, 5}};
    const auto dome = scene.add<SkyDome>({.bands = {}, .stars = {.list = stars}});
    EXPECT_TRUE(is_color(seen_toward({1, 0, 0}), colors::red));
    EXPECT_TRUE(is_color(seen_toward({1, 0.03F, 0}), colors::black));
    const Rgba8 faint = seen_toward(stars[2].direction());
    EXPECT_GT(faint.g, 20);
    EXPECT_GT(seen_toward(stars[1].direction()).g, faint.g + 50);

    dome.set(&SkyDome::stars, Stars{.list = stars, .twinkle = true});
    const Rgba8 before = seen_toward(stars[1].direction());
    scene.step(0.1);
    EXPECT_NE(seen_toward(stars[1].direction()), before);
}

TEST(StarCatalog, ReadsSixBytesAStarAndNamesWhatIsBroken) {
    const Folder folder;
    // 279.23 and -38.78 degrees, B-V 0.6, magnitude 2.5.
    const std::string record("\x13\x6D\xDA\xF0\x6E\x19", 6);
    const auto stars = or_throw(load_stars(folder.write("two.stars", record + record)));
    ASSERT_EQ(stars.size(), 2);
    EXPECT_FLOAT_EQ(stars[1].right_ascension, 279.23F);
    EXPECT_FLOAT_EQ(stars[1].declination, -38.78F);
    EXPECT_FLOAT_EQ(stars[1].magnitude, 2.5F);
    EXPECT_TRUE(is_color(to_rgba8(stars[1].color), {1, 1, 0.7F}));

    EXPECT_THAT(error_of(load_stars(folder.write("short.stars", record + "ab"))),
                AllOf(HasSubstr("short.stars"), HasSubstr("8 bytes")));
    EXPECT_THAT(error_of(load_stars(folder.write("text.stars", record + "abcdef"))),
                HasSubstr("byte 8: a declination"));
    Scene scene;
    EXPECT_THAT(error_of([&] { scene.add<SkyDome>({.stars = {.catalog = folder / "none.stars"}}); }),
                HasSubstr("none.stars"));
}

TEST(StarCatalog, RandomStarsCoverEqualAreasEqually) {
    const auto above = [](bool upper, float declination) {
        return static_cast<double>(std::ranges::count_if(
            random_stars(10000, upper), [&](const Star& star) { return star.declination >= declination; }));
    };
    // The cap above 30 degrees is a quarter of the sphere. Four standard deviations are under 200.
    EXPECT_NEAR(above(false, 30), 2500, 200);
    EXPECT_NEAR(above(true, 30), 5000, 200);
    EXPECT_EQ(above(true, 0), 10000);
}

TEST_F(Skies, TheEarthsSkyLightsTheSceneFromItsSunAndFarThingsMeltIntoIt) {
    const auto sky = scene.add<EarthSky>({.sun_elevation = 30, .sun_azimuth = 90, .clouds = 0});
    Vec3 shines(0);
    view.on_frame().add([&](Frame& frame) { shines = frame.lights().front().light.direction; });
    EXPECT_TRUE(is_color(seen_toward({std::sqrt(0.75F), 0.5F, 0}), colors::white));
    EXPECT_TRUE(is_near(shines, {-std::sqrt(0.75), -0.5, 0}));

    for (const ToneMap tone_map : {ToneMap::neutral, ToneMap::aces}) {
        settings.tone_map = tone_map;
        const Rgba8 horizon = seen_toward({0, 0, -1});
        const Node far = add_card(flat(colors::red), {0, 0, -30000}, 5000);
        EXPECT_TRUE(is_color(seen_toward({0, 0, -1}), to_color(horizon)));
        far.remove();
    }
    add_card({.color = colors::white}, {0, 0, -5});
    sky.set(&EarthSky::sun_azimuth, 180);
    const Rgba8 by_day = seen_toward({0, 0, -1});
    sky.set(&EarthSky::sun_elevation, -40);
    EXPECT_GT(by_day.r, 200);
    EXPECT_LT(seen_toward({0, 0, -1}).r, 80);
}

TEST_F(Skies, StarsFadeByDayUnlessToldNotTo) {
    const Star star{0, 60, -2, colors::red};
    const auto sky = scene.add<EarthSky>({.clouds = 0, .stars = {.list = {star}}});
    EXPECT_LT(seen_toward(star.direction()).r, 150);
    sky.set(&EarthSky::fade_stars, false);
    EXPECT_EQ(seen_toward(star.direction()).r, 255);
}

TEST_F(Skies, TheSunPassesOverheadAndSetsOpposite) {
    const auto sky = scene.add<EarthSky>({.sun_elevation = 60, .sun_azimuth = 90, .sun_speed = 10});
    const auto unturned =
        scene.add<EarthSky>({.sun_elevation = 60, .sun_azimuth = 90, .sun_speed = 10, .turn_at_poles = false});
    scene.advance(9);
    EXPECT_TRUE(is_near(sun_direction(sky.get()), {-std::sqrt(0.75), 0.5, 0}, 1e-3));
    EXPECT_TRUE(is_near(sun_direction(unturned.get()), {std::sqrt(0.75), 0.5, 0}, 1e-3));
    sky.set(&EarthSky::sun_elevation, -90);
    seen_toward({0, 0, -1});
    seen_toward({0, 0, -1});
    EXPECT_EQ(sky.get().sun_azimuth, 90);
}

TEST_F(Skies, ABoxShowsEachFaceUnmirroredInItsPart) {
    Image front({4, 4}, to_rgba8(colors::white));
    for (int at = 0; at < 4; ++at) front.at(at % 2, at / 2) = to_rgba8(colors::orange);
    const auto box = scene.add<SkyBox>(
        {face(colors::red), face(colors::green), face(colors::blue), face(colors::cyan), share(front)});
    settings.background = colors::purple;
    EXPECT_TRUE(is_color(seen_toward({1, 0, 0}), colors::red));
    EXPECT_TRUE(is_color(seen_toward({-1, 0, 0}), colors::green));
    EXPECT_TRUE(is_color(seen_toward({0, 1, 0}), colors::blue));
    EXPECT_TRUE(is_color(seen_toward({0, -1, 0}), colors::cyan));
    EXPECT_TRUE(is_color(seen_toward({0, 0, 1}), colors::purple));
    EXPECT_TRUE(is_color(seen_toward({-0.5F, 0.3F, -1}), colors::orange));
    box.set(&SkyBox::coverage, SkyBoxPart::top_half);
    EXPECT_TRUE(is_color(seen_toward({-0.5F, 0.3F, -1}), colors::white));
    EXPECT_TRUE(is_color(seen_toward({1, -0.2F, 0}), colors::purple));
    box.set(&SkyBox::clouds, face(colors::yellow));
    EXPECT_TRUE(is_color(seen_toward({0, 1, 0}), colors::yellow));
    box.set(&SkyBox::clouds_height, 1);
    EXPECT_TRUE(is_color(seen_toward({1, 0.4F, 0}), colors::red));
}

}  // namespace
}  // namespace dio
