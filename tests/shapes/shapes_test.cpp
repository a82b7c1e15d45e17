#include "shapes/mesh_checks.h"

namespace dio {
namespace {

/// Zero volume marks an open surface; zero area, one with no simple formula.
struct KnownShape {
    std::string name;
    std::function<Node(Scene&)> add;
    double area;
    double volume;
    DVec3 inner_point;
};

std::ostream& operator<<(std::ostream& out, const KnownShape& shape) { return out << shape.name; }

template <class Shape>
KnownShape known(std::string name, const Shape& shape, double area, double volume = 0, const DVec3& inner = DVec3(0)) {
    return {std::move(name), [shape](Scene& scene) -> Node { return scene.add<Shape>(shape); }, area, volume, inner};
}

double superellipsoid_volume(double horizontal, double vertical) {
    return 2 * vertical * horizontal * std::beta(vertical / 2 + 1, vertical) *
           std::beta(horizontal / 2, horizontal / 2);
}

std::vector<Vec3> ring_path(int count) {
    std::vector<Vec3> path(count);
    for (int index = 0; index < count; ++index) path[index] = rotate({2, 0, 0}, {0, 0, 1}, 360.0F * index / count);
    return path;
}

std::vector<KnownShape> known_shapes() {
    const double root2 = std::numbers::sqrt2;
    const double root3 = std::numbers::sqrt3;
    const double root5 = std::sqrt(5.0);
    // The edges of regular solids whose corners lie at 1.
    const double tetra = 4 / std::sqrt(6.0);
    const double dodeca = 4 / (root3 * (1 + root5));
    const double icosa = 4 / std::sqrt(10 + 2 * root5);
    const std::vector<Contour> frame{{{-2, -2}, {2, -2}, {2, 2}, {-2, 2}}, {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
    const double shaft = 0.05 * 0.05 * pi;
    const double head = 0.14 * 0.14 * pi;
    return {
        known("Cube", Cube{.size = {1, 2, 3}}, 22, 6),
        known("OpenBox", Cube{.size = {1, 2, 3}, .front = false, .top = false}, 17),
        known("Plane", Plane{.width = 2, .height = 3, .columns = 7, .rows = 5}, 6),
        known("TwoSidedPlane", Plane{.width = 2, .height = 3, .two_sided = true}, 12),
        known("Sphere", Sphere{.radius = 2, .slices = 128, .stacks = 64}, 16 * pi, 32 * pi / 3),
        known("FacetedSphere", Sphere{.radius = 2, .slices = 128, .stacks = 64, .smooth = false}, 16 * pi, 32 * pi / 3),
        known("Dome", Sphere{.radius = 1, .slices = 128, .bottom = 0}, 3 * pi, 2 * pi / 3, {0, 0.5, 0}),
        known("Zone", Sphere{.radius = 1, .slices = 128, .top = 30, .bottom = -30, .caps = false}, 2 * pi),
        known("Wedge", Sphere{.radius = 1, .stacks = 64, .start_angle = 90, .stop_angle = 180}, 2 * pi, pi / 3,
              {-0.3, 0, 0.3}),
        known("Disk", Disk{.radius = 2, .slices = 128, .loops = 3}, 4 * pi),
        known("Sector", Disk{.radius = 2, .inner_radius = 1, .sweep_angle = 120, .two_sided = true}, 2 * pi),
        known("Cylinder", Cylinder{.radius = 1, .height = 3, .slices = 128, .stacks = 3}, 8 * pi, 3 * pi),
        known("HalfCylinder", Cylinder{.radius = 1, .height = 3, .stop_angle = 180}, 4 * pi + 6, 1.5 * pi,
              {-0.5, 0, 0}),
        known("Sleeve", Cylinder{.radius = 1, .height = 3, .top = false, .bottom = false, .inside = true}, 6 * pi),
        known("Cone", Cone{.radius = 3, .height = 4, .slices = 128}, 24 * pi, 12 * pi),
        known("CutCone", Cone{.radius = 4, .height = 4, .top_radius = 1, .slices = 128}, 42 * pi, 28 * pi),
        known("Capsule", Capsule{.radius = 1, .height = 2, .slices = 128, .stacks = 32}, 8 * pi, 10 * pi / 3),
        known("ShortCapsule", Capsule{.radius = 1, .height = 0, .slices = 128, .stacks = 32}, 4 * pi, 4 * pi / 3),
        known("Annulus", Annulus{.radius = 2, .inner_radius = 1, .height = 3, .slices = 128}, 24 * pi, 9 * pi,
              {1.5, 0, 0}),
        known("Torus", Torus{.major_radius = 3, .minor_radius = 1, .major_segments = 128, .minor_segments = 128},
              12 * pi * pi, 6 * pi * pi, {3, 0, 0}),
        known("HalfTorus", Torus{.major_radius = 3, .minor_radius = 1, .minor_segments = 128, .stop_angle = 180},
              6 * pi * pi + 2 * pi, 3 * pi * pi, {-3, 0, 0}),
        known("Frustum", Frustum{.base_size = {8, 8}, .top_size = {2, 2}, .height = 4}, 168, 112),
        known("Pyramid", Frustum{.base_size = {6, 6}, .top_size = {0, 0}, .height = 4}, 96, 48),
        known("Roof", Frustum{.base_size = {6, 2}, .top_size = {0, 2}, .height = 4}, 56, 24),
        known("Tetrahedron", Tetrahedron{1}, root3 * tetra * tetra, std::pow(tetra, 3) / (6 * root2)),
        known("Octahedron", Octahedron{1}, 4 * root3, 4.0 / 3),
        known("Dodecahedron", Dodecahedron{1}, 3 * std::sqrt(25 + 10 * root5) * dodeca * dodeca,
              (15 + 7 * root5) / 4 * std::pow(dodeca, 3)),
        known("Icosahedron", Icosahedron{1}, 5 * root3 * icosa * icosa, 5 * (3 + root5) / 12 * std::pow(icosa, 3)),
        known("Superellipsoid", Superellipsoid{{2, 4, 6}, 0.5F, 1.5F, 256, 128}, 0,
              6 * superellipsoid_volume(0.5, 1.5)),
        known("RoundSuperellipsoid", Superellipsoid{Vec3(2), 1, 1, 128, 64}, 4 * pi, 4 * pi / 3),
        known("Arrow", Arrow{.slices = 128}, head + 0.1 * pi * 0.7 + 0.14 * pi * std::hypot(0.14, 0.3),
              shaft * 0.7 + head * 0.1),
        known("DoubleArrow", Arrow{.height = 0.4F, .tail_head = true, .slices = 128}, 0.28 * pi * std::hypot(0.14, 0.2),
              head * 0.4 / 3),
        known("ArrowArc", ArrowArc{.slices = 128, .segments = 128}, 0, shaft * (0.75 * pi - 0.3) + head * 0.1,
              {0, 0.5, 0}),
        known("Polygon", Polygon{.contours = frame}, 12),
        known("BowTie", Polygon{.contours = {{{-1, -1}, {1, 1}, {1, -1}, {-1, 1}}}}, 2),
        known("Extrusion", Extrusion{.contours = frame, .depth = 2}, 72, 24, {1.5, 0, 0}),
        known("Revolution", Revolution{.profile = {{1, 2}, {4, -2}}, .slices = 128}, 42 * pi, 28 * pi),
        known("RevolvedLoop", Revolution{.profile = {{1, 0}, {1, 1}, {2, 1}, {2, 0}}, .closed = true, .stop_angle = 90},
              3 * pi + 2, 0.75 * pi, {-1, 0.5, -1}),
        known("MiteredPipe",
              Pipe{.path = {{0, 0, -2}, {0, 0, 1}, {2, 0, 1}, {2, 3, 1}}, .radius = 0.5F, .spline = 1, .slices = 128},
              8.5 * pi, 2 * pi),
        known("TaperedPipe", Pipe{.path = {{0, -2, 0}, {0, 2, 0}}, .radii = {3, 0}, .slices = 128}, 24 * pi, 12 * pi),
        known("RingPipe", Pipe{.path = ring_path(24), .radius = 0.5F, .closed = true, .slices = 128}, 4 * pi * pi,
              pi * pi, {2, 0, 0}),
        // A parabolic trough: z = x * x for x from -1 to 1.
        known("Patch",
              Patch{.points = {{{-1, 1, 1}, {0, 1, -1}, {1, 1, 1}}, {{-1, 0, 1}, {0, 0, -1}, {1, 0, 1}}},
                    .two_sided = false},
              root5 + std::asinh(2.0) / 2),
        known("HeightField", graph_of([](float x, float y) { return x * x + y; }, {-1, 0}, {1, 1}),
              2 * (std::sqrt(6.0) + std::asinh(root2))),
    };
}

class EveryShape : public testing::TestWithParam<KnownShape> {
protected:
    Scene scene;
    Node node = GetParam().add(scene);
    Mesh mesh = node.mesh()->data();
};

// Flat facets lose up to 0.15% at these numbers of divisions.
constexpr double facet_loss = 0.002;

TEST_P(EveryShape, HasItsAreaAndVolume) {
    const KnownShape& shape = GetParam();
    if (shape.area > 0) {
        EXPECT_NEAR(surface_area(mesh), shape.area, shape.area * facet_loss);
    }
    if (shape.volume == 0) return;
    EXPECT_NEAR(signed_volume(mesh), shape.volume, shape.volume * facet_loss);
    EXPECT_EQ(count_open_edges(mesh), 0);
    EXPECT_TRUE(node.contains(shape.inner_point));
    EXPECT_FALSE(node.contains(node.bounds().max + 0.01));
    const std::optional<Hit> hit = node.cast({shape.inner_point + DVec3(0.1, 0.2, 20), {-0.1, -0.2, -20}});
    EXPECT_TRUE(hit && hit->distance < 20.01);
}

TEST_P(EveryShape, HasNormalsThatMatchItsFaces) {
    EXPECT_GT(least_normal_agreement(mesh), 0.97);
    for (const Vec3& normal : mesh.normals) ASSERT_NEAR(length(normal), 1, 1e-4);
}

TEST_P(EveryShape, ShowsItsTextureUnmirrored) {
    for (const Vec2& uv : mesh.uvs) ASSERT_TRUE(nearly_equal(uv, Vec2(0.5F), 0.50001)) << to_string(uv);
    compute_tangents(mesh);
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        ASSERT_EQ(mesh.tangents[vertex].w, 1) << to_string(mesh.positions[vertex]);
        ASSERT_NEAR(dot(Vec3(mesh.tangents[vertex]), mesh.normals[vertex]), 0, 1e-4);
    }
}

INSTANTIATE_TEST_SUITE_P(Shapes, EveryShape, testing::ValuesIn(known_shapes()), testing::PrintToStringParamName());

TEST(Shapes, WithNoFormulaAreClosedToo) {
    const Pipe knot{.path = {{1, 0, 0}, {0, 1, 1}, {-1, 0, 0}, {0, -1, 0.3F}, {0.5F, -1, -1}}, .closed = true};
    for (const Mesh& mesh : {make_mesh(Teapot{}), make_mesh(Teapot{.detail = 16}), make_mesh(Pipe{}), make_mesh(knot),
                             make_mesh(Revolution{}), make_mesh(Extrusion{.spline = 8})}) {
        EXPECT_EQ(count_open_edges(mesh), 0);
        EXPECT_GT(signed_volume(mesh), 0);
        EXPECT_GT(least_normal_agreement(mesh), 0.8) << mesh.triangle_count() << " triangles";
    }
}

TEST(Shapes, WithEqualPropertiesShareOneMesh) {
    Scene scene;
    const SharedMesh mesh = scene.add<Sphere>({.radius = 2}).mesh();
    EXPECT_EQ(scene.add<Sphere>({.radius = 2}).mesh().get(), mesh.get());
    EXPECT_NE(scene.add<Sphere>({.radius = 3}).mesh().get(), mesh.get());
    EXPECT_EQ(scene.add<Polygon>().mesh().get(), scene.add<Polygon>().mesh().get());
}

TEST(Shapes, ChangeLiveAndKeepTheirLastGoodState) {
    Scene scene;
    const auto torus = scene.add<Torus>();
    torus->set(&Torus::major_radius, 2);
    EXPECT_EQ(error_of([&] { torus->set(&Torus::minor_radius, 3); }),
              "Torus: minor_radius must be at most major_radius (2), not 3");
    EXPECT_NEAR(torus->bounds().max.x, 2.2, 1e-6);
}

template <class Shape>
std::string refusal_of(const Shape& shape) {
    return error_of([&] { Scene().add<Shape>(shape); });
}

TEST(Shapes, NameThePropertyThatIsImpossible) {
    EXPECT_THAT(refusal_of(Cone{.slices = 2}), HasSubstr("Cone.slices: must be at least 3"));
    EXPECT_THAT(refusal_of(Sphere{.top = -10, .bottom = 10}), HasSubstr("Sphere: top must be above bottom"));
    EXPECT_THAT(refusal_of(Cylinder{.start_angle = 90, .stop_angle = 45}), HasSubstr("Cylinder: stop_angle"));
    EXPECT_THAT(refusal_of(Annulus{.inner_radius = 1}), HasSubstr("Annulus: inner_radius"));
    EXPECT_THAT(refusal_of(Polygon{.contours = {{{0, 0}, {1, 1}}}}), HasSubstr("contours: contour 0 needs 3 points"));
    EXPECT_THAT(refusal_of(Pipe{.radii = {1}}), HasSubstr("Pipe: radii: 1 values for the 4 points"));
    EXPECT_THAT(refusal_of(Pipe{.path = {Vec3(1), Vec3(1)}}), HasSubstr("Pipe: path needs 2 different points"));
    EXPECT_THAT(refusal_of(Revolution{.profile = {{-1, 0}, {1, 1}}}), HasSubstr("Revolution: profile"));
    EXPECT_THAT(refusal_of(HeightField{.heights = {{1, 2}, {3}}}), HasSubstr("heights: row 1 has 1 values"));
    EXPECT_THAT(refusal_of(Grid{.step = Vec3(1e-9F)}), HasSubstr("Grid: step"));
    EXPECT_THAT(refusal_of(Pipe{.path = ring_path(100), .spline = 256, .slices = 2048}), HasSubstr("the limit is"));
}

TEST(Grid, HasALineAtEachStep) {
    EXPECT_EQ(make_mesh(Grid{}).positions.size(), 2 * (11 + 11));
    const Mesh lattice = make_mesh(Grid{.min = Vec3(0), .max = {1, 2, 3}, .step = Vec3(1), .y_lines = false});
    EXPECT_EQ(lattice.positions.size(), 2 * (3 * 4 + 2 * 3));
}

TEST(HeightField, StandsItsGraphUprightAndColorsItByHeight) {
    const Mesh mesh = make_mesh(HeightField{
        .heights = {{0, 1}, {2, 4}}, .min = {0, 0}, .max = {1, 3}, .colors = {colors::black, colors::white}});
    EXPECT_THAT(mesh.positions, testing::Contains(Vec3(1, 4, -3)));
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex)
        EXPECT_FLOAT_EQ(mesh.colors[vertex].g, mesh.positions[vertex].y / 4);
}

TEST(Spline, PassesThroughItsPointsAndFollowsACircle) {
    const std::vector<Vec3> points = ring_path(12);
    const std::vector<Vec3> curve = spline_through(points, 5, true);
    ASSERT_EQ(curve.size(), 60);
    for (std::size_t index = 0; index < points.size(); ++index) EXPECT_EQ(curve[5 * index], points[index]);
    // A straight chord would stray by 0.07.
    for (const Vec3& point : curve) EXPECT_NEAR(length(point), 2, 0.004);
}

using PaintedCubes = Studio;

TEST_F(PaintedCubes, KeepEachSidesMaterialThroughAResizeAndAFile) {
    const auto cube = scene.add<PaintedCube>({.front = flat(colors::red), .top = flat(colors::blue)});
    cube->set(&PaintedCube::size, Vec3(4));
    EXPECT_TRUE(is_color(seen_at(1.5, 0), colors::red));
    cube->set_rotation({90, 0, 0});
    EXPECT_TRUE(is_color(seen_at(1.5, 0), colors::blue));

    const Folder folder;
    ASSERT_TRUE(scene.save(folder / "cube.dio"));
    Scene loaded;
    ASSERT_TRUE(loaded.load(folder / "cube.dio"));
    EXPECT_EQ(loaded.root().find("top").material().color, colors::blue);
}

}  // namespace
}  // namespace dio
