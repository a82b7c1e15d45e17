#include <diorama/shading/shading.h>

#include "support/support.h"

namespace dio {
namespace {

using Mirrors = Studio;
using Targets = Studio;
using Projectors = Studio;

Material showing(const SharedImage& image) {
    return {.color = colors::white, .texture = {.image = image, .filter = Filter::nearest}, .unlit = true};
}

TEST_F(Mirrors, OneAtFortyFiveDegreesShowsWhatIsBesideIt) {
    // It faces +X and +Z, so the point (8, y, z) appears at X = -z.
    auto mirror = scene.add<Mirror>({.width = 10, .height = 8, .reflectivity = 1}, {.rotation = {0, 45, 0}});
    add_card(flat(colors::red), {8, 2, -1}).set_turn(-90);
    add_card(flat(colors::green), {-8, 0, 0}).set_turn(-90);
    EXPECT_TRUE(is_color(seen_at(1.5, 2.5), colors::red));
    EXPECT_EQ(count_pixels(picture(), colors::red), 20 * 20);
    EXPECT_EQ(count_pixels(picture(), colors::green), 0) << "it is behind the mirror";

    mirror->set_material(flat(colors::blue));
    mirror->set(&Mirror::reflectivity, 0.75F);
    mirror->set(&Mirror::tint, colors::gray);
    EXPECT_TRUE(is_color(seen_at(1.5, 2.5), {0.375F, 0, 0.25F}));
}

TEST_F(Mirrors, InPerspectiveTheImageStandsAsFarBehind) {
    camera->set(Camera{.fov = 90});
    scene.add<Mirror>({.width = 6, .height = 6, .reflectivity = 1}, {.position = {2, 0, 0}});
    add_card(flat(colors::red), {6, 2, 15}, 4).set_turn(180);
    // Its image is 25 m off, where a meter is two pixels.
    const Image seen = picture();
    EXPECT_EQ(count_pixels(seen, colors::red), 8 * 8);
    EXPECT_TRUE(is_color(seen.at(50 + 12, 50 - 4), colors::red));
}

TEST_F(Mirrors, TheyShowChosenNodesAndLeaveTheirChildrenPlain) {
    auto mirror = scene.add<Mirror>({.width = 8, .height = 8, .shape = MirrorShape::disk, .reflectivity = 1});
    mirror->add<Plane>({}, {.position = {0, 0, 0.1}})->set_material(flat(colors::blue));
    const Node red = add_card(flat(colors::red), {2, 0, 20});
    const Node green = add_card(flat(colors::green), {-2, 0, 20});
    for (const Node card : {red, green}) card.set_turn(180);
    EXPECT_EQ(count_pixels(picture(), colors::blue), 10 * 10);
    green.set_layers(layer(3));
    mirror->set(&Mirror::seen_layers, layer(3));
    EXPECT_EQ(count_pixels(picture(), colors::red), 0);
    EXPECT_EQ(count_pixels(picture(), colors::green), 20 * 20);
    mirror->set(&Mirror::seen_layers, 0);
    mirror->set(&Mirror::reflected, red);
    EXPECT_EQ(count_pixels(picture(), colors::red), 20 * 20);
    EXPECT_EQ(count_pixels(picture(), colors::green), 0);
}

TEST_F(Mirrors, APeriscopeNeedsTwoBounces) {
    scene.add<Mirror>({.width = 6, .height = 6, .reflectivity = 1}, {.rotation = {0, 45, 0}});
    auto second = scene.add<Mirror>({.width = 6, .height = 6, .reflectivity = 1},
                                    {.position = {20, 0, 0}, .rotation = {0, 225, 0}});
    add_card(flat(colors::red), {21, 1, -20});
    EXPECT_EQ(count_pixels(picture(), colors::red), 20 * 20);
    EXPECT_TRUE(is_color(seen_at(1.5, 1.5), colors::red));
    second->set(&Mirror::bounces, 1);
    EXPECT_EQ(count_pixels(picture(), colors::red), 0);
}

TEST_F(Targets, ASubtreeSeenOnlyThereFillsEachOutput) {
    const Node card = add_card(flat(colors::red), {-2.5, 2.5, 0}, 5);
    auto target = scene.add<RenderTarget>(
        {.subtree = card, .exclusive = true, .width = 20, .height = 20, .background = colors::blue});
    const Node screen = add_card(showing(target->image()), {3, -3, 0});
    EXPECT_EQ(count_pixels(picture(), colors::red), 10 * 10);
    EXPECT_TRUE(is_color(seen_at(2.5, -2.5), colors::red));
    EXPECT_TRUE(is_color(seen_at(3.5, -3.5), colors::blue));
    screen.set_material(showing(target->image(2)));
    EXPECT_TRUE(is_color(seen_at(2.5, -2.5), {0.5F, 0.5F, 1}));

    Material depths = showing(target->depth_image());
    depths.color = from_linear({0.05F, 0.05F, 0.05F, 1});
    screen.set_material(depths);
    EXPECT_TRUE(is_color(seen_at(2.5, -2.5), from_linear({0.5F, 0.5F, 0.5F, 1}))) << "the card is 10 m off";
    EXPECT_THAT(error_of([&] { std::ignore = target->image(4); }), HasSubstr("0 to 3"));
}

TEST_F(Targets, AspectAndSceneScaleShapeWhatItSees) {
    const Node card = add_card(flat(colors::red));
    auto target = scene.add<RenderTarget>(
        {.subtree = card, .exclusive = true, .width = 100, .height = 100, .aspect = 2, .scene_scale = 3});
    add_card(showing(target->image()), DVec3(0), 10);
    EXPECT_EQ(count_pixels(picture(), colors::red), 30 * 60);
}

TEST_F(Targets, OneThatNothingShowsDrawsNothing) {
    const Node card = add_card(flat(colors::red));
    auto target = scene.add<RenderTarget>({.subtree = card, .exclusive = true});
    const Node screen = add_card(showing(target->image()), {50, 0, 0});
    const auto calls = [&] {
        view.draw();
        return view.statistics().draw_calls;
    };
    EXPECT_EQ(calls(), 0U);
    target->set(&RenderTarget::always, true);
    EXPECT_EQ(calls(), 1U);
    screen.set_position(DVec3(0));
    target->set(&RenderTarget::live, false);
    EXPECT_EQ(calls(), 2U);
    EXPECT_EQ(calls(), 1U);
    target->redraw();
    EXPECT_EQ(calls(), 2U);
}

TEST_F(Targets, APingPongChainCountsUp) {
    const SharedShader add = make_shader("add", R"(
        uniform sampler2D last;
        void finish(Surface surface, inout Pixel pixel) {
            pixel.color = vec4(texture(last, surface.uv).r + 10.0 / 255.0, 0.0, 0.0, 1.0);
        })");
    std::array<Ref<RenderTarget>, 2> targets;
    for (Ref<RenderTarget>& target : targets) {
        target = scene.add<RenderTarget>(
            {.subtree = add_card({}, DVec3(0), 10), .exclusive = true, .width = 4, .height = 4});
    }
    for (std::size_t at = 0; at < 2; ++at) {
        targets.at(at).get().subtree.set_material(
            {.unlit = true, .shader = add, .uniforms = {{"last", targets.at(1 - at).image()}}});
    }
    add_card(showing(targets[0].image()));
    for (int frame = 1; frame <= 4; ++frame) EXPECT_NEAR(seen_at(0, 0).r, 20 * frame, 1);
}

TEST_F(Targets, TheyKeepTheirReadersInAFile) {
    const Node card = add_card(flat(colors::red), {50, 0, 0}, 10);
    auto target = scene.add<RenderTarget>({.camera = scene.add<Camera>({}, {.position = {50, 0, 1}})});
    target->get().camera.attach<Grayscale>();
    add_card(showing(target->image()));
    add_card(showing(target->image(3)), {3, 0, 0});
    const Folder folder;
    or_throw(scene.save(folder / "a.dio"));
    scene.clear();
    or_throw(scene.load(folder / "a.dio"));
    EXPECT_FALSE(card);
    const float gray = std::sqrt(0.2126F);
    EXPECT_TRUE(is_color(seen_at(0, 0), {gray, gray, gray}));
    EXPECT_TRUE(is_color(seen_at(3, 0), colors::red));
}

TEST_F(Targets, AProbeGivesABallWhatSurroundsIt) {
    scene.add<Light>({.intensity = 0});
    auto ball = scene.add<Sphere>({.radius = 4, .slices = 128, .stacks = 64});
    ball->set_material({.color = colors::white,
                        .metallic = 1,
                        .roughness = 0,
                        .reflections = ball->add<ReflectionProbe>({.size = 32})->image()});
    ball->set(&Material::double_sided, true);
    const auto wall = [&](const Color& color, const DVec3& place) {
        scene.add<Cube>({.size = Vec3(12)}, {.position = place})->set_material(flat(color));
    };
    wall(colors::red, {20, 0, 0});
    wall(colors::green, {0, 20, 0});
    wall(colors::blue, {20, 20, 30});
    // The normal is halfway between the way to the eye and that to what is seen.
    const DVec3 slanted = 4.0 * normalize(normalize(DVec3(20, 20, 30)) + DVec3(0, 0, 1));
    EXPECT_TRUE(is_color(seen_at(2.83, 0), colors::red, 8));
    EXPECT_TRUE(is_color(seen_at(0, 2.83), colors::green, 8));
    EXPECT_TRUE(is_color(seen_at(slanted.x, slanted.y), colors::blue, 8));
    EXPECT_TRUE(is_color(seen_at(-slanted.x, slanted.y), colors::black, 8));
    EXPECT_TRUE(is_color(seen_at(slanted.x, -slanted.y), colors::black, 8));
}

TEST_F(Projectors, TheImageFallsUprightWithinItsAngleAndLayers) {
    scene.add<Light>({.kind = LightKind::parallel});
    const Node wall =
        add_card({.color = colors::white, .shading = Shading::phong, .specular = colors::black}, DVec3(0), 10);
    Image slide({2, 1}, Rgba8{255, 0, 0, 255});
    slide.at(1, 0) = {0, 255, 0, 255};
    auto projector =
        scene.add<Projector>({.texture = {.image = share(slide), .filter = Filter::nearest}, .fov = 90, .paints = true},
                             {.position = {0, 0, 2}});
    EXPECT_TRUE(is_color(seen_at(-3.8, 1.8), colors::red));
    EXPECT_TRUE(is_color(seen_at(3.8, -1.8), colors::green));
    EXPECT_TRUE(is_color(seen_at(4.2, 0), colors::white));
    EXPECT_TRUE(is_color(seen_at(1, 2.2), colors::white));
    projector->set(&Projector::lit_layers, layer(1));
    EXPECT_TRUE(is_color(seen_at(1, 0), colors::white));
    wall.set_layers(layer(1));
    projector->set(&Projector::intensity, 0.5F);
    EXPECT_TRUE(is_color(seen_at(1, 0), from_linear({0.5F, 1, 0.5F, 1})));
}

TEST_F(Projectors, TheirLightFollowsTheCosineAndCastsShadows) {
    scene.add<Light>({.intensity = 0});
    add_card({.color = colors::white, .shading = Shading::phong, .specular = colors::black}, DVec3(0), 10);
    add_card(flat(colors::blue), {1, 0, 2}, 0.5F);
    scene.add<Projector>({.texture = {share(Image({1, 1}, Rgba8{255, 0, 0, 255}))}, .fov = 90, .shadows = true},
                         {.position = {0, 0, 4}});
    EXPECT_TRUE(is_color(seen_at(-3, 0), from_linear({0.8F, 0, 0, 1}), 2.5));
    EXPECT_TRUE(is_color(seen_at(2, 0), colors::black));
}

}  // namespace
}  // namespace dio
