#include <fmt/format.h>

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/gltf.h"
#include "diorama/formats/gltf_accessor.h"
#include "diorama/formats/gltf_animation.h"
#include "diorama/formats/gltf_finishes.h"
#include "diorama/formats/gltf_material.h"
#include "diorama/formats/gltf_primitive.h"

namespace dio {
namespace {

using gltf::Document;

constexpr std::array<std::string_view, 9> known_extensions{
    "KHR_draco_mesh_compression", "EXT_meshopt_compression",         "KHR_mesh_quantization",
    "EXT_mesh_gpu_instancing",    "KHR_texture_transform",           "KHR_materials_unlit",
    "KHR_lights_punctual",        "KHR_materials_emissive_strength", "KHR_materials_pbrSpecularGlossiness"};

Quat to_rotation(const Vec4& xyzw) {
    const Vec4 unit = normalize_or(xyzw, {0, 0, 0, 1});
    return {unit.w, unit.x, unit.y, unit.z};
}

Transform read_transform(const JsonField& node) {
    if (const JsonField numbers = node["matrix"]) {
        DMat4 matrix;
        for (int at = 0; at < 16; ++at) matrix[at / 4][at % 4] = numbers.at(static_cast<std::size_t>(at)).number();
        return decompose(to_affine(matrix));
    }
    return {node["translation"].vector(DVec3(0)), to_rotation(node["rotation"].vector(Vec4(0))),
            node["scale"].vector(Vec3(1))};
}

Light read_light(const JsonField& entry) {
    const std::string_view type = entry["type"].text();
    const float outer = std::clamp(entry["spot"]["outerConeAngle"].number(pi / 4), 1e-4F, pi / 2);
    Light light{
        .kind = type == "directional" ? LightKind::parallel : (type == "spot" ? LightKind::spot : LightKind::omni),
        .color = from_linear({glm::clamp(entry["color"].vector(Vec3(1)), 0.0F, 1.0F), 1}),
        .intensity = std::max(entry["intensity"].number(1), 0.0F) / pi,
        .range = std::max(entry["range"].number(0), 0.0F),
        .attenuation = {0, 0, 1}};
    if (light.kind == LightKind::spot) {
        light.cone = std::min(degrees(outer), 90.0F);
        light.softness = 1 - std::clamp(entry["spot"]["innerConeAngle"].number(0) / outer, 0.0F, 1.0F);
    }
    return light;
}

ModelCamera read_camera(const JsonField& entry) {
    const bool orthographic = entry["type"].text() == "orthographic";
    const JsonField lens = entry[orthographic ? "orthographic" : "perspective"];
    return {.orthographic = orthographic,
            .fov = degrees(std::clamp(lens["yfov"].number(pi / 4), 1e-4F, 3.12F)),
            .height = 2 * std::clamp(std::abs(lens["ymag"].number(1)), 1e-6F, 1e30F),
            .near_plane = std::max(lens["znear"].number(0.01F), 1e-6F),
            .far_plane = std::max(lens["zfar"].number(0), 0.0F)};
}

class GltfReader {
public:
    explicit GltfReader(const Source& source) : document_(source, model_), root_(document_.root()) {}

    ModelData read() {
        check_support();
        model_.materials = gltf::read_materials(document_);
        for (const JsonField& variant : root_["extensions"][gltf::variants_extension]["variants"].items())
            model_.variants.emplace_back(variant["name"].text());
        for (const JsonField& light : lights().items()) model_.lights.push_back(read_light(light));
        for (const JsonField& camera : root_["cameras"].items()) model_.cameras.push_back(read_camera(camera));
        places_.assign(root_["nodes"].size(), no_index);
        read_trees(top_nodes());
        const std::vector<std::uint32_t> shown = places_;
        read_trees(tops_of_stray_joints());
        model_.skins = gltf::read_skins(document_, places_);
        model_.clips = gltf::read_clips(document_, places_);
        for (std::size_t index = 0; index < shown.size(); ++index) {
            if (shown[index] != no_index) read_contents(root_["nodes"].at(index), shown[index]);
        }
        // A file of meshes alone is a library; showing them beats showing nothing.
        for (std::size_t index = 0; places_.empty() && index < root_["meshes"].size(); ++index) {
            const JsonField mesh = root_["meshes"].at(index);
            model_.add_surfaces(model_.add(ModelNode{.name = std::string(mesh["name"].text())}), read_surfaces(mesh));
        }
        return std::move(model_);
    }

private:
    [[nodiscard]] JsonField lights() const { return root_["extensions"]["KHR_lights_punctual"]["lights"]; }

    void check_support() const {
        const JsonField version = root_["asset"]["version"];
        if (!version) version.refuse("it is missing, so this is not a glTF file");
        if (!version.text().starts_with("2"))
            version.refuse(fmt::format("this is glTF {}, and only glTF 2 is read", in_quotes(version.text())));
        const auto known = [](const JsonField& name) {
            return std::ranges::count(known_extensions, name.text()) +
                       std::ranges::count(gltf::finish_extensions, name.text()) >
                   0;
        };
        const auto cosmetic = [](const JsonField& name) {
            return name.text().find("_materials_") != std::string_view::npos ||
                   name.text().find("_texture_") != std::string_view::npos;
        };
        for (const JsonField& name : root_["extensionsRequired"].items()) {
            if (!known(name) && !cosmetic(name))
                name.refuse(fmt::format("the file needs {}, which is not supported", in_quotes(name.text())));
        }
        std::vector<std::string> ignored;
        for (const JsonField& name : root_["extensionsUsed"].items()) {
            if (!known(name) && cosmetic(name)) ignored.push_back(on_one_line(name.text()));
        }
        if (!ignored.empty()) warn("{}: read without {}", document_.source().name, fmt::join(ignored, ", "));
    }

    /// The nodes of the default scene, or without scenes, those that are no one's child.
    [[nodiscard]] std::vector<std::size_t> top_nodes() const {
        std::vector<std::size_t> tops;
        if (root_["scenes"].size() > 0) {
            const JsonField scene = root_["scene"] ? document_.item("scenes", root_["scene"]) : root_["scenes"].at(0);
            for (const JsonField& index : scene["nodes"].items()) tops.push_back(node_index(index));
            return tops;
        }
        const std::vector<std::size_t> parents = find_parents();
        for (std::size_t index = 0; index < parents.size(); ++index) {
            if (parents[index] == no_index) tops.push_back(index);
        }
        return tops;
    }

    [[nodiscard]] std::vector<std::size_t> find_parents() const {
        std::vector<std::size_t> parents(places_.size(), no_index);
        for (std::size_t index = 0; index < parents.size(); ++index) {
            for (const JsonField& child : root_["nodes"].at(index)["children"].items())
                parents[node_index(child)] = index;
        }
        return parents;
    }

    /// A skin's joints move its mesh even where the scene leaves them out.
    [[nodiscard]] std::vector<std::size_t> tops_of_stray_joints() const {
        std::vector<std::size_t> tops;
        std::vector<std::size_t> parents;
        std::vector<bool> climbed(places_.size());
        for (const JsonField& skin : root_["skins"].items()) {
            for (const JsonField& joint : skin["joints"].items()) {
                if (places_[node_index(joint)] != no_index) continue;
                if (parents.empty()) parents = find_parents();
                for (std::size_t node = joint.count(); node != no_index && !climbed[node]; node = parents[node]) {
                    climbed[node] = true;
                    if (parents[node] == no_index) tops.push_back(node);
                }
            }
        }
        return tops;
    }

    [[nodiscard]] std::size_t node_index(const JsonField& index) const {
        static_cast<void>(document_.item("nodes", index));
        return index.count();
    }

    void read_trees(const std::vector<std::size_t>& tops) {
        const JsonField nodes = root_["nodes"];
        std::vector<std::pair<std::size_t, std::uint32_t>> pending;
        pending.reserve(tops.size());
        for (const std::size_t top : tops) pending.emplace_back(top, no_index);
        std::ranges::reverse(pending);
        while (!pending.empty()) {
            const auto [index, parent] = pending.back();
            pending.pop_back();
            const JsonField node = nodes.at(index);
            if (places_[index] != no_index) node.refuse("it has two parents, or is its own ancestor");
            const Transform transform = read_transform(node);
            if (!is_finite(transform.scale)) node.refuse("its scale is too large");
            places_[index] =
                model_.add({.name = std::string(node["name"].text()), .parent = parent, .transform = transform});
            const JsonField children = node["children"];
            for (std::size_t at = children.size(); at-- > 0;)
                pending.emplace_back(node_index(children.at(at)), places_[index]);
        }
    }

    /// A node holds one thing; any more go into children.
    ModelNode& room_in(std::uint32_t node) {
        const ModelNode& owner = model_.nodes[node];
        const bool taken = owner.mesh || owner.light != no_index || owner.camera != no_index;
        return model_.nodes[taken ? model_.add(ModelNode{.parent = node}) : node];
    }

    void read_contents(const JsonField& node, std::uint32_t place) {
        if (node["mesh"]) read_mesh(node, place);
        if (const JsonField light = node["extensions"]["KHR_lights_punctual"]["light"]) {
            static_cast<void>(Document::item(lights(), light));
            room_in(place).light = static_cast<std::uint32_t>(light.count());
        }
        if (const JsonField camera = node["camera"]) {
            static_cast<void>(document_.item("cameras", camera));
            room_in(place).camera = static_cast<std::uint32_t>(camera.count());
        }
    }

    void read_mesh(const JsonField& node, std::uint32_t place) {
        const JsonField mesh = document_.item("meshes", node["mesh"]);
        if (model_.nodes[place].name.empty()) model_.nodes[place].name = mesh["name"].text();
        for (const JsonField& weight : (node["weights"] ? node : mesh)["weights"].items())
            model_.nodes[place].weights.push_back(weight.number(0));
        if (const JsonField skin = node["skin"]) {
            static_cast<void>(document_.item("skins", skin));
            model_.nodes[place].skin = static_cast<std::uint32_t>(skin.count());
        }
        const auto [entry, added] = surfaces_.try_emplace(node["mesh"].count());
        if (added) entry->second = read_surfaces(mesh);
        if (const JsonField instances = node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]) {
            add_instances(instances, place, entry->second);
        } else {
            model_.add_surfaces(place, entry->second);
        }
    }

    /// In the variant that is wanted.
    [[nodiscard]] JsonField material_of(const JsonField& primitive) const {
        const std::string& wanted = document_.source().variant;
        for (const JsonField& mapping : primitive["extensions"][gltf::variants_extension]["mappings"].items()) {
            for (const JsonField& variant : mapping["variants"].items()) {
                const std::size_t index = variant.count();
                if (!wanted.empty() && index < model_.variants.size() &&
                    same_ignoring_case(model_.variants[index], wanted))
                    return mapping["material"];
            }
        }
        return primitive["material"];
    }

    std::vector<ModelSurface> read_surfaces(const JsonField& mesh) {
        std::vector<ModelSurface> surfaces;
        for (const JsonField& primitive : mesh["primitives"].items()) {
            const JsonField chosen = material_of(primitive);
            if (chosen) static_cast<void>(document_.item("materials", chosen));
            const auto material = static_cast<std::uint32_t>(chosen.count(model_.materials.size() - 1));
            if (SharedMesh shape = shared_primitive(primitive, mesh)) surfaces.push_back({std::move(shape), material});
        }
        return surfaces;
    }

    /// Meshes that differ only in their materials share their vertices.
    SharedMesh shared_primitive(const JsonField& primitive, const JsonField& owner) {
        const JsonField names = owner.find("extras").find("targetNames");
        if (primitive["targets"] || primitive["attributes"]["JOINTS_0"])
            return gltf::read_primitive(document_, primitive, names);
        std::vector<std::size_t> key{
            primitive["indices"].count(no_index), primitive["mode"].count(4),
            primitive["extensions"]["KHR_draco_mesh_compression"]["bufferView"].count(no_index)};
        const JsonField attributes = primitive["attributes"];
        for (const char* name : {"POSITION", "NORMAL", "TANGENT", "TEXCOORD_0", "TEXCOORD_1", "COLOR_0"}) {
            key.push_back(attributes[name].count(no_index));
        }
        SharedMesh& mesh = primitives_[key];
        if (!mesh) mesh = gltf::read_primitive(document_, primitive, names);
        return mesh;
    }

    void add_instances(const JsonField& attributes, std::uint32_t parent, std::span<const ModelSurface> surfaces) {
        std::optional<std::size_t> count;
        const auto read = [&](const char* name) -> std::optional<gltf::Accessor> {
            if (!attributes[name]) return std::nullopt;
            const gltf::Accessor accessor = read_accessor(document_, attributes[name]);
            if (count.value_or(accessor.count) != accessor.count) attributes.refuse("they differ in length");
            count = accessor.count;
            return accessor;
        };
        const auto positions = read("TRANSLATION");
        const auto rotations = read("ROTATION");
        const auto scales = read("SCALE");
        if (count.value_or(0) * (surfaces.size() + 1) > most_model_nodes)
            attributes.refuse("there are too many instances");
        for (std::size_t at = 0; at < count.value_or(1); ++at) {
            const Transform transform{positions ? positions->vector<3>(at) : Vec3(0),
                                      rotations ? to_rotation(rotations->vector<4>(at)) : no_rotation,
                                      scales ? scales->vector<3>(at) : Vec3(1)};
            if (!is_finite(transform.position) || !is_finite(transform.scale))
                attributes.refuse(fmt::format("instance {} is not finite", at));
            model_.add_surfaces(model_.add({.parent = parent, .transform = transform, .weights_from = parent}),
                                surfaces);
        }
    }

    ModelData model_;
    Document document_;
    JsonField root_;
    std::vector<std::uint32_t> places_;  ///< In the model, of each of the file's nodes.
    std::map<std::size_t, std::vector<ModelSurface>> surfaces_;
    std::map<std::vector<std::size_t>, SharedMesh> primitives_;
};

}  // namespace

ModelData read_gltf(const Source& source) {
    GltfReader reader(source);
    return at_place([&] { return source.name; }, [&] { return reader.read(); });
}

}  // namespace dio
