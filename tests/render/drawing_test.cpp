#include <diorama/render/frame.h>

#include "support/support.h"

namespace dio {
namespace {

using Drawing = Studio;

TEST_F(Drawing, TransparentNodesBlendFarToNearInAnyTreeOrder) {
    const Node nearer = add_card(flat({1, 0, 0, 0.5}), {0, 0, 2});
    add_card(flat({0, 1, 0, 0.5}), {0, 0, 1});
    add_card(flat(colors::blue));
    EXPECT_TRUE(is_color(seen_at(0, 0), {0.5, 0.25, 0.25}));
    nearer.order_last();
    EXPECT_TRUE(is_color(seen_at(0, 0), {0.5, 0.25, 0.25}));
}

TEST_F(Drawing, SortingIsInheritedAndCanFollowTheTree) {
    settings.depth_test = false;
    const Node group = scene.add<Group>({}, {.sorting = Sorting::tree_order});
    add_card(flat(colors::red), {0, 0, 2}).set_parent(group);
    add_card(flat(colors::green)).set_parent(group);
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::green));
    group.set_sorting(Sorting::far_to_near);
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::red));
}

TEST_F(Drawing, CullingCanBeTurnedOffForASubtree) {
    const Node group = scene.add<Group>();
    const Node outside = group.add<Cube>({}, {.position = {99, 0, 0}});
    view.draw();
    EXPECT_THAT(view.visible_nodes(), IsEmpty());
    group.set_culling(Culling::off);
    view.draw();
    EXPECT_THAT(view.visible_nodes(), ElementsAre(outside));
}

TEST_F(Drawing, TenThousandNodesOfAnyColorAreOneCallAndEachCanBeMovedAndPicked) {
    Node last;
    for (int at = 0; at < 10000; ++at) {
        const int row = at / 100;
        last = add_card(flat(hsv(static_cast<float>(at))), {0.1 * (at % 100) - 4.95, 0.1 * row - 4.95, 0}, 0.1F);
    }
    last.set_position({0.05, 0.05, 1});
    EXPECT_EQ(count_pixels(picture(), colors::black), 1);
    EXPECT_EQ(view.statistics().draw_calls, 1);
    EXPECT_EQ(view.statistics().triangles, 20000);
    EXPECT_EQ(view.statistics().visible_nodes, 10000);
    EXPECT_EQ(view.pick({50.5, 49.5}), last);
}

TEST_F(Drawing, AMeshOfSeventyThousandVerticesDrawsWhole) {
    scene.add<Plane>({.width = 10, .height = 10, .columns = 270, .rows = 270}).set_material(flat(colors::red));
    EXPECT_EQ(count_pixels(picture(), colors::red), 100 * 100);
}

TEST_F(Drawing, BuiltMeshesShowTheirColorsPointsAndAttributesAndCanBeReplaced) {
    const auto node = scene.add<Geometry>({Mesh{.positions = {{0, 0, 0}},
                                                .colors = {colors::orange},
                                                .topology = Topology::points,
                                                .usage = MeshUsage::streamed}});
    node.set_material({.color = colors::white, .point_size = 4});
    EXPECT_EQ(count_pixels(picture(), to_color(seen_at(0, 0))), 16);
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::orange));

    node.set({Mesh{.positions = {{-4, -4, 0}, {4, -4, 0}, {0, 4, 0}},
                   .attributes = {{"heat", std::vector(3, Vec4(0, 1, 1, 1))}}}});
    node.set_material(
        {.unlit = true, .shader = make_shader("heat", "void shade(inout Surface s) { s.color = heat; }")});
    EXPECT_TRUE(is_color(seen_at(0, -2), colors::cyan));
}

TEST_F(Drawing, LevelsOfDetailSaveTrianglesAndGoUnnoticed) {
    settings = {};
    for (int at = 0; at < 100; ++at) {
        const int row = at / 10;
        scene.add<Sphere>({0.45F}, {.position = {at % 10 - 4.5, row - 4.5, 0}});
    }
    const Image simple = picture();
    const std::size_t few = view.statistics().triangles;
    settings.quality.detail_error = 0;
    const Image full = picture();
    EXPECT_LT(4 * few, view.statistics().triangles);
    double error = 0;
    for (std::size_t at = 0; at < full.pixels().size(); ++at)
        error += std::abs(full.pixels()[at].g - simple.pixels()[at].g);
    // An outline may be half a pixel off at its worst, so a sixth on average. The contrast is 150.
    EXPECT_LT(error, 100 * (9 * pi) * 150 / 6);
}

TEST_F(Drawing, TenThousandKilometersOutLooksLikeTheOrigin) {
    settings = {};
    camera.set({.fov = 0.1F});
    const Node ball = scene.add<Sphere>({0.005F});
    const Image at_origin = picture();
    for (const Node node : {ball, Node(camera)}) node.translate({1e7, -1e7, 1e7});
    EXPECT_TRUE(picture() == at_origin);
}

TEST_F(Drawing, ATenthOfAMeterAndTenThousandKilometersShareOnePicture) {
    camera.set({.fov = 90});
    camera.set_position({0, 0, 0});
    add_card(flat(colors::blue), {-0.05, 0, -0.1}, 0.02F);
    for (const auto& [y, depth, gap] : {std::tuple(0.5, 1e4, 1.0), std::tuple(-0.5, 1e7, 1e3)}) {
        const auto size = static_cast<float>(depth * 0.4);
        add_card(flat(colors::red), {0, y * depth, -depth - gap}, size * 0.9F);
        add_card(flat(colors::green), {0, y * depth, -depth}, size);
        add_card(flat(colors::red), {0, y * depth, -depth - gap}, size * 0.8F);
    }
    const Image image = picture();
    EXPECT_EQ(count_pixels(image, colors::blue), 10 * 10);
    EXPECT_EQ(count_pixels(image, colors::green), 2 * 20 * 20);
    EXPECT_EQ(count_pixels(image, colors::red), 0);
}

TEST_F(Drawing, BacksShowOnlyWhenAskedFor) {
    const Node card = add_card(flat(colors::red));
    card.turn(180);
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::black));
    settings.face_culling = false;
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::red));
    settings.face_culling = true;
    card.set(&Material::double_sided, true);
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::red));
}

TEST_F(Drawing, LightingAndSmoothingCanBeTurnedOff) {
    scene.add<Sphere>({.radius = 4, .slices = 4, .stacks = 2}).set_material({.color = colors::orange, .roughness = 1});
    EXPECT_NE(seen_at(0.5, 0.5), seen_at(2.5, 0.5));
    settings.smooth = false;
    EXPECT_TRUE(is_color(seen_at(0.5, 0.5), to_color(seen_at(2.5, 0.5))));
    settings.lighting = false;
    EXPECT_TRUE(is_color(seen_at(0.5, 0.5), colors::orange));
}

TEST_F(Drawing, AntiAliasedEdgesHaveStraightAlphaOverATransparentBackground) {
    settings.samples = 4;
    settings.background = colors::transparent;
    add_card(flat(colors::orange), {0.05, 0, 0});
    EXPECT_TRUE(is_color(picture().at(60, 50), {1, 0.5, 0, 0.5}, 2));
}

TEST_F(Drawing, EveryDepthOfColorAndEveryResolutionGivesThePicture) {
    add_card(flat(colors::magenta));
    for (const auto& [color, depth, stencil, resolution] :
         {std::tuple(16, 16, 0, 1.0F), std::tuple(30, 32, 8, 0.5F), std::tuple(24, 24, 8, 2.0F)}) {
        settings.color_bits = color;
        settings.depth_bits = depth;
        settings.stencil_bits = stencil;
        settings.quality.resolution = resolution;
        EXPECT_TRUE(is_color(seen_at(0.5, 0.5), colors::magenta));
        EXPECT_TRUE(is_color(seen_at(1.5, 0.5), colors::black));
    }
}

TEST_F(Drawing, TexturesShrinkOnRequestAndAreFreedWithTheirLastUser) {
    view.draw();
    const std::size_t empty = view.statistics().device_bytes;
    const auto growth = [&] {
        view.draw();
        return static_cast<double>(view.statistics().device_bytes) - static_cast<double>(empty);
    };
    const Node card = add_card({.texture = {share(Image({1024, 1024}))}});
    EXPECT_GE(growth(), 4 << 20);
    settings.quality.largest_texture = 256;
    EXPECT_NEAR(growth(), 350000, 100000);
    card.remove();
    EXPECT_LT(growth(), 10000);
}

TEST_F(Drawing, PostEffectsRunLastInOrderAndOnlyForTheirCamera) {
    add_card(flat(colors::red), {-3, 0, 0});
    camera.attach<PostEffect>(
        {make_shader("mirror", "vec4 effect(vec2 uv) { return picture(vec2(1.0 - uv.x, uv.y)); }")});
    camera.attach<PostEffect>(
        {make_shader("add", "vec4 effect(vec2 uv) { return picture(uv) + parameters(); }"), {0, 1, 0, 0}});
    scene.add<Camera>().attach<PostEffect>({make_shader("other", "vec4 effect(vec2 uv) { return vec4(0.0); }")});
    EXPECT_TRUE(is_color(seen_at(3, 0), colors::yellow));
    settings.quality.effects = false;
    EXPECT_TRUE(is_color(seen_at(-3, 0), colors::red));
}

TEST_F(Drawing, AShaderThatDoesNotCompileIsReportedOnceAndLeftOut) {
    const LogCapture log;
    settings.shader_failure = ShaderFailure::disable;
    add_card({.color = colors::red, .unlit = true, .shader = make_shader("typo", "void shade(")});
    view.draw();
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::red));
    EXPECT_THAT(log.messages, ElementsAre(HasSubstr("typo")));
}

TEST_F(Drawing, PassesUseTheDeviceAtTheirStageAndCannotChangeTheScene) {
    const Node card = add_card(flat(colors::red));
    view.on_frame().add([&](Frame& frame) {
        frame.add_pass(Stage::background, [&](const PassContext& pass) {
            pass.device.clear_color({0, 0, 1, 1});
            EXPECT_THAT(error_of([&] { card.remove(); }), HasSubstr("render pass"));
        });
    });
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::red));
    EXPECT_TRUE(is_color(seen_at(4, 4), colors::blue));
}

}  // namespace
}  // namespace dio
