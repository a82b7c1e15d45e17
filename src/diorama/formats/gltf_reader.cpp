#include <fmt/format.h>

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/gltf.h"
#include "diorama/formats/gltf_accessor.h"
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
        for (const JsonField& light : lights().items()) model_.lights.push_back(read_light(light));
        for (const JsonField& camera : root_["cameras"].items()) model_.cameras.push_back(read_camera(camera));
        read_tree();
        if (root_["skins"].size() > 0) placements_ = model_.placements();
        for (std::size_t index = 0; index < places_.size(); ++index) {
            if (places_[index] != no_index) read_contents(root_["nodes"].at(index), places_[index]);
        }
        // A file of meshes alone is a library; showing them beats showing nothing.
        for (std::size_t index = 0; places_.empty() && index < root_["meshes"].size(); ++index) {
            const JsonField mesh = root_["meshes"].at(index);
            model_.add_surfaces(model_.add(ModelNode{.name = std::string(mesh["name"].text())}),
                                read_surfaces(mesh, {}));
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
        const auto known = [](const JsonField& name) { return std::ranges::count(known_extensions, name.text()) > 0; };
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
        if (root_["animations"].size() > 0) ignored.emplace_back("its animations");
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
        std::vector<bool> is_child(places_.size());
        for (const JsonField& node : root_["nodes"].items()) {
            for (const JsonField& child : node["children"].items()) is_child[node_index(child)] = true;
        }
        for (std::size_t index = 0; index < is_child.size(); ++index) {
            if (!is_child[index]) tops.push_back(index);
        }
        return tops;
    }

    [[nodiscard]] std::size_t node_index(const JsonField& index) const {
        static_cast<void>(document_.item("nodes", index));
        return index.count();
    }

    void read_tree() {
        const JsonField nodes = root_["nodes"];
        places_.assign(nodes.size(), no_index);
        std::vector<std::pair<std::size_t, std::uint32_t>> pending;
        for (const std::size_t top : top_nodes()) pending.emplace_back(top, no_index);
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
        gltf::Pose pose;
        for (const JsonField& weight : (node["weights"] ? node : mesh)["weights"].items())
            pose.morph_weights.push_back(weight.number(0));
        const std::size_t skin = node["skin"].count(no_index);
        const auto [entry, added] = surfaces_.try_emplace({node["mesh"].count(), skin, pose.morph_weights});
        if (added && node["skin"]) pose.joints = read_joints(document_.item("skins", node["skin"]));
        if (added) entry->second = read_surfaces(mesh, pose);

        if (node["skin"]) {
            // Joints alone place a skinned mesh, whatever its node's transform.
            place = model_.add(ModelNode{.name = std::exchange(model_.nodes[place].name, "")});
        }
        if (const JsonField instances = node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]) {
            add_instances(instances, place, entry->second);
        } else {
            model_.add_surfaces(place, entry->second);
        }
    }

    std::vector<ModelSurface> read_surfaces(const JsonField& mesh, const gltf::Pose& pose) {
        std::vector<ModelSurface> surfaces;
        for (const JsonField& primitive : mesh["primitives"].items()) {
            if (primitive["material"]) static_cast<void>(document_.item("materials", primitive["material"]));
            const auto material = static_cast<std::uint32_t>(primitive["material"].count(model_.materials.size() - 1));
            if (SharedMesh shape = shared_primitive(primitive, pose)) surfaces.push_back({std::move(shape), material});
        }
        return surfaces;
    }

    /// Meshes that differ only in their materials share their vertices.
    SharedMesh shared_primitive(const JsonField& primitive, const gltf::Pose& pose) {
        if (!pose.joints.empty() || !pose.morph_weights.empty()) return read_primitive(document_, primitive, pose);
        std::vector<std::size_t> key{
            primitive["indices"].count(no_index), primitive["mode"].count(4),
            primitive["extensions"]["KHR_draco_mesh_compression"]["bufferView"].count(no_index)};
        const JsonField attributes = primitive["attributes"];
        for (const char* name : {"POSITION", "NORMAL", "TANGENT", "TEXCOORD_0", "TEXCOORD_1", "COLOR_0"}) {
            key.push_back(attributes[name].count(no_index));
        }
        SharedMesh& mesh = primitives_[key];
        if (!mesh) mesh = read_primitive(document_, primitive, pose);
        return mesh;
    }

    std::vector<DMat4> read_joints(const JsonField& skin) {
        std::vector<DMat4> joints;
        for (const JsonField& joint : skin["joints"].items()) {
            const std::uint32_t place = places_[node_index(joint)];
            joints.push_back(place == no_index ? DMat4(1) : to_matrix(placements_[place]));
        }
        const JsonField index = skin["inverseBindMatrices"];
        if (!index) return joints;
        const gltf::Accessor matrices = read_accessor(document_, index);
        if (matrices.count < joints.size() || matrices.width != 16)
            index.refuse("it does not have a matrix for each joint");
        for (std::size_t joint = 0; joint < joints.size(); ++joint) {
            DMat4 matrix;
            for (int at = 0; at < 16; ++at)
                matrix[at / 4][at % 4] = matrices.number(joint, static_cast<std::size_t>(at));
            joints[joint] *= matrix;
        }
        return joints;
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
            model_.add_surfaces(model_.add({.parent = parent, .transform = transform}), surfaces);
        }
    }

    ModelData model_;
    Document document_;
    JsonField root_;
    std::vector<std::uint32_t> places_;  ///< In the model, of each of the file's nodes.
    std::vector<Affine> placements_;
    std::map<std::tuple<std::size_t, std::size_t, std::vector<float>>, std::vector<ModelSurface>> surfaces_;
    std::map<std::vector<std::size_t>, SharedMesh> primitives_;
};

}  // namespace

ModelData read_gltf(const Source& source) {
    GltfReader reader(source);
    return at_place([&] { return source.name; }, [&] { return reader.read(); });
}

}  // namespace dio
