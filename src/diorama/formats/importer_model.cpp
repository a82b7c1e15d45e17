#include "diorama/formats/importer_model.h"

#include <meshoptimizer.h>

#include <algorithm>

#include "diorama/asset/mesh_tools.h"
#include "diorama/core/code_pages.h"
#include "diorama/core/fail.h"
#include "diorama/core/property_list.h"
#include "diorama/core/text.h"
#include "diorama/formats/game_materials.h"
#include "diorama/formats/image_decoding.h"
#include "diorama/formats/image_files.h"

namespace dio::importer {
namespace {

template <class T>
T& item_at(std::vector<T>& items, std::uint32_t index) {
    if (index >= items.size()) fail("the importer's answer is damaged");
    return items[index];
}

SharedImage decode_embedded(Embedded embedded, const Source& source) {
    if (embedded.width > 0) {
        Image image(allowed_size(embedded.width, std::ssize(embedded.bytes) / 4 / embedded.width));
        std::memcpy(image.pixels().data(), embedded.bytes.data(), image.pixels().size_bytes());
        return share(std::move(image));
    }
    const Result<SharedImage> image = decode_image(std::move(embedded.bytes));
    if (!image) warn("{}: an image inside it is left out: {}", source.name, image.error().message);
    return image.value_or(nullptr);
}

/// Puts a gray map into one channel of the texture that metal and roughness share.
void add_gray_map(const Texture& map, std::uint8_t Rgba8::* channel, float& factor, Texture& shared) {
    if (!map.usable()) return;
    const auto pixels = map.image->decoded();
    const Image& gray = pixels->image;
    Image image = shared.usable() ? shared.image->decoded()->image : Image(gray.size(), {255, 255, 255});
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x)
            image.at(x, y).*channel =
                gray.at(x * gray.width() / image.width(), y * gray.height() / image.height()).*channel;
    }
    shared = map;
    shared.image = share(std::move(image));
    factor = 1;
}

Material to_material(const Surface& surface, std::vector<SharedImage>& embedded, Neighbors& neighbors) {
    std::map<Slot, Texture> maps;
    for (const Map& map : surface.maps) {
        const SharedImage image =
            map.embedded == no_index ? neighbors.image(map.file) : item_at(embedded, map.embedded);
        maps[map.slot] = {.image = image,
                          .wrap_u = map.wrap_u,
                          .wrap_v = map.wrap_v,
                          .uv_set = map.second_uvs ? 1 : 0,
                          .offset = map.offset,
                          .scale = map.scale};
    }
    Material material;
    material.name = utf8_or_western(surface.name);
    material.color = surface.color;
    material.texture = maps[Slot::color];
    // Under a texture, exporters leave the color at whatever their viewport showed, black included.
    if (material.texture.usable()) material.color = {1, 1, 1, surface.color.a};
    material.metallic = surface.metallic;
    material.roughness = surface.roughness;
    material.double_sided = surface.double_sided;
    material.unlit = surface.unlit;
    material.occlusion_texture = maps[Slot::occlusion];
    material.normal_texture = maps[Slot::normal];
    if (!material.normal_texture.image) material.normal_texture = maps[Slot::bump];
    if (material.normal_texture.usable() && !is_normal_map(material.normal_texture)) material.normal_texture = {};
    material.emissive_texture = maps[Slot::emissive];
    material.emissive = surface.emissive;
    if (material.emissive_texture.image)
        material.emissive = material.emissive_texture.usable() ? colors::white : colors::black;
    // Exporters name the color map as the opacity map too, whether or not it has alpha.
    if (maps[Slot::opacity].image == material.texture.image) {
        use_texture_alpha(material);
    } else {
        use_opacity_texture(material, maps[Slot::opacity]);
    }
    if (surface.alpha != AlphaMode::automatic) material.alpha = surface.alpha;
    add_gray_map(maps[Slot::roughness], &Rgba8::g, material.roughness, material.metallic_roughness_texture);
    add_gray_map(maps[Slot::metallic], &Rgba8::b, material.metallic, material.metallic_roughness_texture);
    check_material(material);
    return material;
}

/// Gives each corner the vertex that its key picks, and drops all other vertices. Returns a corner of each vertex.
template <class Key>
std::vector<std::uint32_t> reindex(Mesh& mesh, std::vector<Key> keys) {
    keys.resize((keys.size() + 2) / 3 * 3, keys.back());  // The library insists on whole triangles.
    std::vector<std::uint32_t> indices(keys.size());
    std::vector<std::uint32_t> corners(
        meshopt_generateVertexRemap(indices.data(), nullptr, keys.size(), keys.data(), keys.size(), sizeof(Key)));
    indices.resize(mesh.indices.size());
    std::vector<std::uint32_t> vertices(corners.size());
    for (std::uint32_t corner = 0; corner < indices.size(); ++corner) {
        corners[indices[corner]] = corner;
        vertices[indices[corner]] = mesh.indices[corner];
    }
    select_vertices(mesh, vertices);
    mesh.indices = std::move(indices);
    return corners;
}

/// Smooth across the seams of UVs and colors too.
void add_normals(Mesh& mesh) {
    std::vector<Vec3> places;
    places.reserve(mesh.indices.size());
    for (const std::uint32_t vertex : mesh.indices) places.push_back(mesh.positions[vertex]);
    Mesh shape{.positions = mesh.positions, .indices = mesh.indices};
    reindex(shape, places);
    compute_normals(shape);
    std::vector<std::array<std::uint32_t, 2>> pairs(places.size());
    for (std::size_t corner = 0; corner < pairs.size(); ++corner)
        pairs[corner] = {mesh.indices[corner], shape.indices[corner]};
    mesh.normals.clear();
    for (MorphTarget& target : mesh.targets) target.normals.clear();
    for (const std::uint32_t corner : reindex(mesh, pairs)) mesh.normals.push_back(shape.normals[pairs[corner][1]]);
}

/// Its points, lines and triangles.
std::vector<SharedMesh> to_meshes(Part& part) {
    const std::vector<std::uint32_t> corners = std::exchange(part.mesh.indices, {});
    part.mesh.topology = Topology::points;
    or_throw(validate(part.mesh));
    if (!corners.empty() && std::ranges::max(corners) >= part.mesh.positions.size())
        fail("a face uses vertex {}, but only {} are defined", std::ranges::max(corners), part.mesh.positions.size());

    std::array<std::vector<std::uint32_t>, 3> lists;
    std::span<const std::uint32_t> rest = corners;
    for (const std::uint32_t size : part.sizes) {
        if (size == 0 || size > rest.size()) fail("the importer's answer is damaged");
        if (size > 3) triangulate(part.mesh.positions, rest.first(size), lists[2]);
        if (size <= 3) lists.at(size - 1).insert(lists.at(size - 1).end(), rest.begin(), rest.begin() + size);
        rest = rest.subspan(size);
    }
    const bool mixed = std::ranges::count_if(lists, [](const auto& list) { return !list.empty(); }) > 1;
    std::vector<SharedMesh> meshes;
    for (std::size_t kind = 0; kind < lists.size(); ++kind) {
        if (lists.at(kind).empty()) continue;
        Mesh mesh = mixed ? Mesh(part.mesh) : std::exchange(part.mesh, {});
        mesh.topology = std::array{Topology::points, Topology::lines, Topology::triangles}.at(kind);
        mesh.indices = std::move(lists.at(kind));
        if (mixed) reindex(mesh, mesh.indices);
        if (std::ranges::any_of(mesh.normals, is_direction)) {
            repair_normals(mesh);
        } else if (mesh.topology == Topology::triangles) {
            add_normals(mesh);
        } else {
            mesh.normals.clear();
        }
        meshes.emplace_back(std::move(mesh));
    }
    return meshes;
}

void check_lens(const ModelCamera& camera) {
    const bool sound = camera.fov > 0 && camera.fov < 180 && camera.height > 0 && camera.near_plane > 0 &&
                       camera.far_plane >= 0 && std::isfinite(camera.height + camera.near_plane + camera.far_plane);
    if (!sound) fail("a camera's lens is out of range");
}

/// Parts that are bound alike share a skin.
class SkinTable {
public:
    explicit SkinTable(ModelData& model) : model_(model) {}

    std::uint32_t find(Skin skin, std::uint32_t node) {
        if (skin.joints.empty()) return no_index;
        std::ranges::replace(skin.joints, no_index, node);
        std::string key;
        encode(skin, key);
        const auto [entry, is_new] = known_.try_emplace(std::move(key), model_.skins.size());
        if (is_new) model_.skins.push_back(std::move(skin));
        return entry->second;
    }

private:
    ModelData& model_;
    std::map<std::string, std::uint32_t> known_;
};

void add_parts(Answer& answer, ModelData& model) {
    std::vector<std::vector<SharedMesh>> meshes;
    for (Part& part : answer.parts) {
        if (part.mesh.influences.empty()) part.skin = {};
        meshes.push_back(at_place([&] { return "mesh " + in_quotes(utf8_or_western(part.name)); },  //
                                  [&] { return to_meshes(part); }));
    }
    SkinTable skins(model);
    for (std::uint32_t at = 0; at < answer.nodes.size(); ++at) {
        const Node& node = answer.nodes[at];
        for (const std::uint32_t index : node.parts) {
            const Part& part = item_at(answer.parts, index);
            if (part.weights.size() > model.nodes[at].weights.size()) model.nodes[at].weights = part.weights;
            const bool alone = node.parts.size() == 1 && meshes[index].size() == 1 && node.light == no_index &&
                               node.camera == no_index;
            for (const SharedMesh& mesh : meshes[index]) {
                const std::string& name = item_at(model.materials, part.material).name;
                const std::uint32_t own = alone ? at : model.add({.name = name, .parent = at, .weights_from = at});
                model.nodes[own].mesh = mesh;
                model.nodes[own].material = part.material;
                model.nodes[own].skin = skins.find(part.skin, at);
            }
        }
    }
}

}  // namespace

void build_model(Answer answer, const Source& source, Neighbors& neighbors, ModelData& model) {
    std::vector<SharedImage> embedded;
    embedded.reserve(answer.images.size());
    for (Embedded& image : answer.images) embedded.push_back(decode_embedded(std::move(image), source));
    for (const Surface& surface : answer.surfaces) model.add(to_material(surface, embedded, neighbors));
    for (const Light& light : answer.lights) check_properties(light);
    for (const ModelCamera& camera : answer.cameras) check_lens(camera);
    model.lights = std::move(answer.lights);
    model.cameras = std::move(answer.cameras);
    model.clips = std::move(answer.clips);
    for (Clip& clip : model.clips)
        clip.name = utf8_or_western(clip.name.empty() ? source.path.stem().string() : clip.name);
    for (Part& part : answer.parts) {
        for (MorphTarget& target : part.mesh.targets) target.name = utf8_or_western(target.name);
    }
    for (const Node& node : answer.nodes) {
        model.add({.name = utf8_or_western(node.name),
                   .parent = node.parent,
                   .transform = node.transform,
                   .light = node.light,
                   .camera = node.camera});
    }
    add_parts(answer, model);
    or_throw(validate(model));
}

}  // namespace dio::importer
