#include "text/fonts.h"

namespace dio {
namespace {

TEST(FlatTextBounds, AreTheBoxOfItsLinesAndStopRays) {
    Scene scene;
    const Node group = scene.add<Group>({}, {.position = {10, 0, 0}, .scale = Vec3(2)});
    const Node label = group.add<FlatText>({.text = "II", .font = dejavu, .size = 1});
    const Node wall = scene.add<Plane>({}, {.position = {10, 0, -1}});
    scene.add<HudText>();
    EXPECT_TRUE(is_near(group.bounds().max, {10 + 2 * i_advance, dejavu_line, 0}));

    const Ray ray{{10, 0, 5}, {0, 0, -1}};
    const auto hit = scene.cast(ray);
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->node, label);
    EXPECT_NEAR(hit->distance, 5, 1e-9);
    EXPECT_TRUE(group.cast(ray));
    EXPECT_FALSE(scene.cast({{10.7, 0, 5}, {0, 0, -1}}));
    EXPECT_FALSE(scene.cast(ray, {.reach = 4}));
    label.set_pickable(false);
    EXPECT_EQ(scene.cast(ray)->node, wall);
    label.set_visible(false);
    EXPECT_TRUE(group.bounds().empty());
}

TEST(FlatTextBounds, AreFramedByTheDefaultCamera) {
    Scene scene;
    scene.add<FlatText>({.text = "█", .font = dejavu, .size = 30}, {.position = {500, 0, 0}});
    EXPECT_GT(count_pixels(or_throw(View(scene, {100, 100}).snapshot()), colors::white), 1000);
}

}  // namespace
}  // namespace dio
