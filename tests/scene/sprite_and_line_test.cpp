#include "support/support.h"

namespace dio {
namespace {

using Sprites = Studio;
using LinesAndPoints = Studio;
using SectionPlanes = Studio;

TEST_F(Sprites, FaceTheCameraAndItsRaysFromAnySide) {
    const Node sprite = scene.add<Sprite>({.width = 2, .height = 1}, {.rotation = {10, 80, 30}, .scale = Vec3(2)});
    sprite.set_material(flat(colors::red));
    camera.orbit(sprite, 60, 130);
    EXPECT_EQ(count_pixels(picture(), colors::red), 40 * 20);
    EXPECT_EQ(view.pick({68, 58}), sprite);
    EXPECT_FALSE(view.pick({68, 62}));
    sprite.set(&Sprite::upright, true);
    EXPECT_EQ(count_pixels(picture(), colors::red), 40 * 10);
}

TEST_F(Sprites, PlayARangeOfTheirSheet) {
    Image sheet({3, 2});
    for (int frame = 0; frame < 6; ++frame) sheet.at(frame % 3, frame / 3).r = static_cast<std::uint8_t>(40 * frame);
    const Node sprite = scene.add<Sprite>();
    sprite.set_material(
        {.color = colors::white, .texture = {.image = share(sheet), .filter = Filter::nearest}, .unlit = true});
    const auto animation = sprite.attach<AnimatedSprite>({.columns = 3, .rows = 2, .first = 2, .count = 3, .fps = 10});
    const auto play = [&] {
        std::string frames;
        for (int step = 0; step < 4; ++step) {
            scene.step(0.1);
            frames += std::to_string((seen_at(0, 0).r + 20) / 40);
        }
        return frames;
    };
    EXPECT_EQ(play(), "3423");
    animation->playback = Playback::once;
    EXPECT_EQ(play(), "4444");
    animation->playback = Playback::ping_pong;
    EXPECT_EQ(play(), "3234");
    animation->playing = false;
    animation->frame = 1;
    EXPECT_EQ(play(), "3333");
}

TEST_F(Sprites, ShowOneFrameAloneAfterAStepOfNoTime) {
    Image sheet({16, 16});
    for (int y = 0; y < 16; ++y) {
        for (int x = 0; x < 16; ++x) sheet.at(x, y) = to_rgba8(x >= 8 && y < 8 ? colors::red : colors::green);
    }
    const Node sprite = scene.add<Sprite>({.width = 6, .height = 6});
    sprite.set_material({.color = colors::white, .texture = {share(sheet)}, .unlit = true});
    sprite.attach<AnimatedSprite>({.columns = 2, .rows = 2, .frame = 1});
    scene.step(0);
    EXPECT_EQ(count_pixels(picture(), colors::red), 60 * 60);
}

TEST_F(Sprites, WarnOnceOfFramesAndMaterialsThatAreNotThere) {
    const LogCapture log;
    scene.add<Sprite>().attach<AnimatedSprite>({.columns = 2, .rows = 2, .first = 9});
    scene.add<Sprite>().attach<MaterialCycle>({.materials = {"gold"}});
    scene.advance(1);
    EXPECT_THAT(log.messages, ElementsAre(HasSubstr("frames 0 to 3, too few for first 9"), HasSubstr("gold")));
}

TEST_F(Sprites, CycleThroughLibraryMaterials) {
    scene.define_material("a", flat(colors::red));
    scene.define_material("b", flat(colors::green));
    scene.add<Sprite>().attach<MaterialCycle>({.materials = {"a", "b"}, .fps = 1});
    scene.step(1.5);
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::green));
    scene.step(1);
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::red));
}

TEST_F(LinesAndPoints, AWideLineMeasuresItsWidthAndHasRoundJoins) {
    scene.add<Lines>({.points = {{-3, 0, 0}, {3, 0, 0}, {3, 3, 0}}})
        .set_material({.color = colors::red, .line_width = 8});
    const Image image = picture();
    int width = 0;
    for (int y = 0; y < 100; ++y) width += image.at(40, y).r > 0 ? 1 : 0;
    EXPECT_EQ(width, 8);
    // Two strips that share a square, two half discs at the ends, and a quarter disc outside the corner.
    EXPECT_NEAR(count_pixels(image, colors::red), 8 * 90 - 16 + 1.25 * pi * 16, 8);
}

TEST_F(LinesAndPoints, AWideLineThatPassesBehindTheCameraKeepsItsWidth) {
    camera.set({.fov = 90});
    scene.add<Lines>({.points = {{0, -1, -50}, {0, -1, 60}}}).set_material({.color = colors::red, .line_width = 6});
    const Image image = picture();
    for (const int y : {60, 95}) {
        int width = 0;
        for (int x = 0; x < 100; ++x) width += image.at(x, y).r > 0 ? 1 : 0;
        EXPECT_EQ(width, 6) << y;
    }
}

TEST_F(LinesAndPoints, DashesGoOnAroundCorners) {
    scene.add<Lines>({.points = {{-4, 0, 0}, {-1, 0, 0}, {-1, 4, 0}}})
        .set_material({.color = colors::red, .line_width = 2, .dash = 1, .gap = 1});
    std::string seen;
    for (const Vec2 place : {Vec2(-3.5, 0), {-2.5, 0}, {-1.5, 0}, {-1, 0.5}, {-1, 1.5}})
        seen += seen_at(place.x, place.y).r > 0 ? '#' : '-';
    EXPECT_EQ(seen, "#-#-#");
}

TEST(Splines, PassThroughTheirPointsAndBulgeAsCatmullRomSays) {
    const Mesh mesh = make_mesh(Lines{.points = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}},
                                      .path = LinePath::spline,
                                      .closed = true,
                                      .divisions = 2});
    ASSERT_EQ(mesh.positions.size(), 8);
    EXPECT_EQ(mesh.positions[2], Vec3(0, 1, 0));
    // Halfway, the four points weigh -1, 9, 9 and -1 sixteenths.
    EXPECT_TRUE(is_near(mesh.positions[1], {10.0 / 16, 10.0 / 16, 0}));
}

TEST_F(LinesAndPoints, PointsAreRoundOrFadeOut) {
    const Node points = scene.add<Points>({.points = {{0, 0, 0}}, .colors = {colors::red}});
    points.set_material({.color = colors::white, .point_shape = PointShape::round, .point_size = 40});
    EXPECT_NEAR(count_pixels(picture(), colors::red), pi * 20 * 20, 20);
    points.set(&Material::point_shape, PointShape::smooth);
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::red));
    EXPECT_NEAR(seen_at(1.3, 0).r, 128, 20);
    EXPECT_THAT(error_of([&] { points.set(&Points::points, {}); }), HasSubstr("Points: colors"));
}

TEST_F(SectionPlanes, HideOneSideFromTheEyeAndFromRays) {
    const Node ball = scene.add<Sphere>({.radius = 4, .slices = 128, .stacks = 64});
    ball.set_material({.color = colors::red, .back = {{.color = colors::green}}, .unlit = true});
    const auto plane = scene.add<SectionPlane>({}, {.rotation = {0, 45, 0}});
    // What is left has x + z below 0: on the right, only the inside of the far half.
    EXPECT_TRUE(is_color(seen_at(-3.5, 0), colors::red));
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::green));
    EXPECT_TRUE(is_color(seen_at(3.5, 0), colors::black));
    EXPECT_NEAR(view.hit({50, 50}).value_or(Hit{}).point.z, -4, 0.01);
    EXPECT_FALSE(view.pick({85, 50}));
    plane.set(&SectionPlane::cut_layers, layer(1));
    EXPECT_TRUE(is_color(seen_at(3.5, 0), colors::red));
    EXPECT_EQ(view.pick({85, 50}), ball);
}

}  // namespace
}  // namespace dio
