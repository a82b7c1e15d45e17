#include <diorama/shading/surface_shaders.h>

#include "support/support.h"

namespace dio {
namespace {

class ReadyMadeLooks : public Studio {
protected:
    static Texture plain_texture(const Color& color) { return {share(Image({1, 1}, to_rgba8(color)))}; }
    static int count_in_row(const Image& image, const Color& color) {
        int count = 0;
        for (int x = 0; x < image.width(); ++x) count += is_color(image.at(x, 50), color) ? 1 : 0;
        return count;
    }
};

TEST_F(ReadyMadeLooks, PhongFollowsItsFormula) {
    const float angle = radians(25.0F);
    scene.add<Light>({.kind = LightKind::parallel, .direction = {std::sin(angle), 0, -std::cos(angle)}});
    add_card(
        shaded({.color = colors::red, .emissive = colors::blue}, Phong{.specular = colors::green, .shininess = 10}));
    EXPECT_TRUE(is_color(seen_at(0, 0), from_linear({std::cos(angle), std::pow(std::cos(angle), 10), 1, 1})));
}

TEST_F(ReadyMadeLooks, CelShadingHasAsManyTonesAsBandsAndTheDarkOne) {
    scene.add<Light>({.kind = LightKind::parallel, .direction = {1, 0, -0.5F}});
    const Node ball = scene.add<Sphere>({.radius = 4.5F});
    ball.set(&Material::color, colors::white);
    ball.attach<Cel>({.bands = 3, .highlight = 0, .outline_width = 0});
    const Image image = picture();
    int pixels = 0;
    for (const float level : {0.0F, 1.0F / 3, 2.0F / 3, 1.0F}) {
        const int count = count_in_row(image, from_linear({level, level, level, 1}));
        EXPECT_GT(count, 8) << level;
        pixels += count;
    }
    EXPECT_GE(pixels, 95);
}

TEST_F(ReadyMadeLooks, AnOutlineHasItsWidthAroundABoxAtAnyDistance) {
    const Node box = scene.add<Cube>({.size = Vec3(2)});
    box.set_material(flat(colors::red));
    const int inside = count_pixels(picture(), colors::red);
    box.attach<Outline>({.width = 4, .color = colors::green});
    EXPECT_EQ(count_pixels(picture(), colors::red), inside);
    camera.set(&Camera::projection, Projection::perspective);
    for (const double distance : {8.0, 20.0}) {
        camera.set_position({0, 0, distance});
        EXPECT_NEAR(count_in_row(picture(), colors::green), 8, 1);
    }
}

TEST_F(ReadyMadeLooks, HiddenLinesShowOnlyTheEdgesInFront) {
    scene.add<Cube>({.size = Vec3(4)}, {.rotation = {0, 30, 0}})
        .attach<HiddenLine>({.width = 3, .color = colors::green, .fill = colors::blue});
    // Of the four upright edges, one is behind.
    EXPECT_NEAR(count_in_row(picture(), colors::green), 3 * 3, 1);
    EXPECT_TRUE(is_color(seen_at(1, 0), colors::blue));
}

TEST_F(ReadyMadeLooks, ParallaxShiftsATextureByDepthTimesTheTangent) {
    Image halves({2, 1}, to_rgba8(colors::red));
    halves.at(1, 0) = to_rgba8(colors::blue);
    const DynamicImage heights(Image({4, 4}, to_rgba8(colors::white)));
    const Material material{.color = colors::white,
                            .texture = {.image = share(halves), .wrap_u = Wrap::clamp, .filter = Filter::nearest},
                            .unlit = true};
    const Node card = add_card(material, DVec3(0), 10);
    card.turn(45);
    for (const ParallaxMode mode : {ParallaxMode::offset, ParallaxMode::occlusion}) {
        card.set_material(shaded(material, Parallax{.heights = {heights}, .depth = 0.2F, .mode = mode}));
        heights.edit([](Image& image) { image = Image({4, 4}, to_rgba8(colors::white)); });
        EXPECT_NEAR(count_in_row(picture(), colors::red), 100 * std::sqrt(0.5) * 0.5, 1);
        // The floor lies two meters behind the card, along its normal, and so that much times sin 45 to the left.
        heights.edit([](Image& image) { image = Image({4, 4}); });
        EXPECT_NEAR(count_in_row(picture(), colors::red), 100 * std::sqrt(0.5) * 0.3, 1);
    }
}

TEST_F(ReadyMadeLooks, SplattingScalesItsWeightsToSumToOneAndTilesItsTextures) {
    Image stripes({2, 1}, to_rgba8(colors::blue));
    stripes.at(1, 0) = to_rgba8(colors::black);
    add_card(flat(colors::white), DVec3(0), 8)
        .attach<Splat>({.mask = plain_texture({0.2F, 0.2F, 0.4F}),
                        .red = plain_texture(colors::red),
                        .green = plain_texture(colors::green),
                        .blue = {.image = share(stripes), .filter = Filter::nearest}});
    EXPECT_TRUE(is_color(seen_at(0.5, 0), from_linear({0.25, 0.25, 0.5, 1})));
    EXPECT_TRUE(is_color(seen_at(1.5, 0), from_linear({0.25, 0.25, 0, 1})));
    EXPECT_TRUE(is_color(seen_at(2.5, 0), from_linear({0.25, 0.25, 0.5, 1})));
}

TEST_F(ReadyMadeLooks, FurReachesItsLengthPastTheSkinAndNoFarther) {
    scene.add<Sphere>({.radius = 2})
        .set_material(shaded(flat(colors::white), Fur{.length = 2, .density = 4, .droop = Vec3(0), .root_shade = 1}));
    const Image image = picture();
    double farthest = 0;
    for (int y = 0; y < 100; ++y) {
        for (int x = 0; x < 100; ++x)
            farthest = std::max(farthest, image.at(x, y).r > 0 ? std::hypot(x - 49.5, y - 49.5) : 0);
    }
    EXPECT_NEAR(farthest, 37.5, 2.5);
}

TEST_F(ReadyMadeLooks, ACombinerDoesOpenGlsArithmetic) {
    using enum CombineOperand;
    const auto combiner =
        add_card(flat({0.2F, 0.4F, 0.6F})).attach<Combiner>({.textures = {plain_texture({1, 0.6F, 0.2F})}});
    combiner->steps = {{CombineOperation::add_signed}, {CombineOperation::modulate, previous, color, constant, 2}};
    EXPECT_TRUE(is_color(seen_at(0, 0), {0.7F * 0.4F, 0.5F * 0.8F, 0.3F * 1.2F}));
    combiner->steps = {{CombineOperation::dot3, texture_0, color}};
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::black));
    combiner->steps = {{CombineOperation::interpolate, texture_0, color, color}};
    EXPECT_TRUE(is_color(seen_at(0, 0), {0.36F, 0.48F, 0.36F}));
}

TEST_F(ReadyMadeLooks, LooksCombineAndSurviveASave) {
    const Node ball = scene.add<Sphere>({.radius = 4});
    ball.attach<Splat>({.mask = plain_texture(colors::red), .red = plain_texture(colors::green)});
    ball.attach<Cel>({.bands = 1, .highlight = 0});
    scene.add<Light>({.kind = LightKind::parallel});
    const Folder folder;
    or_throw(scene.save(folder / "a.dio"));
    scene.clear();
    or_throw(scene.load(folder / "a.dio"));
    EXPECT_TRUE(is_color(seen_at(3, 0), colors::green));
    EXPECT_THAT(error_of([] { static_cast<void>(shaded({}, Cel{.bands = 0})); }), HasSubstr("Cel.bands"));
}

}  // namespace
}  // namespace dio
