#include "text/fonts.h"

namespace dio {
namespace {

using Hud = Studio;

TEST_F(Hud, DrawsGlyphsAsFreeTypeDoes) {
    const Folder folder;
    run_program({"convert", "-size", "400x400", "xc:black", "-fill", "white", "-font", dejavu.file, "-pointsize", "300",
                 "-annotate", "+50+300", "g", "PNG24:" + (folder / "g.png").string()});
    const Image wanted = or_throw(load_image(folder / "g.png"))->image;
    scene.add<HudText>(
        {.text = "g", .font = dejavu, .size = 300, .vertical_align = VerticalAlign::baseline, .pixels = {50, 300}});
    const Image ours = or_throw(view.snapshot({400, 400}));
    double difference = 0;
    for (std::size_t at = 0; at < ours.pixels().size(); ++at)
        difference += std::abs(ours.pixels()[at].g - wanted.pixels()[at].g) / 255.0;
    // ImageMagick hints, and rounds the pen: under a pixel along strokes that are 28 wide.
    EXPECT_LT(difference, 0.06 * ink_area(wanted));
}

TEST_F(Hud, KeepsItsWeightWhenSmall) {
    const auto text = scene.add<HudText>({.text = "IIIIIIII", .font = dejavu, .pixels = {5, 5}});
    for (const float size : {9.0F, 12.0F, 16.0F, 33.0F}) {
        text.set(&HudText::size, size);
        const double area = 8 * i_width * i_height * size * size;
        EXPECT_NEAR(ink_area(picture()), area, 0.1 * area) << size;
    }
}

TEST_F(Hud, RimsGlyphsByTheOutlinesWidth) {
    scene.add<HudText>(
        {.text = "I", .font = dejavu, .size = 80, .outline = 0.1F, .outline_color = colors::green, .pixels = {20, 0}});
    const double area = (i_width * i_height + 0.2 * (i_width + i_height) + pi * 0.01) * 80 * 80;
    EXPECT_NEAR(ink_area(picture()), area, 0.01 * area);
    EXPECT_TRUE(is_color(picture().at(32, 50), colors::white));
    EXPECT_TRUE(is_color(picture().at(24, 50), colors::green));
}

TEST_F(Hud, LiesOnTopWithNoLightOrFog) {
    scene.add<HudSprite>({.size = {100, 100}, .color = colors::orange});
    add_card(flat(colors::blue), {0, 0, 9}, 20);
    settings.fog = {.mode = FogMode::linear, .end = 0.5F};
    settings.tone_map = ToneMap::aces;
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::orange));
}

TEST_F(Hud, IsPlacedByShareAndPixelsAtAnyResolution) {
    scene.add<HudSprite>({.size = {10, 20},
                          .align = Align::right,
                          .vertical_align = VerticalAlign::bottom,
                          .relative = {1, 0.5F},
                          .pixels = {-4, 6}});
    for (const float resolution : {1.0F, 2.0F}) {
        settings.quality.resolution = resolution;
        const Image image = or_throw(view.snapshot({200, 80}));
        EXPECT_EQ(count_pixels(image, colors::white), 200);
        EXPECT_TRUE(is_color(image.at(186, 26), colors::white));
        EXPECT_TRUE(is_color(image.at(195, 45), colors::white));
    }
}

TEST_F(Hud, FollowsItsNodeUntilThatIsBehindTheCamera) {
    const auto mark = scene.add<HudSprite>({.size = {4, 4}, .anchored = true}, {.position = {2, 3, 0}});
    EXPECT_TRUE(is_color(picture().at(70, 20), colors::white));
    EXPECT_TRUE(is_color(picture().at(73, 23), colors::white));
    camera.set(Camera{});
    mark.set_position({0, 0, 20});
    EXPECT_EQ(ink_area(picture()), 0);
}

TEST_F(Hud, StacksByOrderAndThenByAge) {
    const auto text = scene.add<HudText>({.text = "█", .font = dejavu, .size = 100, .color = colors::red});
    scene.add<HudSprite>({.size = {100, 100}, .color = {0, 0, 1, 0.5F}});
    EXPECT_TRUE(is_color(seen_at(-2, 0), {0.5F, 0, 0.5F}));
    text.set(&HudText::order, 1);
    EXPECT_TRUE(is_color(seen_at(-2, 0), colors::red));
}

TEST_F(Hud, ShowsARegionOfAnImageTurnedCounterClockwise) {
    const auto sprite = scene.add<HudSprite>({.image = four_colors(),
                                              .size = {100, 0},
                                              .align = Align::center,
                                              .vertical_align = VerticalAlign::middle,
                                              .smooth = false,
                                              .relative = {0.5F, 0.5F}});
    EXPECT_TRUE(is_color(seen_at(1, 1), colors::green));
    sprite.set(&HudSprite::angle, 90);
    EXPECT_TRUE(is_color(seen_at(-1, 1), colors::green));
    sprite.set({.image = four_colors(), .region = {0, 1, 1, 1}, .size = {100, 100}});
    EXPECT_EQ(count_pixels(picture(), colors::blue), 100 * 100);
    EXPECT_THAT(error_of([&] { sprite.set(&HudSprite::region, {1, 1, 2, 1}); }), HasSubstr("HudSprite: region"));
}

TEST_F(Hud, SetsTextFromASheetAndTheRestFromAFont) {
    Font font = dejavu;
    font.sheet = {.image = four_colors(), .columns = 2, .rows = 2, .characters = "aбcd", .advances = {1, 1, 0.5F}};
    scene.add<HudText>({.text = "бac\ndI", .font = font, .size = 20});
    const Image image = picture();
    EXPECT_TRUE(is_color(image.at(19, 0), colors::green));
    EXPECT_TRUE(is_color(image.at(20, 19), colors::red));
    EXPECT_TRUE(is_color(image.at(0, 20), colors::white));
    EXPECT_NEAR(ink_area(image), 2 * 400 + i_width * i_height * 400, 3);
    EXPECT_NEAR(measure_text("cc", font).x, 1, 1e-6);
}

TEST_F(Hud, DrawsMoreGlyphsThanItsAtlasHolds) {
    // At their finest, with outlines, 120 ideographs fill 4096 by 4096 texels three times.
    const HudText bar{.text = "I", .font = dejavu, .size = 100};
    scene.add(bar);
    for (int at = 0; at < 120; ++at) {
        const std::string ideograph{'\xE4', static_cast<char>(0xB8 + at / 64), static_cast<char>(0x80 + at % 64)};
        scene.add<HudText>({.text = ideograph, .size = 300, .color = colors::transparent, .outline = 0.01F});
    }
    scene.add(bar).set(&HudText::pixels, {50, 0});
    EXPECT_NEAR(ink_area(picture()), 2 * i_width * i_height * 100 * 100, 8);
}

}  // namespace
}  // namespace dio
