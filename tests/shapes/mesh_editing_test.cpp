#include "shapes/mesh_checks.h"

namespace dio {
namespace {

TEST(Mirror, ReflectsInAnyPlaneAndStillFacesOutward) {
    Mesh mesh = make_mesh(Cone{});
    const double volume = signed_volume(mesh);
    mirror(mesh, {{0, 1, 0}, -2});
    EXPECT_THAT(mesh.positions, testing::Contains(Vec3(0, 3.5F, 0)));
    EXPECT_NEAR(signed_volume(mesh), volume, 1e-5);
    EXPECT_GT(least_normal_agreement(mesh), 0.99);
}

TEST(Weld, JoinsNearVerticesAndKeepsSharpEdges) {
    Mesh mesh = make_mesh(Cube{});
    explode(mesh, 1e-4F);
    weld(mesh);
    EXPECT_GT(count_open_edges(mesh), 0);
    weld(mesh, 1e-3F);
    EXPECT_EQ(count_open_edges(mesh), 0);
    EXPECT_EQ(mesh.positions.size(), 24);
    mesh.normals.clear();
    mesh.uvs.clear();
    weld(mesh);
    EXPECT_EQ(mesh.positions.size(), 8);
    weld(mesh, 2);
    EXPECT_EQ(mesh.triangle_count(), 0);
}

TEST(Merge, FillsInTheDataThatOneMeshLacks) {
    const Mesh bare{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}},
                    .colors = {4, colors::red},
                    .topology = Topology::triangle_strip};
    Mesh mesh = merge(std::array{make_mesh(Cube{}), bare});
    EXPECT_TRUE(validate(mesh));
    EXPECT_DOUBLE_EQ(surface_area(mesh), 7);
    EXPECT_EQ(mesh.colors.front(), colors::white);
    EXPECT_EQ(mesh.normals.back(), Vec3(0, 0, 1));
    EXPECT_THAT(error_of([&] { append(mesh, make_mesh(Grid{})); }), HasSubstr("cannot share a mesh"));
}

TEST(Tangents, RunEastOnASphereAndSplitAtAMirror) {
    Mesh ball = make_mesh(Sphere{});
    compute_tangents(ball);
    for (std::size_t vertex = 0; vertex < ball.positions.size(); ++vertex) {
        if (std::abs(ball.normals[vertex].y) > 0.999F) continue;
        ASSERT_GT(dot(Vec3(ball.tangents[vertex]), normalize(cross({0, 1, 0}, ball.normals[vertex]))), 0.99F);
    }
    Mesh card = make_mesh(Plane{.columns = 2});
    for (Vec2& uv : card.uvs) uv.x = std::abs(uv.x - 0.5F);
    compute_tangents(card);
    EXPECT_EQ(std::ranges::count(card.tangents, Vec4(1, 0, 0, 1)), 4);
    EXPECT_EQ(std::ranges::count(card.tangents, Vec4(-1, 0, 0, -1)), 4);
}

TEST(Explode, MovesEachTriangleAlongItsNormal) {
    Mesh mesh = make_mesh(Cube{});
    explode(mesh, 2);
    EXPECT_DOUBLE_EQ(surface_area(mesh), 6);
    EXPECT_TRUE(is_near(tight_bounds(mesh, {}).max, DVec3(2.5)));
}

TEST(Subdivide, FollowsLoopsRulesAcrossSeams) {
    Mesh mesh = make_mesh(Octahedron{1});
    subdivide(mesh);
    // A corner of four edges keeps 3/8 + (3/8)^2 of itself; an edge's middle is 3/8 of each end.
    EXPECT_THAT(mesh.positions,
                AllOf(testing::Contains(Vec3(33.0F / 64, 0, 0)), testing::Contains(Vec3(0.375F, 0.375F, 0))));
    subdivide(mesh, 2);
    EXPECT_EQ(mesh.triangle_count(), 8 * 64);
    EXPECT_EQ(count_open_edges(mesh), 0);
    EXPECT_GT(least_normal_agreement(mesh), 0.99);
    EXPECT_THAT(error_of([&] { subdivide(mesh, 9); }), HasSubstr("9 levels would make more than"));
}

TEST(Subdivide, KeepsTheShapeWhenFlat) {
    Mesh mesh = make_mesh(Cube{.size = {1, 2, 3}});
    subdivide(mesh, 2, Subdivision::flat);
    EXPECT_EQ(mesh.triangle_count(), 12 * 16);
    EXPECT_NEAR(signed_volume(mesh), 6, 1e-6);
    EXPECT_EQ(count_open_edges(mesh), 0);
}

TEST(Simplify, ReachesItsShareOfSmoothAndFacetedMeshes) {
    for (const bool smooth : {true, false}) {
        Mesh mesh = make_mesh(Sphere{.radius = 1, .slices = 128, .stacks = 64, .smooth = smooth});
        const std::size_t before = mesh.triangle_count();
        EXPECT_LT(simplify(mesh, 0.1F), 0.05F);
        EXPECT_LE(mesh.triangle_count(), before / 10);
        // A ball of 1,600 even triangles is 0.7% small.
        EXPECT_NEAR(signed_volume(mesh), 4 * pi / 3, 0.08);
        EXPECT_EQ(count_open_edges(mesh), 0);
    }
}

TEST(Subdivide, TreatsEachSideOfATwoSidedMeshAsASurface) {
    const auto check = [](auto shape) {
        shape.two_sided = false;
        Mesh one = make_mesh(shape);
        shape.two_sided = true;
        Mesh two = make_mesh(shape);
        Mesh bare{.positions = two.positions, .indices = two.indices};
        weld(bare, 0);
        for (Mesh* mesh : {&one, &two, &bare}) subdivide(*mesh, 2);
        EXPECT_NEAR(surface_area(two), 2 * surface_area(one), 1e-4);
        EXPECT_NEAR(surface_area(bare), 2 * surface_area(one), 1e-4);
        EXPECT_GT(least_normal_agreement(two), 0.9);
    };
    check(Patch{});
    check(Disk{});
    check(Plane{.columns = 3});
    check(HeightField{});
}

TEST(Simplify, IsNotHeldUpByThePolesOfUvs) {
    Mesh mesh = make_mesh(Sphere{});
    Mesh bare{.positions = mesh.positions, .indices = mesh.indices};
    simplify(mesh, 0.1F);
    simplify(bare, 0.1F);
    EXPECT_NEAR(signed_volume(mesh), signed_volume(bare), 0.01);
    EXPECT_EQ(count_open_edges(mesh), 0);
    for (std::size_t corner = 0; corner + 1 < mesh.indices.size(); corner += 3)
        EXPECT_LT(std::abs(mesh.uvs[mesh.indices[corner]].x - mesh.uvs[mesh.indices[corner + 1]].x), 0.5F);
}

TEST(Simplify, KeepsTheTwoSidesOfAMeshTogether) {
    Mesh mesh = make_mesh(HeightField{.two_sided = true});
    simplify(mesh, 0.2F);
    EXPECT_THAT(mesh.triangle_count(), AllOf(testing::Le(1280), testing::Gt(1200)));
    EXPECT_EQ(count_open_edges(mesh), 0);
    EXPECT_NEAR(signed_volume(mesh), 0, 1e-6);
    EXPECT_NEAR(surface_area(mesh) / surface_area(make_mesh(HeightField{.two_sided = true})), 1, 0.02);
}

TEST(SuperellipsoidUvs, GoEvenlyAroundItsMiddle) {
    const Mesh mesh = make_mesh(Superellipsoid{.size = {2, 1, 1}, .horizontal_exponent = 0.05F});
    // Nearly a box, 6 meters around, with U at a half in the middle of its front.
    int seen = 0;
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        const Vec3& at = mesh.positions[vertex];
        if (at.y != 0 || at.z < 0.49F) continue;
        EXPECT_NEAR(mesh.uvs[vertex].x, 0.5F + at.x / 6, 0.005);
        ++seen;
    }
    EXPECT_GT(seen, 2);
}

}  // namespace
}  // namespace dio
