// Every ready-made solid, on a stepped stand. Drag to look around.
#include <diorama/diorama.h>

int main() {
    dio::App app({.title = "Shapes"});
    dio::Scene& scene = app.scene();
    app.view().settings().background = dio::rgb(0x1B2130);
    scene.add<dio::Camera>({.fov = 21}, {.position = {0, 7.4, 16.2}, .rotation = {-17, 0, 0}})
        ->attach<dio::Orbit>({.center = {0, 1.9, -1.8}});

    constexpr int columns = 7;
    const auto spot = [](int column, int row) {
        return dio::DVec3((column - 3) * 1.55, 3.75 - 1.25 * row, 1.4 * row - 4.2);
    };
    for (int row = 0; row < 4; ++row) {
        scene.add<dio::Cube>({.size = {11.2F, 1.25F, 1.4F}}, {.position = spot(3, row) - dio::DVec3(0, 1.125, 0)})
            ->set_material({.color = dio::rgb(0x39425A), .roughness = 0.9F});
    }
    int count = 0;
    const auto show = [&](const auto& shape, float pitch = 0) {
        const dio::Node stand = scene.add<dio::Group>({}, {.position = spot(count % columns, count / columns)});
        stand.attach<dio::Spin>({.degrees_per_second = 20});
        const dio::Node node = stand.add(shape, {.rotation = {pitch, -25, 0}});
        node.translate({0, stand.position().y - 0.495 - node.bounds().min.y, 0});
        node.set_material({.color = dio::hsv(static_cast<float>(count++) * 47, 0.62F, 0.97F), .roughness = 0.35F});
        return node;
    };
    const auto paint = [](std::uint32_t color) { return dio::Material{.color = dio::rgb(color)}; };

    show(dio::Cube{.size = dio::Vec3(0.8F)});
    show(dio::Sphere{});
    show(dio::Cylinder{.radius = 0.4F});
    show(dio::Cone{});
    show(dio::Capsule{});
    show(dio::Torus{.major_radius = 0.38F, .minor_radius = 0.16F}, 60);
    show(dio::Annulus{}, 30);

    show(dio::Tetrahedron{0.65F});
    show(dio::Octahedron{0.55F});
    show(dio::Dodecahedron{0.55F});
    show(dio::Icosahedron{0.55F});
    show(dio::Frustum{.base_size = {0.85F, 0.85F}, .top_size = {0.35F, 0.35F}, .height = 0.85F});
    show(dio::Superellipsoid{.size = dio::Vec3(0.85F)});
    show(dio::Sphere{.top = 50, .start_angle = 250, .stop_angle = 520});

    show(dio::Arrow{});
    show(dio::ArrowArc{.arc_radius = 0.42F});
    show(dio::Extrusion{});
    show(dio::Teapot{.height = 0.72F});
    show(dio::Revolution{});
    show(dio::Pipe{.radii = {0.04F, 0.14F, 0.06F, 0.12F}});
    show(dio::PaintedCube{dio::Vec3(0.8F), paint(0xEE4266), paint(0xFF8C42), paint(0x2B8FD9), paint(0x3BB273),
                          paint(0xFFD23F), paint(0xFFFFFF)})
        .reset_material();

    show(dio::Plane{.width = 0.9F, .height = 0.9F, .two_sided = true});
    show(dio::Disk{.inner_radius = 0.2F, .sweep_angle = 290, .two_sided = true});
    show(dio::Polygon{.contours = {dio::star_contours()[0], {{0.12F, 0}, {0, 0.12F}, {-0.12F, 0}, {0, -0.12F}}},
                      .spline = 8,
                      .two_sided = true});
    show(dio::HeightField{}, 25).set_material({.color = dio::colors::white});
    show(dio::Patch{});
    show(dio::Grid{.min = dio::Vec3(-0.4F), .max = dio::Vec3(0.4F), .step = dio::Vec3(0.4F)});
    show(dio::Superellipsoid{.size = dio::Vec3(1.1F), .horizontal_exponent = 2.6F, .vertical_exponent = 2.6F});
    return app.run();
}
