#include "text/fonts.h"

namespace dio {
namespace {

class FlatTextPicture : public Studio {
protected:
    /// A capital I, from x = 0.98 to 1.97 and y = 0 to 7.29 of its node.
    Ref<FlatText> add_bar(const DVec3& position, const Color& color = colors::white) {
        return scene.add<FlatText>({.text = "I",
                                    .font = dejavu,
                                    .size = 10,
                                    .align = Align::left,
                                    .vertical_align = VerticalAlign::baseline,
                                    .color = color},
                                   {.position = position});
    }
};

TEST_F(FlatTextPicture, CoversTheGlyphsArea) {
    add_bar({-1.5, -4, 0});
    EXPECT_NEAR(ink_area(picture()), i_width * i_height * 100 * 100, 4);
    EXPECT_TRUE(is_color(seen_at(0, 3), colors::white));
    EXPECT_TRUE(is_color(seen_at(0, 3.6), colors::black));
}

TEST_F(FlatTextPicture, IsCutBySectionsOfItsLayers) {
    add_bar({-1.5, -4, 0});
    const auto section = scene.add<SectionPlane>({}, {.position = {0, -1.97, 0}, .rotation = {-90, 0, 0}});
    EXPECT_NEAR(ink_area(picture()), i_width * 100 * 20.3, 2);
    EXPECT_TRUE(scene.cast({{0, -3, 5}, {0, 0, -1}}));
    EXPECT_FALSE(scene.cast({{0, 0, 5}, {0, 0, -1}}));
    section.set(&SectionPlane::cut_layers, 0);
    EXPECT_TRUE(is_color(seen_at(0, 3), colors::white));
}

TEST_F(FlatTextPicture, IsRepeatedByAProxyThatFollowsIt) {
    const auto bar = add_bar({-1.5, -4, 0});
    const auto proxy = scene.add<Proxy>({.master = bar, .tint = colors::red}, {.position = {1.5, -4, 0}});
    EXPECT_TRUE(is_color(seen_at(3, 0), colors::red));
    EXPECT_TRUE(is_near(proxy.bounds().min, bar.bounds().min + DVec3(3, 0, 0)));
    EXPECT_EQ(scene.cast({{3, 0, 5}, {0, 0, -1}}).value_or(Hit{}).node, proxy);
    bar.set(&FlatText::text, "");
    EXPECT_TRUE(is_color(seen_at(3, 0), colors::black));
    bar.set(&FlatText::text, "I");
    EXPECT_TRUE(is_color(seen_at(3, 0), colors::red));
    proxy.remove();
    EXPECT_TRUE(is_color(seen_at(3, 0), colors::black));
}

TEST_F(FlatTextPicture, HasAnEdgeOnePixelWideAtAnySize) {
    const auto bar = add_bar({0, 0, 0});
    for (const float size : {10.0F, 100.0F, 1000.0F}) {
        // The stem's left edge runs down the middle of column 50.
        bar.set(&FlatText::size, size);
        bar.set_position({0.05 - i_left * size, -0.3 * size, 0});
        const Image image = picture();
        EXPECT_EQ(image.at(48, 50).g, 0) << size;
        EXPECT_EQ(image.at(52, 50).g, 255) << size;
        if (size < 1000) {
            EXPECT_NEAR(image.at(50, 50).g, 128, 10) << size;
        }
    }
}

TEST_F(FlatTextPicture, IsHiddenByWhatIsBeforeItButNotByItsWall) {
    add_bar({-1.5, -4, 0});
    add_card(flat(colors::blue), {0, 0, 0}, 9);
    add_card(flat(colors::red), {0, 2, 1});
    EXPECT_TRUE(is_color(seen_at(0, 2), colors::red));
    EXPECT_TRUE(is_color(seen_at(0, -2), colors::white));
}

TEST_F(FlatTextPicture, BlendsFromFarToNear) {
    add_bar({-1.5, -4, 1}, {1, 0, 0, 0.5F});
    add_bar({-1.5, -4, -1}, colors::blue);
    EXPECT_TRUE(is_color(seen_at(0, 0), {0.5F, 0, 0.5F}));
}

TEST_F(FlatTextPicture, FogsAsSurfacesDo) {
    add_bar({-1.5, -4, 0}, colors::red);
    add_card(flat(colors::red), {3, 0, 0});
    for (const FogMode mode : {FogMode::linear, FogMode::exponential, FogMode::exponential_squared}) {
        settings.fog = {.mode = mode, .color = colors::blue, .end = 40};
        EXPECT_TRUE(is_color(seen_at(0, 0), to_color(seen_at(3, 0))));
    }
}

TEST_F(FlatTextPicture, FollowsVisibilityLayersAndTheCamera) {
    const auto bar = add_bar({-1.5, -4, 0});
    const Image upright = picture();
    bar.set_turn(90);
    EXPECT_LT(ink_area(picture()), 1);
    bar.set(&FlatText::faces_camera, true);
    EXPECT_NEAR(ink_area(picture()), ink_area(upright), 1);
    bar.set_visible(false);
    EXPECT_EQ(ink_area(picture()), 0);
    bar.set_visible(true);
    bar.set_layers(layer(3));
    camera.set(&Camera::seen_layers, layer(0));
    EXPECT_EQ(ink_area(picture()), 0);
}

TEST_F(FlatTextPicture, LeavesAStillViewAtRest) {
    const auto bar = add_bar({0, 0, 0});
    view.draw();
    scene.step(1);
    EXPECT_FALSE(view.out_of_date());
    bar.set(&FlatText::text, "J");
    EXPECT_TRUE(view.out_of_date());
}

TEST(SpaceTextShape, IsTheGlyphTimesItsDepth) {
    const Mesh mesh = make_mesh(SpaceText{.text = "II",
                                          .font = dejavu,
                                          .size = 2,
                                          .align = Align::right,
                                          .vertical_align = VerticalAlign::top,
                                          .depth = 3});
    EXPECT_NEAR(signed_volume(mesh), 2 * (2 * i_width) * (2 * i_height) * 3, 1e-4);
    const Aabb box = tight_bounds(mesh, {});
    EXPECT_TRUE(is_near(box.min, {2 * (i_left - 2 * i_advance), -2 * dejavu_ascent, -1.5}));
    EXPECT_TRUE(is_near(box.max, {2 * (i_left + i_width - i_advance), 2 * (i_height - dejavu_ascent), 1.5}));
    EXPECT_NEAR(surface_area(make_mesh(SpaceText{.text = "I", .font = dejavu, .size = 1, .depth = 0})),
                i_width * i_height, 1e-6);
}

TEST(SpaceTextShape, LetsRaysThroughItsHoles) {
    Scene scene;
    const auto letter = scene.add<SpaceText>({.text = "O", .font = dejavu, .size = 1});
    EXPECT_FALSE(scene.cast({{0, 0, 5}, {0, 0, -1}}));
    const auto hit = scene.cast({{0.29, 0, 5}, {0, 0, -1}});
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit->distance, 4.95, 1e-5);
    EXPECT_TRUE(letter.contains({0.29, 0, 0}));
}

TEST(SpaceTextShape, MayBeEmptyAndHasALimit) {
    Scene scene;
    EXPECT_TRUE(scene.add<SpaceText>({.text = " "}).bounds().empty());
    EXPECT_THAT(error_of([&] { scene.add<SpaceText>({.text = std::string(100000, '8')}); }), HasSubstr("limit"));
    EXPECT_THAT(error_of([&] { scene.add<SpaceText>({.font = {.sheet = {four_colors(), 2, 2}}}); }),
                HasSubstr("no outlines"));
}

}  // namespace
}  // namespace dio
