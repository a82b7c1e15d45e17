#include <rapidcheck.h>

#include "support/support.h"

namespace dio {
namespace {

Vec3 any_vector(int limit) {
    const auto any = [&] {
        return static_cast<float>(*rc::gen::resize(100, rc::gen::inRange(-limit * 8, limit * 8 + 1))) / 8;
    };
    return {any(), any(), any()};
}

bool same_rotation(const Quat& a, const Quat& b) {
    return nearly_equal(a * Vec3(1, 2, 3), b * Vec3(1, 2, 3), 2e-3) &&
           nearly_equal(a * Vec3(0, 1, 0), b * Vec3(0, 1, 0), 2e-3);
}

TEST(Vectors, MeasureAThreeFourFiveTriangle) {
    const Vec2 corner(3, 4);
    EXPECT_FLOAT_EQ(distance_squared(corner, Vec2(0)), 25);
    EXPECT_FLOAT_EQ(manhattan_distance(corner, Vec2(0)), 7);
    EXPECT_NEAR(angle_between(corner, Vec2(1, 0)), degrees(std::acos(0.6)), 1e-4);
    EXPECT_EQ(project(corner, Vec2(2, 0)), Vec2(3, 0));
    EXPECT_EQ(lerp(Vec2(0), corner, 0.5), Vec2(1.5, 2));
    EXPECT_EQ(combine(corner, 2, Vec2(1, 0), -6), Vec2(0, 8));
    EXPECT_TRUE(nearly_equal(rotate(corner, 90), Vec2(-4, 3)));
    EXPECT_EQ(to_string(Vec3(1, 2.5, -3)), "(1, 2.5, -3)");
}

TEST(Rotations, AnglesTurnThenPitchThenRoll) {
    EXPECT_TRUE(rc::check([] {
        const Vec3 angles = any_vector(2000);
        const DVec3 wide = radians(DVec3(angles));
        const glm::dquat expected = glm::angleAxis(wide.y, DVec3(0, 1, 0)) * glm::angleAxis(wide.x, DVec3(1, 0, 0)) *
                                    glm::angleAxis(wide.z, DVec3(0, 0, 1));
        RC_ASSERT(nearly_equal(DVec3(rotation_from_angles(angles) * Vec3(1, 2, 3)), expected * DVec3(1, 2, 3), 1e-5));
    }));
}

TEST(Rotations, SurviveTheWayThroughAnglesEvenWhenPitchedStraightUp) {
    EXPECT_TRUE(rc::check([](bool upright) {
        const Vec3 angles = any_vector(360);
        const Quat rotation = rotation_from_angles({upright ? 90 : angles.x, angles.y, angles.z});
        RC_ASSERT(same_rotation(rotation_from_angles(angles_from_rotation(rotation)), rotation));
    }));
}

TEST(Transforms, DecomposeGivesBackTheSameMapEvenForMirrors) {
    EXPECT_TRUE(rc::check([] {
        const Transform transform{any_vector(100), rotation_from_angles(any_vector(180)), any_vector(4) + 0.0625F};
        const Affine affine = to_affine(transform);
        RC_ASSERT(nearly_equal(to_affine(decompose(affine)).apply({1, 2, 3}), affine.apply({1, 2, 3}), 1e-3));
        RC_ASSERT(nearly_equal(affine.unapply(affine.apply({1, 2, 3})), DVec3(1, 2, 3), 1e-6));
    }));
}

TEST(Intersections, MeetWhereGeometrySays) {
    const Ray ray{{0, 0.6, 5}, {0, 0, -1}};
    EXPECT_THAT(intersect(ray, BoundingSphere{DVec3(0), 1}), testing::Optional(testing::DoubleNear(4.2, 1e-12)));
    EXPECT_EQ(intersect(ray, BoundingSphere{DVec3(0), 0.5}), std::nullopt);
    EXPECT_EQ(intersect(ray, Aabb{DVec3(-1), DVec3(1)}), 4);
    EXPECT_EQ(intersect(ray, plane_through({0, 0, 2}, {1, 0, 2}, {0, 1, 2})), 3);
    EXPECT_EQ(intersect(ray, plane_through({0, 0, 6}, {1, 0, 6}, {0, 1, 6})), std::nullopt);
    EXPECT_TRUE(overlaps(BoundingSphere{DVec3(2, 2, 0), 1.42}, Aabb{DVec3(-1), DVec3(1)}));
    EXPECT_FALSE(overlaps(BoundingSphere{DVec3(2, 2, 0), 1.41}, Aabb{DVec3(-1), DVec3(1)}));
}

TEST(Colors, FollowTheSrgbStandard) {
    EXPECT_NEAR(srgb_to_linear(0.5F), 0.21404, 1e-5);
    EXPECT_NEAR(srgb_to_linear(0.02F), 0.02 / 12.92, 1e-7);
    EXPECT_NEAR(linear_to_srgb(0.18F), 0.46136, 1e-5);
    EXPECT_EQ(hsv(120), colors::green);
    EXPECT_EQ(hsv(-120), colors::blue);
}

}  // namespace
}  // namespace dio
