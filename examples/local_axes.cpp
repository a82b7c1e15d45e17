// A cone is the child of a sphere, and so moves in the sphere's axes. The cone's mesh is built by hand.
#include <diorama/diorama.h>

namespace {

dio::Mesh cone(float radius, float height) {
    constexpr std::uint32_t sides = 64;
    dio::Mesh mesh{.positions = {{0, height / 2, 0}, {0, -height / 2, 0}}};
    for (std::uint32_t side = 0; side < sides; ++side) {
        mesh.positions.push_back(
            dio::rotate({radius, -height / 2, 0}, {0, 1, 0}, 360.0F * static_cast<float>(side) / sides));
        const std::uint32_t here = 2 + side;
        const std::uint32_t next = 2 + (side + 1) % sides;
        mesh.indices.insert(mesh.indices.end(), {0, here, next, 1, next, here});
    }
    dio::compute_normals(mesh, 20);
    return mesh;
}

}  // namespace

int main() {
    dio::App app({.title = "Local axes"});
    auto sphere = app.scene().add<dio::Sphere>({.radius = 0.8F}, {.rotation = {0, -30, 20}, .show_axes = true});
    sphere->set_material({.color = dio::rgb(0x3A86FF), .roughness = 0.3F});
    sphere->attach<dio::Spin>({.degrees_per_second = 30});

    auto child = sphere->add<dio::Geometry>({cone(0.35F, 0.9F)}, {.position = {2, 0, 0}, .show_axes = true});
    child->set_material({.color = dio::rgb(0xFFBE0B), .roughness = 0.3F});
    child->on_update([](dio::Node& node, const dio::Tick& tick) { node.pitch(40 * tick.seconds); });

    app.scene().add<dio::Camera>({.target = sphere}, {.position = {1.5, 1.8, 4.2}})->attach<dio::Orbit>();
    return app.run();
}
