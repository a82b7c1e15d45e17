#include "support/support.h"

namespace dio {
namespace {

class NodeTransforms : public testing::Test {
protected:
    Scene scene;
    Node node = scene.add<Cube>();
    /// Doubles sizes, and takes +Z to +X.
    Node frame = scene.add<Group>({}, {.position = {10, 0, 0}, .rotation = {0, 90, 0}, .scale = Vec3(2)});
};

TEST_F(NodeTransforms, PitchTurnAndRollGoAboutItsOwnAxes) {
    node.turn(90);
    EXPECT_TRUE(is_near(node.direction(), {1, 0, 0}));
    EXPECT_TRUE(is_near(node.left(), {0, 0, -1}));
    node.pitch(90);
    EXPECT_TRUE(is_near(node.direction(), {0, -1, 0}));
    node.roll(90);
    EXPECT_TRUE(is_near(node.up(), {0, 0, 1}));
}

TEST_F(NodeTransforms, AnglesReadBackAsTheyWereSet) {
    node.set_rotation({10, 400, -200});
    node.set_pitch(120);
    EXPECT_EQ(node.rotation(), Vec3(120, 400, -200));
    EXPECT_EQ(scene.add<Cube>({}, {.rotation = {0, 270, 0}}).rotation(), Vec3(0, 270, 0));
    node.set_rotation({0, 100, 0});
    node.turn(50);
    EXPECT_TRUE(is_near(node.rotation(), {0, 150, 0}, 1e-3));
}

TEST_F(NodeTransforms, MoveLiftAndSlideFollowItsAxesAndCamerasFaceBackward) {
    frame.move(1);
    frame.lift(2);
    frame.slide(3);
    EXPECT_TRUE(is_near(frame.position(), {11, 2, -3}));
    const Node camera = scene.add<Camera>();
    camera.move(1);
    camera.slide(3);
    EXPECT_TRUE(is_near(camera.position(), {-3, 0, -1}));
}

TEST_F(NodeTransforms, PointsConvertBetweenSpaces) {
    node.set_parent(frame);
    node.set_position({0, 0, 1});
    EXPECT_TRUE(is_near(node.to_world({1, 0, 0}), {12, 0, -2}));
    EXPECT_TRUE(is_near(node.to_local({12, 0, -2}), {1, 0, 0}));
    EXPECT_TRUE(is_near(node.inverse_world_matrix() * glm::dvec4(12, 0, -2, 1), {1, 0, 0}));
    EXPECT_NEAR(node.distance_squared_to(frame), 4, 1e-5);
}

TEST_F(NodeTransforms, ReparentingCanKeepItWhereItIs) {
    node.set_position({1, 2, 3});
    node.set_parent(frame, Keep::world_transform);
    EXPECT_TRUE(is_near(node.to_world({1, 1, 0}), {2, 3, 3}));
}

TEST_F(NodeTransforms, PointAtAimsInWorldSpaceAndIsSafeOnThePoint) {
    node.set_parent(frame);
    node.point_at({10, 0, 7}, {1, 0, 0});
    node.point_at(frame);
    EXPECT_TRUE(is_near(node.to_world({0, 0, 1}), {10, 0, 2}));
    EXPECT_TRUE(is_near(node.to_world({0, 1, 0}), {12, 0, 0}));
}

TEST_F(NodeTransforms, DirectionAndUpStayPerpendicular) {
    node.set_direction({0, 5, 0});
    EXPECT_TRUE(is_near(node.direction(), {0, 1, 0}));
    node.set_up({0, 1, 0});
    EXPECT_TRUE(is_near(node.up(), {0, 1, 0}));
    EXPECT_NEAR(dot(node.up(), node.direction()), 0, 1e-6);
}

TEST_F(NodeTransforms, OrbitKeepsTheDistanceAndFacesTheCenter) {
    node.set_position({10, 0, 4});
    node.orbit(frame, 30, 90);
    EXPECT_TRUE(is_near(node.position(), {10 + 2 * std::numbers::sqrt3, 2, 0}));
    EXPECT_TRUE(is_near(node.direction(), {-std::numbers::sqrt3 / 2, -0.5, 0}));
}

TEST_F(NodeTransforms, ContainsTestsTheShapeAndNotItsBox) {
    const Node ball = frame.add<Sphere>({.radius = 1}, {.visible = false});
    EXPECT_TRUE(ball.contains({11.3, 1.3, 0}));
    EXPECT_FALSE(ball.contains({11.5, 1.5, 0}));
}

TEST_F(NodeTransforms, RaysGiveThePointAndNormalOfAStretchedShape) {
    const Node egg =
        scene.add<Sphere>({.radius = 1, .slices = 256, .stacks = 128}, {.position = {0, 0, -9}, .scale = {2, 1, 1}});
    // On x^2 / 4 + z^2 = 1 at x = 1.2, z is 0.8 and the gradient is (0.3, 0, 0.8).
    const Hit hit = scene.cast({{1.2, 0, 0}, {0, 0, -5}}).value_or(Hit{});
    EXPECT_EQ(hit.node, egg);
    EXPECT_NEAR(hit.distance, 8.2, 1e-3);
    EXPECT_TRUE(is_near(hit.normal, normalize(DVec3(0.3, 0, 0.8)), 1e-3));
}

TEST_F(NodeTransforms, RaysSkipWhatTheyAreToldTo) {
    const Node behind = scene.add<Cube>({}, {.position = {0, 0, -3}, .layers = layer(2)});
    const Ray ray{{0, 0, 5}, {0, 0, -1}};
    const auto hit = [&](const RayOptions& options) { return scene.cast(ray, options).value_or(Hit{}).node; };
    EXPECT_EQ(hit({}), node);
    EXPECT_EQ(hit({.layers = layer(2)}), behind);
    EXPECT_EQ(hit({.ignore = node}), behind);
    EXPECT_FALSE(hit({.reach = 4.4}));
    node.set_pickable(false);
    EXPECT_EQ(hit({}), behind);
    EXPECT_TRUE(node.cast(ray));
}

}  // namespace
}  // namespace dio
