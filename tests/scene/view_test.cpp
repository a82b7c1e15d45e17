#include <diorama/render/frame.h>

#include "support/support.h"

namespace dio {
namespace {

using Cameras = Studio;
using Views = Studio;

TEST_F(Cameras, ProjectAsTheirAnglesAndLengthsSay) {
    view.resize({400, 200});
    const auto pixel = [&](const Camera& properties) {
        camera.set(properties);
        return view.to_screen({5, 2.5, 0});
    };
    EXPECT_TRUE(is_near(pixel({.fov = 90}), {250, 75, 10}, 1e-3));
    EXPECT_TRUE(is_near(pixel({.fov = 90, .fit = FitSide::width}), {300, 50, 10}, 1e-3));
    EXPECT_TRUE(is_near(pixel({.fov = 90, .zoom = 2}), {300, 50, 10}, 1e-3));
    EXPECT_TRUE(is_near(pixel({.focal_length = 24}), {300, 50, 10}, 1e-3));
    EXPECT_TRUE(is_near(pixel({.projection = Projection::keep_fov, .fov = 90}), {380, 10, 10}, 1e-3));
    EXPECT_TRUE(is_near(pixel({.projection = Projection::orthographic, .height = 20}), {250, 75, 10}, 1e-3));
    EXPECT_TRUE(is_near(pixel({.projection = Projection::pixels, .zoom = 2}), {10, 195, 10}, 1e-3));
}

TEST_F(Cameras, ScreenAndWorldConvertBothWays) {
    camera.set({.fov = 70});
    camera.set_rotation({20, 30, 40});
    EXPECT_TRUE(is_near(view.to_screen(view.to_world({12, 80}, 7)), {12, 80, 7}, 1e-3));
}

TEST_F(Cameras, ThePixelOneSeesBehindItselfToo) {
    camera.set({.projection = Projection::pixels});
    add_card(flat(colors::red), {20, 20, 500}, 8);
    EXPECT_EQ(count_pixels(picture(), colors::red), 64);
}

TEST_F(Cameras, OnlyTheInfiniteOneSeesPastTheFarPlane) {
    add_card(flat(colors::red), {0, 0, -1e9}, 1e9F);
    camera.set({.far_plane = 100});
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::black));
    EXPECT_FALSE(view.pick({50, 50}));
    camera.set(&Camera::projection, Projection::infinite);
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::red));
}

TEST_F(Cameras, StayAimedAtTheirTargetAndAreSafeOnIt) {
    const Node target = scene.add<Group>({}, {.position = {7, 3, 1}});
    camera.set({.target = target});
    EXPECT_TRUE(is_near(camera.direction(), normalize(DVec3(7, 3, -9))));
    EXPECT_TRUE(is_near(view.to_screen({7, 3, 1}), {50, 50, std::sqrt(139.0)}, 1e-3));
    const Vec3 direction = camera.direction();
    target.set_position(camera.position());
    view.draw();
    EXPECT_EQ(camera.direction(), direction);
    EXPECT_FALSE(view.out_of_date());
}

TEST(DefaultView, FramesAndLightsASceneOfAnySizeAtAnyAspect) {
    for (const auto& [radius, size] : {std::pair(1e-4F, Size{60, 120}), std::pair(1e6F, Size{120, 60})}) {
        Scene scene;
        scene.add<Sphere>({radius}, {.position = {7, 8, 9}});
        View view(scene, size);
        view.settings().background = colors::transparent;
        const Image image = or_throw(view.snapshot());
        const int covered = 60 * 120 - count_pixels(image, colors::transparent);
        EXPECT_GT(covered, pi * 25 * 25);
        EXPECT_LT(covered, pi * 30 * 30);
        EXPECT_GT(image.at(size.width / 2, size.height / 2).r, 128);
    }
}

TEST_F(Views, ALetterboxKeepsItsAspectBetweenBlackBars) {
    settings.background = colors::blue;
    settings.aspect = 2;
    const Image image = picture();
    EXPECT_EQ(count_pixels(image, colors::blue), 100 * 50);
    EXPECT_TRUE(is_color(image.at(50, 24), colors::black));
    EXPECT_TRUE(is_near(view.to_screen({0, 5, 0}), {50, 25, 10}, 1e-3));
}

TEST_F(Views, ViewportsShowAndPickThroughTheirOwnCamerasAndLayers) {
    const Node red = add_card(flat(colors::red), {0, 0, 0}, 50);
    const Node green = add_card(flat(colors::green), {0, 0, -1}, 50);
    green.set_layers(layer(3));
    const auto other = scene.add<Camera>({.seen_layers = layer(3)}, {.position = {0, 0, 10}});
    view.set_viewports({{camera}, {other, 0.5, 0, 0.5, 0.2F}});
    EXPECT_EQ(count_pixels(picture(), colors::green), 50 * 20);
    EXPECT_EQ(view.pick({75, 10}), green);
    EXPECT_EQ(view.pick({75, 30}), red);
}

TEST_F(Views, DataImagesLineUpWithTheColorImage) {
    camera.set({.fov = 60});
    const Node card = add_card(flat(colors::red), {1, 2, 3}, 3);
    card.set_turn(30);
    const Image image = picture();
    const DataImages data = or_throw(view.data_images());
    for (std::size_t at = 0; at < image.pixels().size(); ++at)
        ASSERT_EQ(image.pixels()[at].r > 0, data.nodes.pixels()[at] == card);
    const DVec3 point = view.to_world({62.5, 25.5}, data.depth.at(62, 25));
    EXPECT_NEAR(card.to_local(point).z, 0, 1e-3);
    EXPECT_TRUE(is_near(data.normals.at(62, 25), {0.5, 0, std::sqrt(0.75)}, 1e-3));
    EXPECT_EQ(data.depth.at(0, 99), 0);
}

TEST_F(Views, KnowWhenTheirPictureIsOutOfDate) {
    const Node card = add_card({});
    const auto light = scene.add<Light>();
    const std::vector<std::function<void()>> changes{[&] { card.translate({1, 0, 0}); },
                                                     [&] { card.set_turn(5); },
                                                     [&] { card.set_material(flat(colors::red)); },
                                                     [&] { light.set(&Light::intensity, 2); },
                                                     [&] { settings.exposure = 2; },
                                                     [&] { card.show_axes(); },
                                                     [&] { scene.debug_lines().bounds(card); },
                                                     [&] { view.resize({50, 50}); },
                                                     [&] { card.remove(); }};
    for (const auto& change : changes) {
        view.draw();
        EXPECT_FALSE(view.out_of_date());
        change();
        EXPECT_TRUE(view.out_of_date());
    }
}

TEST_F(Views, AxesGroupBoxesAndDebugLinesAreDrawn) {
    scene.add<Group>({}, {.position = {-3.95, -3.95, 0}, .scale = Vec3(3), .show_axes = true});
    scene.add<Group>({.show_box = true, .box_size = 2}, {.position = {2.05, 2.05, 0}})
        .set_material(flat(colors::white));
    scene.debug_lines().line({-2, 4.55, 0}, {2, 4.55, 0});
    const Image image = picture();
    // Drivers differ in the pixels at a line's ends.
    EXPECT_NEAR(count_pixels(image, colors::red), 30, 2);
    EXPECT_NEAR(count_pixels(image, colors::green), 30, 2);
    EXPECT_NEAR(count_pixels(image, colors::white), 80, 4);
    EXPECT_NEAR(count_pixels(image, colors::yellow), 40, 2);
    scene.step(0);
    EXPECT_EQ(count_pixels(picture(), colors::yellow), 0);
}

TEST_F(Views, EventsComeInOrderAndMayChangeTheScene) {
    std::string order;
    view.after_draw().add([&] { order += 'a'; });
    view.on_frame().add([&](Frame&) {
        order += 'f';
        add_card(flat(colors::red));
    });
    view.before_draw().add([&] { order += 'b'; });
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::red));
    EXPECT_EQ(order, "bfa");
}

TEST_F(Views, SayWhatIsWrongWithASettingOrSize) {
    EXPECT_THAT(error_of(view.snapshot({40000, 10})), HasSubstr("40000"));
    settings.exposure = -1;
    EXPECT_THAT(error_of(view.snapshot()), HasSubstr("exposure"));
}

TEST(ViewLifetime, TheSceneOrTheViewMayGoInsideACallback) {
    for (const bool scene_first : {false, true}) {
        auto scene = std::make_unique<Scene>();
        auto view = std::make_unique<View>(*scene, Size{8, 8});
        scene->add<Cube>().show_axes();
        view->draw();
        view->on_frame().add([&](Frame&) { scene_first ? scene.reset() : view.reset(); });
        EXPECT_EQ(view->snapshot().has_value(), !scene_first);
        if (view) view->draw();
    }
}

TEST(ViewLifetime, AThousandViewsLeaveMemoryFlatAndThePictureTheSame) {
    std::vector<std::pair<Image, std::size_t>> results;
    for (int round = 0; round < 1000; ++round) {
        Scene scene;
        scene.add<Cube>().set_material({.texture = {share(Image({8, 8}, {200, 100, 0}))}});
        View view(scene, {16, 16});
        Image image = or_throw(view.snapshot());
        if (round == 5 || round == 999) results.emplace_back(std::move(image), view.statistics().device_bytes);
    }
    EXPECT_EQ(results[0], results[1]);
}

TEST(ViewLifetime, StaticObjectsEndWithStatusZero) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto use_statics = [] {
        static std::optional<View> view;
        static Scene scene;
        scene.add<Sphere>().show_axes();
        view.emplace(scene, Size{8, 8}).draw();
        std::exit(0);
    };
    EXPECT_EXIT(use_statics(), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace dio
