#include <random>

#include "shapes/mesh_checks.h"

namespace dio {
namespace {

/// Checks all three operations against the volume that the solids share.
void expect_shared_volume(const Mesh& a, const Mesh& b, double shared, double tolerance = 2e-5) {
    const std::array results{intersect(a, b), subtract(a, b), unite(a, b)};
    EXPECT_NEAR(signed_volume(results[0]), shared, tolerance);
    EXPECT_NEAR(signed_volume(results[1]), signed_volume(a) - shared, tolerance);
    EXPECT_NEAR(signed_volume(results[2]), signed_volume(a) + signed_volume(b) - shared, tolerance);
    for (const Mesh& result : results) {
        EXPECT_EQ(count_open_edges(result), 0);
        EXPECT_GT(least_normal_agreement(result), 0.9);
    }
}

TEST(Booleans, HandleBoxesThatShareFacesEdgesAndCorners) {
    const Mesh box = make_mesh(Cube{});
    // Turned, the faces lie in one plane only to within rounding.
    for (const Vec3& angles : {Vec3(0), Vec3(20, 33, 71)}) {
        for (int choice = 0; choice < 27; ++choice) {
            const DVec3 offset =
                DVec3(choice % 3, choice / 3 % 3, choice / 9) / 2.0;  // NOLINT(bugprone-integer-division)
            SCOPED_TRACE(to_string(offset) + to_string(angles));
            const Mesh a = placed(box, DVec3(0), angles);
            const Mesh b = placed(placed(box, offset), DVec3(0), angles);
            const DVec3 shared = 1.0 - offset;
            expect_shared_volume(a, b, shared.x * shared.y * shared.z);
            // No wall is left between them.
            if (offset.y == 0 && offset.z == 0) {
                EXPECT_NEAR(surface_area(unite(a, b)), 6 + 4 * offset.x, 1e-4);
            }
        }
    }
}

TEST(Booleans, GiveTheVolumesOfALensAndOfCrossedRods) {
    const Mesh ball = make_mesh(Sphere{.radius = 1, .slices = 96, .stacks = 48});
    // Facets lose 0.2% of each ball.
    expect_shared_volume(ball, placed(ball, {1, 0, 0}), 5 * pi / 12, 0.005);
    const Mesh rod = make_mesh(Cylinder{.radius = 1, .height = 4, .slices = 128});
    expect_shared_volume(rod, placed(rod, DVec3(0), {90, 0, 0}), 16.0 / 3, 0.005);
}

TEST(Booleans, DrillAHoleThatIsFlushWithBothFaces) {
    const Mesh drill = make_mesh(Cylinder{.radius = 0.3F, .slices = 500});
    expect_shared_volume(make_mesh(Cube{}), drill, signed_volume(drill));
    EXPECT_NEAR(surface_area(subtract(make_mesh(Cube{}), drill)), 6 - 2 * 0.09 * pi + 0.6 * pi, 1e-4);
}

TEST(Booleans, HandleNestedDistantEqualAndEmptySolids) {
    const Mesh ball = make_mesh(Sphere{.radius = 0.3F});
    expect_shared_volume(make_mesh(Cube{}), ball, signed_volume(ball));
    expect_shared_volume(ball, ball, signed_volume(ball));
    expect_shared_volume(ball, placed(ball, {5, 0, 0}), 0);
    expect_shared_volume(ball, Mesh{}, 0);
    expect_shared_volume(Mesh{}, ball, 0);
}

TEST(Booleans, KeepTheVolumesAddingUpThroughChainsOfRandomSolids) {
    const std::array solids{make_mesh(Cube{}), make_mesh(Cylinder{.slices = 24}), make_mesh(Dodecahedron{}),
                            make_mesh(Torus{.major_segments = 24, .minor_segments = 16}),
                            make_mesh(Sphere{.slices = 24, .stacks = 12})};
    std::mt19937 random(7);
    const auto steps = [&](unsigned count) { return Vec3{random() % count, random() % count, random() % count}; };
    for (int chain = 0; chain < 12; ++chain) {
        Mesh work = solids[chain % solids.size()];
        for (int link = 0; link < 4; ++link) {
            SCOPED_TRACE(std::to_string(chain) + "." + std::to_string(link));
            // Round places and angles make faces coincide.
            const Vec3 position = steps(3) / 4.0F;
            const Vec3 angles = chain % 2 == 0 ? steps(4) * 90.0F : steps(360);
            const Mesh tool = placed(solids[random() % solids.size()], position, angles);
            expect_shared_volume(work, tool, signed_volume(intersect(tool, work)));
            work = link % 2 == 0 ? unite(work, tool) : subtract(work, tool);
        }
    }
}

TEST(Booleans, KeepTheColorsOfBothSolids) {
    Mesh tool = placed(make_mesh(Cube{}), DVec3(0.5));
    tool.colors.assign(tool.positions.size(), colors::red);
    const Mesh result = subtract(make_mesh(Cube{}), tool);
    for (std::size_t vertex = 0; vertex < result.positions.size(); ++vertex) {
        const bool in_notch = dot(result.positions[vertex], result.normals[vertex]) < 0.25F;
        EXPECT_EQ(result.colors[vertex], in_notch ? colors::red : colors::white);
    }
}

TEST(Booleans, RefuseWhatIsNoSolid) {
    const auto refusal = [](const Mesh& mesh) {
        return error_of([&] { static_cast<void>(unite(make_mesh(Cube{}), mesh)); });
    };
    EXPECT_THAT(refusal(make_mesh(Cube{.top = false})), HasSubstr("unite: the second mesh is not closed: 4 edges"));
    EXPECT_THAT(refusal(make_mesh(Sphere{.inside = true})), HasSubstr("inside out"));
    EXPECT_THAT(refusal(make_mesh(Grid{})), HasSubstr("must have triangles"));
}

}  // namespace
}  // namespace dio
