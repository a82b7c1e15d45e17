// The union, difference and intersection of a cube and a ball, and the last of them drilled three ways.
#include <diorama/diorama.h>

int main() {
    dio::App app({.title = "Booleans"});
    dio::Scene& scene = app.scene();
    app.view().settings().background = dio::rgb(0x1B2130);
    scene.add<dio::Camera>({.fov = 24}, {.position = {0, 3, 9.6}, .rotation = {-17.4F, 0, 0}})->attach<dio::Orbit>();

    // Each face of a result keeps the color of the solid that it came from.
    const auto painted = [](dio::Mesh mesh, std::uint32_t color) {
        mesh.colors.assign(mesh.positions.size(), dio::rgb(color));
        return mesh;
    };
    const dio::Mesh cube = painted(make_mesh(dio::Cube{}), 0xEE4266);
    const dio::Mesh ball = painted(make_mesh(dio::Sphere{.radius = 0.66F, .slices = 96, .stacks = 48}), 0x2B8FD9);
    const dio::Mesh die = intersect(cube, ball);
    dio::Mesh drilled = die;
    for (const dio::Vec3& angles : {dio::Vec3(0), dio::Vec3(90, 0, 0), dio::Vec3(0, 0, 90)}) {
        dio::Mesh drill = painted(make_mesh(dio::Cylinder{.radius = 0.28F}), 0xFFD23F);
        transform(drill, {glm::mat3_cast(dio::rotation_from_angles(angles))});
        drilled = subtract(drilled, drill);
    }

    double x = -2.55;
    for (const dio::Mesh& mesh : {unite(cube, ball), subtract(cube, ball), die, drilled}) {
        const auto node = scene.add<dio::Geometry>({mesh}, {.position = {x, 0, 0}, .rotation = {0, 35 - 6 * x, 0}});
        node->set_material({.color = dio::colors::white, .roughness = 0.35F});
        node->attach<dio::Spin>({.degrees_per_second = 20});
        x += 1.7;
    }
    return app.run();
}
