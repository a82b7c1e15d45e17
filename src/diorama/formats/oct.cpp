#include "diorama/formats/oct.h"

#include <algorithm>

#include "diorama/formats/game_files.h"
#include "diorama/formats/game_materials.h"
#include "diorama/formats/game_meshes.h"

namespace dio {
namespace oct {
namespace {

constexpr int light_map_side = 128;

struct Counts {
    std::int32_t vertices, faces, textures, light_maps, lights;
};

struct Vertex {
    Vec2 uv;
    Vec2 light_uv;
    Vec3 position;
};

struct Face {
    std::int32_t first, corners, texture, light_map;
    Vec4 plane;
};

struct NamedTexture {
    std::int32_t id;
    std::array<char, 64> name;
};

SharedImage read_light_map(BinaryReader& file) {
    file.take(4);
    Image image({light_map_side, light_map_side});
    std::ranges::transform(file.read<std::array<std::uint8_t, 3>>(std::ssize(image.pixels())), image.pixels().begin(),
                           [](const auto& texel) { return Rgba8{texel[0], texel[1], texel[2]}; });
    return share(std::move(image));
}

void add_fan(std::span<const Vertex> corners, Mesh& mesh) {
    for (std::size_t at = 2; at < corners.size(); ++at) {
        for (const Vertex& vertex : {corners[0], corners[at - 1], corners[at]}) {
            mesh.positions.push_back(vertex.position);
            mesh.uvs.emplace_back(vertex.uv.x, 1 - vertex.uv.y);
            mesh.second_uvs.push_back(vertex.light_uv);
        }
    }
}

/// A level that has not been lit or textured yet has placeholders, and all its coordinates are equal.
bool is_mapped(const std::vector<Vec2>& uvs) {
    return std::ranges::adjacent_find(uvs, std::not_equal_to()) != uvs.end();
}

}  // namespace
}  // namespace oct

ModelData read_oct(const Source& source) {
    BinaryReader file(source);
    const auto counts = file.read<oct::Counts>();
    const auto vertices = file.read<oct::Vertex>(counts.vertices);
    std::map<std::pair<std::int32_t, std::int32_t>, Mesh> meshes;
    UnpackedCount unpacked(source);
    for (const oct::Face& face : file.read<oct::Face>(counts.faces)) {
        if (face.corners < 3) continue;
        unpacked.add(face.corners, 3);
        const std::uint32_t first = file.check_index(face.first, vertices.size(), "vertex");
        const std::uint32_t last = file.check_index(std::int64_t{first} + face.corners - 1, vertices.size(), "vertex");
        oct::add_fan(std::span(vertices).subspan(first, last - first + 1), meshes[{face.texture, face.light_map}]);
    }
    if (meshes.empty()) source.fail_at(4, "it has no faces");
    std::map<std::int32_t, std::string> textures;
    for (const auto& [id, name] : file.read<oct::NamedTexture>(counts.textures)) textures.emplace(id, field_text(name));
    std::vector<SharedImage> light_maps;
    while (std::ssize(light_maps) < counts.light_maps) light_maps.push_back(oct::read_light_map(file));
    file.take(counts.lights, 28);

    ModelData model;
    Neighbors neighbors(source, model);
    std::vector<ModelSurface> surfaces;
    for (auto& [key, mesh] : meshes) {
        const std::string& name = textures[key.first];
        const bool textured = !name.empty() && oct::is_mapped(mesh.uvs);
        Material material =
            painted_material(textured ? bare_name(name) : "", textured ? neighbors.image(name) : nullptr);
        if (key.second >= 0 && key.second < counts.light_maps && oct::is_mapped(mesh.second_uvs)) {
            material.color = colors::white;
            material.roughness = 1;
            Texture& light = material.lightmap;
            light = {.wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp, .filter = Filter::linear, .uv_set = 1};
            light.image = light_maps[static_cast<std::size_t>(key.second)];
        }
        join_equal_corners(mesh);
        surfaces.push_back({checked_mesh(source, std::move(mesh)), model.add(std::move(material))});
    }
    const std::uint32_t top =
        model.add(ModelNode{.name = bare_name(source.path.string()), .transform = {.rotation = from_z_up}});
    model.add_surfaces(top, surfaces);
    if (file.left() >= sizeof(Vec3))
        model.add(ModelNode{.name = "start", .parent = top, .transform = {file.read<Vec3>(), inverse(from_z_up)}});
    return model;
}

}  // namespace dio
