// Rain on a pool. One kernel solves the wave equation, one shapes the water's mesh, and one paints the light that the
// waves gather on the tiles. Nothing comes back to the CPU.
#include <diorama/diorama.h>
#include <diorama/gpu/gpu.h>

namespace {

constexpr int pool_cells = 256;

constexpr const char* pool_grid = R"(
#stage compute
layout(local_size_x = 8, local_size_y = 8) in;
const int cells = 256;
const float cell_size = 4.0 / float(cells - 1);
layout(std430, binding = 0) buffer Now { vec2 now[]; };  // Height and speed.
float height(ivec2 cell) {
    cell = clamp(cell, 0, cells - 1);
    return now[cell.y * cells + cell.x].x;
}
float curve(ivec2 cell) {
    return height(cell + ivec2(1, 0)) + height(cell - ivec2(1, 0)) + height(cell + ivec2(0, 1)) +
           height(cell - ivec2(0, 1)) - 4.0 * height(cell);
}
)";

constexpr const char* pool_waves = R"(
layout(std430, binding = 1) buffer Next { vec2 next[]; };
uniform vec3 drop;  // Its cell, and its depth in meters.
void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    vec2 water = now[cell.y * cells + cell.x];
    water.y = 0.996 * water.y + 0.2 * curve(cell);
    float away = distance(vec2(cell), drop.xy);
    water.x += water.y - drop.z * cos(0.55 * away) * exp(-away * away / 110.0);
    next[cell.y * cells + cell.x] = vec2(0.9995 * water.x, water.y);
})";

constexpr const char* pool_surface = R"(
layout(std430, binding = 1) buffer Positions { float positions[]; };
layout(std430, binding = 2) buffer Normals { float normals[]; };
void main() {
    int at = 3 * (int(gl_GlobalInvocationID.y) * cells + int(gl_GlobalInvocationID.x));
    ivec2 cell = ivec2(round(vec2(2.0 + positions[at], 2.0 - positions[at + 1]) / cell_size));
    positions[at + 2] = height(cell);
    vec3 normal = normalize(vec3(height(cell - ivec2(1, 0)) - height(cell + ivec2(1, 0)),
                                 height(cell + ivec2(0, 1)) - height(cell - ivec2(0, 1)), 2.0 * cell_size));
    for (int axis = 0; axis < 3; ++axis) normals[at + axis] = normal[axis];
})";

constexpr const char* pool_caustics = R"(
layout(rgba8, binding = 0) writeonly uniform image2D tiles;
void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 tile = texel / 32;
    float shade = fract(sin(float(tile.x * 37 + tile.y * 101)) * 437.5);
    vec3 color = mix(vec3(0.1, 0.5, 0.68), vec3(0.22, 0.66, 0.76), shade);
    if (min(texel.x % 32, texel.y % 32) < 2) color = vec3(0.55, 0.76, 0.8);
    // A crest is a lens.
    float light = 1.0 / max(1.0 + 200.0 * curve(texel / 2), 0.3);
    imageStore(tiles, texel, vec4(color * pow(light, 0.45), 1.0));
})";

}  // namespace

int main() {
    dio::App app({.title = "Compute ripples"});
    dio::Scene& scene = app.scene();
    app.view().settings().background = dio::rgb(0x2A3040);
    const dio::Gpu gpu(app.view());
    const auto kernel = [](const char* name, const char* code) {
        return dio::make_shader(name, std::string(pool_grid) + code);
    };
    const auto waves = kernel("waves", pool_waves);
    const auto surface = kernel("surface", pool_surface);
    const auto caustics = kernel("caustics", pool_caustics);

    dio::Mesh sheet = make_mesh(dio::Plane{.width = 4, .height = 4, .columns = pool_cells - 1, .rows = pool_cells - 1});
    sheet.usage = dio::MeshUsage::dynamic;
    const dio::SharedMesh water = sheet;
    const dio::SharedImage tiles = gpu.image({2 * pool_cells, 2 * pool_cells});
    auto pool = scene.add<dio::Geometry>({water}, {.rotation = {-90, 0, 0}, .casts_shadows = false});
    pool->set_material({.color = dio::rgb(0xE0F8FF),
                        .roughness = 0.12F,
                        .ior = 1.33F,
                        .transmission = dio::Transmission{.weight = 1, .thickness = 0.25F},
                        .margin = 0.1F});
    auto floor = scene.add<dio::Plane>({.width = 4, .height = 4}, {.position = {0, -0.3, 0}, .rotation = {-90, 0, 0}});
    floor->set_material({.color = dio::colors::white, .texture = {tiles}, .roughness = 1});
    for (int side = 0; side < 4; ++side) {
        auto wall = scene.add<dio::Cube>({.size = {4.3F, 0.5F, 0.3F}}, {.rotation = {0, 90 * side, 0}});
        wall->set_position(wall->to_world({0.15, -0.12, 2.15}));
        wall->set_material({.color = dio::rgb(0xE8DCC8), .roughness = 0.8F});
    }

    auto now = gpu.buffer<dio::Vec2>(std::size_t{pool_cells} * pool_cells);
    auto next = gpu.buffer<dio::Vec2>(now.size());
    const auto positions = gpu.stream(water, &dio::Mesh::positions);
    const auto normals = gpu.stream(water, &dio::Mesh::normals);
    int steps = 0;
    const auto simulate = [&] {
        for (; steps < 215 + 90 * scene.time(); ++steps) {
            const dio::Vec2 place =
                30.0F + 196.0F * glm::fract(static_cast<float>(steps) / 45 * dio::Vec2(0.755F, 0.57F) + 0.4F);
            gpu.run(waves, {pool_cells, pool_cells},
                    {{"Now", now}, {"Next", next}, {"drop", dio::Vec3(place, steps % 45 == 0 ? 0.045 : 0)}});
            std::swap(now, next);
        }
        gpu.run(surface, {pool_cells, pool_cells}, {{"Now", now}, {"Positions", positions}, {"Normals", normals}});
        gpu.run(caustics, {512, 512}, {{"Now", now}, {"tiles", tiles}});
    };
    simulate();
    scene.on_update([&](const dio::Tick&) { simulate(); });

    scene.add<dio::Light>({.kind = dio::LightKind::parallel, .direction = {-0.55F, -1, -0.4F}})->set_shadows(true);
    scene.add<dio::Camera>({.fov = 35, .target = floor}, {.position = {2.2, 6.2, 6.4}})->attach<dio::Orbit>();
    return app.run();
}
