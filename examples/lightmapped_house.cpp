// A house with tiled textures, whose sunlight, lamplight and bounced light are baked as it starts.
// From then on they cost one more texture, and no light is worked out.
#include <diorama/diorama.h>

namespace {

/// Courses of bricks, boards or tiles, each a little different, with joints between them.
dio::SharedImage courses(int across, int down, int shift, std::uint32_t color, std::uint32_t joint) {
    dio::Image image({256, 256});
    for (int y = 0; y < 256; ++y) {
        for (int x = 0; x < 256; ++x) {
            const int row = y * down / 256;
            const int along = (x + row * shift) % 256;
            const bool between = y * down % 256 < 2 * down || along * across % 256 < 2 * across;
            const int number = row * 37 + along * across / 256 * 11;
            const float shade = 0.93F + 0.07F * std::sin(static_cast<float>(number));
            const dio::Color own = dio::rgb(between ? joint : color);
            image.at(x, y) = dio::to_rgba8({own.r * shade, own.g * shade, own.b * shade});
        }
    }
    return dio::share(std::move(image));
}

/// A box between two corners, on which a texture repeats every two meters.
void add_block(dio::Scene& scene, const dio::Vec3& low, const dio::Vec3& high, const dio::Material& material) {
    dio::Mesh mesh = make_mesh(dio::Cube{.size = high - low});
    for (std::size_t at = 0; at < mesh.positions.size(); ++at) {
        const dio::Vec3 point = mesh.positions[at] += (low + high) / 2.0F;
        const dio::Vec3& normal = mesh.normals[at];
        mesh.uvs[at] = dio::Vec2(normal.x != 0 ? point.z : point.x, normal.y != 0 ? point.z : -point.y) / 2.0F;
    }
    scene.add<dio::Geometry>({std::move(mesh)}).set_material(material);
}

void build_house(dio::Scene& scene) {
    const auto tiled = [](dio::SharedImage image) {
        return dio::Material{.color = dio::colors::white, .texture = {std::move(image)}, .roughness = 0.9F};
    };
    const dio::Material brick = tiled(courses(8, 16, 16, 0xB97A62, 0xD9D2C6));
    const dio::Material plaster{.color = dio::rgb(0xEDEEF0), .roughness = 1};
    const dio::Material wood{.color = dio::rgb(0x96704F), .roughness = 0.8F};
    add_block(scene, {-3.2, -0.2, -3.2}, {3.2, 0, 4.2}, tiled(courses(2, 16, 77, 0xCDB596, 0x8A7258)));
    add_block(scene, {-3.2, 2.8, -3.2}, {3.2, 3, 4.2}, plaster);
    add_block(scene, {-3, 0, -3.2}, {3, 2.8, -3}, brick);
    add_block(scene, {-3, 0, 4}, {3, 2.8, 4.2}, plaster);
    add_block(scene, {3, 0, -3.2}, {3.2, 2.8, 4.2}, plaster);

    // The wall with the windows.
    add_block(scene, {-3.2, 0, -3.2}, {-3, 0.7, 4.2}, plaster);
    add_block(scene, {-3.2, 2.4, -3.2}, {-3, 2.8, 4.2}, plaster);
    for (const float z : {-3.2F, -0.9F, 1.4F, 3.2F})
        add_block(scene, {-3.2, 0.7, z}, {-3, 2.4, z + (z == 1.4F ? 0.6F : 1)}, plaster);
    for (const float z : {-1.55F, 0.75F, 2.6F})
        add_block(scene, {-3.14, 0.7, z - 0.04F}, {-3.06, 2.4, z + 0.04F}, wood);
    add_block(scene, {-3.13, 1.7, -2.5}, {-3.07, 1.78, 3.5}, wood);
    for (const float z : {-2.0F, -0.4F, 1.2F}) add_block(scene, {-3, 2.62, z}, {3, 2.8, z + 0.16F}, wood);

    // A table, a bench with cushions, a rug and a vase.
    add_block(scene, {-1.5, 0.7, -1.5}, {0.1, 0.76, -0.6}, wood);
    for (const float x : {-1.42F, -0.06F}) {
        for (const float z : {-1.42F, -0.76F}) add_block(scene, {x, 0, z}, {x + 0.08F, 0.7, z + 0.08F}, wood);
    }
    const dio::Material cloth{.color = dio::rgb(0x5E93A8), .roughness = 1};
    add_block(scene, {0.5, 0.1, -2.95}, {2.3, 0.45, -2.2}, cloth);
    add_block(scene, {0.5, 0.45, -2.95}, {2.3, 0.9, -2.72}, cloth);
    add_block(scene, {0.6, 0, -2.9}, {2.2, 0.1, -2.3}, wood);
    add_block(scene, {0.4, 0, -1.9}, {2.4, 0.02, -0.2}, tiled(courses(8, 8, 0, 0xE8DCC0, 0xB5483A)));
    scene.add<dio::Sphere>({.radius = 0.15F, .top = 60}, {.position = {-0.8, 0.9, -1.05}})
        .set_material({.color = dio::rgb(0x5A86CC), .roughness = 0.6F});
}

}  // namespace

int main() {
    dio::App app({.title = "Lightmapped house"});
    dio::Scene& scene = app.scene();
    scene.add<dio::Camera>({.fov = 50}, {.position = {1.9, 1.45, 3}, .rotation = {-5, 26, 0}})
        .attach<dio::Orbit>({.center = {-0.3, 1, -1.5}});
    build_house(scene);

    scene.add<dio::Light>({.kind = dio::LightKind::parallel,
                           .color = {1, 0.97F, 0.92F},
                           .intensity = 1.3F,
                           .direction = {1, -0.62F, -0.3F}});
    scene.add<dio::Light>({.kind = dio::LightKind::spot,
                           .color = {1, 0.85F, 0.65F},
                           .intensity = 0.7F,
                           .direction = {0, -1, -0.2F},
                           .attenuation = {0, 0, 1},
                           .cone = 50,
                           .softness = 0.6F},
                          {.position = {1.4, 2.7, -2.45}});
    dio::ViewSettings& settings = app.view().settings();
    settings.background = dio::rgb(0xCFE4FA);
    settings.ambient = {0.84F, 0.92F, 1};
    settings.ambient_from_below = 0.7F;
    settings.exposure = 5;

    dio::or_throw(dio::bake(scene, app.view(), {.texels_per_meter = 14, .samples = 48}));
    return app.run();
}
