#include <diorama/shading/shading.h>

#include "support/support.h"

namespace dio {
namespace {

using Effects = Studio;

double red_sum(const Image& image) {
    double sum = 0;
    for (const Rgba8 pixel : image.pixels()) sum += pixel.r / 255.0;
    return sum;
}

TEST_F(Effects, GrayscaleKeepsGraysAndItsWeightsSumToOne) {
    camera->attach<Grayscale>();
    const Node card = add_card(flat(colors::gray));
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::gray));
    double squares = 0;
    for (const Color& color : {colors::red, colors::green, colors::blue}) {
        card.set_material(flat(color));
        const Rgba8 seen = seen_at(0, 0);
        EXPECT_TRUE(seen.r == seen.g && seen.g == seen.b);
        squares += std::pow(seen.r / 255.0, 2);
    }
    EXPECT_NEAR(squares, 1, 0.01);
}

TEST_F(Effects, BlurKeepsTheMeanAndHasItsDeviationAtAnySize) {
    add_card(flat(colors::white), DVec3(0), 5);
    camera->attach<Blur>({.radius = 0.04F});
    for (const int side : {100, 400}) {
        const Image seen = or_throw(view.snapshot({side, side}));
        EXPECT_NEAR(red_sum(seen) / (side * side), 0.25, 0.004);
        // The normal distribution's tail, from the middle of a pixel that is about one deviation past the edge.
        const double deviations = 1 + 0.5 / (0.04 * side);
        const Rgba8 past_edge = seen.at(side * 79 / 100, side / 2);
        EXPECT_NEAR(past_edge.r / 255.0, 0.5 * std::erfc(deviations / std::sqrt(2.0)), 0.015);
    }
}

TEST_F(Effects, AGlowCanBeOfOneSubtree) {
    const Node lit = add_card(flat(colors::red), {-2.5, 0, 0});
    add_card(flat(colors::green), {2.5, 0, 0});
    camera->attach<Blur>({.preset = BlurPreset::glow, .radius = 0.04F, .subtree = lit});
    EXPECT_GT(seen_at(-2.5, 1.2).r, 30);
    EXPECT_TRUE(is_color(seen_at(2.5, 1.2), colors::black));
    EXPECT_TRUE(is_color(seen_at(2.5, 0), colors::green));
}

TEST_F(Effects, ATrailFadesWithTimeAtAnyFrameRate) {
    const Node card = add_card(flat(colors::white));
    for (const int frames : {1, 2, 4}) {
        const auto blur = camera->attach<MotionBlur>({.interval = 0.1F, .intensity = 0.8F, .alpha = 0.5F});
        card.set_visible(true);
        view.draw();
        card.set_visible(false);
        for (int frame = 0; frame < frames; ++frame) {
            scene.step(0.4 / frames);
            view.draw();
        }
        EXPECT_NEAR(seen_at(0, 0).r, 255 * 0.5 * std::pow(0.8, 4), 2.5);
        EXPECT_EQ(picture(), picture());
        blur.detach();
        view.draw();
    }
}

TEST_F(Effects, ATrailMovesWithItsEdgesAndEnds) {
    const Node card = add_card(flat(colors::white));
    camera->attach<MotionBlur>({.interval = 0.1F, .intensity = 0.5F, .left = -0.2F, .right = 0.2F});
    view.draw();
    card.remove();
    scene.step(0.1);
    EXPECT_TRUE(is_color(seen_at(2, 0), colors::gray));
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::black));
    for (int frame = 0; frame < 9; ++frame) view.draw();
    EXPECT_EQ(red_sum(picture()), 0) << "time stands still";
}

TEST_F(Effects, BloomSpreadsOnlyTheExcessAndKeepsItsEnergy) {
    const Node card = add_card({.color = colors::black, .emissive = colors::red}, DVec3(0), 1);
    scene.add<Light>({.intensity = 0});
    const Image plain = picture();
    camera->attach<Bloom>({.strength = 1, .radius = 0.08F});
    EXPECT_EQ(picture(), plain);
    card.set(&Material::emissive_strength, 3.0F);
    const Image seen = picture();
    EXPECT_GT(seen.at(57, 50).r, seen.at(62, 50).r);
    EXPECT_NEAR(seen.at(57, 50).r, seen.at(50, 42).r, 2);
    EXPECT_EQ(seen.at(57, 50).g, 0);
    // Outside the card lies a good part of the excess, which is twice its 100 pixels.
    double outside = -100;
    for (const Rgba8 pixel : seen.pixels()) outside += srgb_to_linear(static_cast<float>(pixel.r) / 255);
    EXPECT_THAT(outside, AllOf(testing::Gt(20), testing::Lt(200)));
}

TEST_F(Effects, OcclusionDarkensCreasesAtAnyScaleButNoPlane) {
    settings.ambient = colors::white;
    settings.ambient_from_below = 1;
    scene.add<Light>({.intensity = 0});
    auto room = scene.add<Group>();
    for (const float turn : {45.0F, -45.0F}) {
        room->add<Plane>({.width = 30, .height = 30}, {.rotation = {0, turn, 0}})
            ->set_material({.color = colors::white, .shading = Shading::phong});
    }
    camera->attach<AmbientOcclusion>();
    for (const float scale : {1e-3F, 1.0F, 1e3F}) {
        room->set_scale(scale);
        camera->set(Camera{.fov = 40, .near_plane = 0.01F * scale});
        camera->set_position({0, 0, 10 * scale});
        const Image seen = picture();
        EXPECT_LT(seen.at(50, 50).r, 225) << scale;
        for (const int x : {0, 20, 80, 99}) EXPECT_GE(seen.at(x, 50).r, 254) << scale;
    }
}

TEST_F(Effects, ShaftsAreDarkBehindWhatHidesTheLight) {
    camera->set(Camera{.fov = 60});
    const Node sun = scene.add<Light>({.kind = LightKind::parallel, .direction = {0, 0, 1}});
    scene.add<Plane>({.width = 2}, {.position = {1.5, 0, 0}})->set_material(flat(colors::black));
    camera->attach<LightShafts>();
    const Image seen = picture();
    EXPECT_NEAR(seen.at(15, 50).r, seen.at(50, 15).r, 3);
    EXPECT_LT(seen.at(84, 50).r, 0.6 * seen.at(15, 50).r);
    sun.set_turn(180);
    EXPECT_EQ(red_sum(picture()), 0);
}

TEST_F(Effects, PixelateAveragesSquaresAndPosterizeRounds) {
    add_card(flat(colors::white), {0.5, 0, 0});
    scene.root().attach<Pixelate>({.rows = 5});
    EXPECT_TRUE(is_color(seen_at(-0.9, 0.9), {0.75F, 0.75F, 0.75F}));
    EXPECT_TRUE(is_color(seen_at(2.9, -0.9), {0.25F, 0.25F, 0.25F}));
    camera->attach<Posterize>({.levels = 2});
    EXPECT_EQ(count_pixels(picture(), colors::white), 20 * 20);
    EXPECT_EQ(count_pixels(picture(), colors::black), 100 * 100 - 20 * 20);
}

TEST_F(Effects, EachChangesThePictureAndKeepsAClearBackgroundClear) {
    settings.background = colors::transparent;
    add_card({.color = colors::black, .emissive = rgb(0xE08040), .emissive_strength = 1.8F}).set_roll(20);
    const Image plain = picture();
    const auto check = [&]<class T>(T effect) {
        const auto attached = camera->attach(effect);
        const Image seen = picture();
        EXPECT_NE(seen, plain) << type_of<T>().name();
        EXPECT_GE(seen.at(50, 50).a, 250) << type_of<T>().name();
        EXPECT_EQ(seen.at(50, 2).a, 0) << type_of<T>().name();
        EXPECT_TRUE(view.snapshot({1, 1}).has_value());
        attached.detach();
    };
    std::apply([&](auto... effects) { (check(effects), ...); },
               std::tuple(Bloom{}, Blur{}, Blur{.preset = BlurPreset::glossy}, Grayscale{}, Thermal{}, Dream{},
                          NightVision{}, Pixelate{}, Posterize{}, Distortion{}));
    camera->attach<Frost>();
    EXPECT_GT(picture().at(1, 1).a, 30) << "the ice is there itself";
}

TEST_F(Effects, AFieldThatIsSetOutOfRangeIsRefused) {
    camera->attach<Pixelate>()->rows = 0;
    EXPECT_THAT(error_of([&] { view.draw(); }), HasSubstr("Pixelate.rows"));
}

}  // namespace
}  // namespace dio
