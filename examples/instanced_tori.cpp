// Eight by eight tori in one call. Matrices place the copies, and a shader spins each by its number. Drag to look
// around.
#include <diorama/diorama.h>

namespace {

constexpr const char* spinning = R"(
#stage vertex
void displace(inout Vertex vertex) {
    float angle = scene_time() + 0.35 * float(vertex.instance % 8u) + 0.5 * float(vertex.instance / 8u);
    mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
    vertex.position.yz = turn * vertex.position.yz;
    vertex.normal.yz = turn * vertex.normal.yz;
    vertex.color.rgb = 0.45 + 0.42 * cos(0.09 * float(vertex.instance) + vec3(0.0, 2.1, 4.2));
})";

}  // namespace

int main() {
    dio::App app({.title = "Instanced tori"});
    dio::Scene& scene = app.scene();
    auto torus = scene.add<dio::Torus>(
        {.major_radius = 0.34F, .minor_radius = 0.13F, .major_segments = 32, .minor_segments = 16}, {.visible = false});
    torus->set_material({.roughness = 0.25F, .shader = dio::make_shader("spinning", spinning), .margin = 0.4F});

    std::vector<dio::Mat4> matrices;
    for (int row = 0; row < 8; ++row) {
        for (int column = 0; column < 8; ++column) {
            const dio::DVec3 place{1.15 * (column - 3.5), 0, 1.15 * (row - 3.5)};
            matrices.emplace_back(
                to_matrix(dio::Transform{.position = place, .scale = dio::Vec3(1.15 - 0.07 * length(place))}));
        }
    }
    auto grid = scene.add<dio::Instances>({.master = torus, .matrices = matrices});
    scene.add<dio::Plane>({.width = 60, .height = 60}, {.position = {0, -0.7, 0}, .rotation = {-90, 0, 0}})
        ->set_material({.color = dio::rgb(0x8C95A6), .roughness = 0.9F});
    scene.add<dio::Light>(
        {.kind = dio::LightKind::parallel, .intensity = 1.1F, .direction = {0.4F, -1, -0.3F}, .shadows = true});
    scene.add<dio::Camera>({.fov = 36, .target = grid}, {.position = {3.5, 10.5, 11}})->attach<dio::Orbit>();
    return app.run();
}
