#include <algorithm>
#include <set>

#include "diorama/core/fail.h"
#include "diorama/formats/data_uri.h"
#include "diorama/formats/gltf.h"
#include "diorama/formats/gltf_finishes.h"
#include "diorama/formats/gltf_material.h"
#include "diorama/formats/gltf_output.h"
#include "diorama/formats/image_files.h"
#include "diorama/formats/material_losses.h"

namespace dio {
namespace {

using gltf::append;
using gltf::Json;
using gltf::numbers;
using gltf::Use;

class GltfWriter {
public:
    explicit GltfWriter(const ModelData& model) : model_(model) {
        output_.json["asset"] = {{"version", "2.0"}, {"generator", "Diorama"}};
        output_.json["scene"] = 0;
        output_.json["scenes"][0] = Json::object();
        for (const ModelNode& node : model.nodes) add_node(node);
        for (std::size_t index = 0; index < model.nodes.size(); ++index) {
            if (model.nodes[index].light != no_index) add_light(index, model.lights[model.nodes[index].light]);
        }
        write_animation(output_, model);
        if (!extensions_.empty()) output_.json["extensionsUsed"] = extensions_;
        output_.binary.resize((output_.binary.size() + 3) / 4 * 4);
        if (!output_.binary.empty()) output_.json["buffers"][0]["byteLength"] = output_.binary.size();
    }

    std::string text() {
        if (!output_.binary.empty())
            output_.json["buffers"][0]["uri"] = encode_data_uri("application/octet-stream", output_.binary);
        return dump(1) + '\n';
    }

    [[nodiscard]] std::string binary() const {
        std::string text = dump(-1);
        text.resize((text.size() + 3) / 4 * 4, ' ');
        const std::size_t size = 20 + text.size() + (output_.binary.empty() ? 0 : 8 + output_.binary.size());
        if (size > std::numeric_limits<std::uint32_t>::max()) fail("a GLB file holds 4 GiB at most");
        std::string bytes = "glTF";
        bytes.reserve(size);
        append_value(bytes, std::array<std::uint32_t, 4>{2, static_cast<std::uint32_t>(size),
                                                         static_cast<std::uint32_t>(text.size()), gltf::json_chunk});
        bytes += text;
        if (!output_.binary.empty())
            append_value(bytes, std::array{static_cast<std::uint32_t>(output_.binary.size()), gltf::binary_chunk});
        bytes += output_.binary;
        return bytes;
    }

private:
    [[nodiscard]] std::string dump(int indent) const {
        return output_.json.dump(indent, ' ', false, Json::error_handler_t::replace);
    }

    Json& extension(Json& owner, const std::string& name) {
        extensions_.insert(name);
        return owner["extensions"][name];
    }

    Json make_primitive(const MeshAsset& asset) {
        const Mesh& mesh = asset.data();
        Json primitive;
        Json& attributes = primitive["attributes"];
        const auto add = [&]<glm::length_t N>(const std::string& name, const std::vector<Vector<N, float>>& values) {
            if (!values.empty())
                attributes[name] =
                    output_.add_accessor(values, gltf::Component::float32, fmt::format("VEC{}", N), Use::vertices);
        };
        attributes["POSITION"] = output_.add_positions(mesh.positions);
        std::vector<Vec3> normals = mesh.normals;
        for (Vec3& normal : normals) normal = normalize_or(normal, {0, 1, 0});
        add("NORMAL", normals);
        add("TANGENT", mesh.tangents);
        add("TEXCOORD_0", mesh.uvs.empty() ? mesh.second_uvs : mesh.uvs);
        add("TEXCOORD_1", mesh.second_uvs);
        std::vector<Vec4> colors(mesh.colors.size());
        std::ranges::transform(mesh.colors, colors.begin(), to_linear);
        add("COLOR_0", colors);
        for (const VertexAttribute& attribute : mesh.attributes) add('_' + attribute.name, attribute.values);

        write_deformation(output_, mesh, primitive);
        if (mesh.topology != Topology::triangles) primitive["mode"] = mesh.topology == Topology::lines ? 1 : 0;
        if (mesh.indices.empty()) return primitive;
        primitive["indices"] =
            mesh.positions.size() < 65535
                ? output_.add_accessor(std::vector<std::uint16_t>(mesh.indices.begin(), mesh.indices.end()),
                                       gltf::Component::uint16, "SCALAR", Use::indices)
                : output_.add_accessor(mesh.indices, gltf::Component::uint32, "SCALAR", Use::indices);
        return primitive;
    }

    /// Appends to a list, unless it has an equal entry.
    std::size_t add_once(const char* list, const Json& item) {
        const auto [entry, added] = shared_.try_emplace(list + item.dump());
        if (added) entry->second = append(output_.json[list], item);
        return entry->second;
    }

    Json make_texture(const Texture& texture) {
        const auto [image, added] = images_.try_emplace(texture.image.get());
        if (added) {
            const EncodedImage encoded = encode_image(*texture.image);
            const std::size_t view = output_.add_view(encoded.bytes);
            image->second = append(output_.json["images"], {{"bufferView", view}, {"mimeType", encoded.media_type}});
        }
        const auto wrap = [](Wrap mode) {
            return gltf::wrap_codes.at(static_cast<std::size_t>(mode == Wrap::border ? Wrap::clamp : mode));
        };
        constexpr std::size_t trilinear_code = 9987;
        const std::size_t sampler = add_once(
            "samplers", {{"wrapS", wrap(texture.wrap_u)},
                         {"wrapT", wrap(texture.wrap_v)},
                         {"magFilter", texture.filter == Filter::nearest ? gltf::nearest_code : gltf::linear_code},
                         {"minFilter", texture.filter == Filter::linear ? gltf::linear_code : trilinear_code}});
        Json use{{"index", add_once("textures", {{"source", image->second}, {"sampler", sampler}})}};
        if (texture.uv_set != 0) use["texCoord"] = texture.uv_set;
        if (texture.uv_matrix() != Mat3(1)) {
            extension(use, "KHR_texture_transform") = {{"offset", numbers(texture.offset)},
                                                       {"scale", numbers(texture.scale)},
                                                       {"rotation", radians(texture.rotation)}};
        }
        return use;
    }

    /// See gltf::visit_finishes().
    struct FinishWriter {
        template <class Finish>
        bool enter(const std::string& name, const std::optional<Finish>& finish) {
            if (finish) current = &(writer.extension(entry, name) = Json::object());
            return finish.has_value();
        }
        void number(const char* key, float value, const gltf::NumberRule& rule) const {
            if (value != rule.usual) (*current)[key] = value / rule.unit;
        }
        void color(const char* key, const Color& value, float /*usual*/) const { vector(key, to_linear(value)); }
        void vector(const char* key, const Vec3& value) const { (*current)[key] = numbers(value); }
        void texture(const char* key, const Texture& value, const float* scale = nullptr) const {
            if (value.usable()) (*current)[key] = writer.make_texture(value);
            if (value.usable() && scale != nullptr) (*current)[key]["scale"] = *scale;
        }

        GltfWriter& writer;
        Json& entry;
        Json* current = nullptr;
    };

    Json make_material(const Material& material) {
        Json entry;
        Json& base = entry["pbrMetallicRoughness"];
        base = {{"baseColorFactor", numbers(to_linear(material.color))},
                {"metallicFactor", material.metallic},
                {"roughnessFactor", material.roughness}};
        const auto add = [&](Json& owner, const char* key, const Texture& texture) {
            if (texture.usable()) owner[key] = make_texture(texture);
            return texture.usable();
        };
        add(base, "baseColorTexture", material.texture);
        add(base, "metallicRoughnessTexture", material.metallic_roughness_texture);
        add(entry, "emissiveTexture", material.emissive_texture);
        if (add(entry, "normalTexture", material.normal_texture))
            entry["normalTexture"]["scale"] = material.normal_scale;
        if (add(entry, "occlusionTexture", material.occlusion_texture))
            entry["occlusionTexture"]["strength"] = material.occlusion_strength;
        if (material.emissive != colors::black) entry["emissiveFactor"] = numbers(Vec3(to_linear(material.emissive)));
        if (material.emissive_strength != 1)
            extension(entry, "KHR_materials_emissive_strength")["emissiveStrength"] = material.emissive_strength;
        if (material.blends()) entry["alphaMode"] = "BLEND";
        if (material.alpha == AlphaMode::mask)
            entry.update({{"alphaMode", "MASK"}, {"alphaCutoff", material.alpha_cutoff}});
        if (material.double_sided) entry["doubleSided"] = true;
        if (material.unlit) extension(entry, "KHR_materials_unlit") = Json::object();
        if (material.ior != 1.5F) extension(entry, gltf::ior_extension)["ior"] = material.ior;
        FinishWriter finishes{*this, entry};
        gltf::visit_finishes(material, finishes);
        if (!material.name.empty()) entry["name"] = material.name;
        return entry;
    }

    std::size_t add_mesh(const ModelNode& node) {
        const auto [mesh, added] = meshes_.try_emplace({node.mesh.get(), node.material});
        if (!added) return mesh->second;
        Json& primitive = primitives_[node.mesh.get()];
        if (primitive.is_null()) primitive = make_primitive(*node.mesh);
        const auto [material, unseen] = materials_.try_emplace(node.material);
        if (unseen) {
            Json entry = make_material(model_.material_of(node));
            material->second = append(output_.json["materials"], std::move(entry));
        }
        primitive["material"] = material->second;
        Json entry{{"primitives", Json::array({primitive})}};
        for (const MorphTarget& target : node.mesh->data().targets)
            entry["extras"]["targetNames"].push_back(target.name);
        return mesh->second = append(output_.json["meshes"], std::move(entry));
    }

    static Json make_camera(const ModelCamera& camera) {
        const char* type = camera.orthographic ? "orthographic" : "perspective";
        Json lens{{"znear", camera.near_plane}};
        if (camera.orthographic) {
            lens.update({{"xmag", camera.height / 2}, {"ymag", camera.height / 2}, {"zfar", 1e7}});
        } else {
            lens["yfov"] = radians(camera.fov);
        }
        if (camera.far_plane > camera.near_plane) lens["zfar"] = camera.far_plane;
        return {{"type", type}, {type, lens}};
    }

    static Json rotation_numbers(const Quat& rotation) {
        return numbers(Vec4(rotation.x, rotation.y, rotation.z, rotation.w));
    }

    void add_node(const ModelNode& node) {
        Json entry = Json::object();
        const auto& [position, rotation, scale] = node.transform;
        if (!node.name.empty()) entry["name"] = node.name;
        if (position != DVec3(0)) entry["translation"] = numbers(position);
        if (rotation != no_rotation) entry["rotation"] = rotation_numbers(rotation);
        if (scale != Vec3(1)) entry["scale"] = numbers(scale);
        if (node.mesh && !node.mesh->box().empty()) entry["mesh"] = add_mesh(node);
        if (node.camera != no_index)
            entry["camera"] = append(output_.json["cameras"], make_camera(model_.cameras[node.camera]));
        const std::size_t index = append(output_.json["nodes"], std::move(entry));
        (node.parent == no_index ? output_.json["scenes"][0]["nodes"] : output_.json["nodes"][node.parent]["children"])
            .push_back(index);
    }

    /// In glTF, lamps fade with the square of the distance. Any other is matched where the meshes are.
    double falloff_factor(std::size_t node, const Light& light) {
        if (light.kind == LightKind::parallel) return 1;
        const DVec3 terms = light.attenuation == Vec3(0) ? Vec3(1, 0, 0) : light.attenuation;
        if (terms.x == 0 && terms.y == 0) return 1 / terms.z;
        if (placements_.empty()) {
            warn(
                "glTF lamps fade with the square of the distance, so others look the same only in the middle of the "
                "model");
            placements_ = model_.placements();
            for (std::size_t at = 0; at < placements_.size(); ++at) {
                if (const SharedMesh& mesh = model_.nodes[at].mesh)
                    bounds_.add(transformed(mesh->box(), placements_[at]));
            }
        }
        const double gap = bounds_.empty() ? 1
                                           : std::max(distance(placements_[node].origin, bounds_.center()),
                                                      length(bounds_.size()) / 4);
        return gap > 0 ? gap * gap / dot(terms, DVec3(1, gap, gap * gap)) : 1;
    }

    void add_light(std::size_t node, const Light& light) {
        constexpr std::array types{"point", "spot", "directional"};
        Json entry{{"type", types.at(static_cast<std::size_t>(light.kind))},
                   {"color", numbers(Vec3(to_linear(light.color)))},
                   {"intensity", light.intensity * pi * falloff_factor(node, light)}};
        if (light.range > 0 && light.kind != LightKind::parallel) entry["range"] = light.range;
        if (light.kind == LightKind::spot) {
            entry["spot"] = {{"outerConeAngle", radians(light.cone)},
                             {"innerConeAngle", radians(light.cone) * std::min(1 - light.softness, 0.9999F)}};
        }
        // In glTF every light shines along -Z.
        if (light.kind != LightKind::omni && light.direction != Light().direction) {
            const std::size_t child = append(
                output_.json["nodes"], {{"rotation", rotation_numbers(rotation_toward(-light.direction, {0, 1, 0}))}});
            output_.json["nodes"][std::exchange(node, child)]["children"].push_back(child);
        }
        const std::size_t index = append(extension(output_.json, "KHR_lights_punctual")["lights"], std::move(entry));
        extension(output_.json["nodes"][node], "KHR_lights_punctual")["light"] = index;
    }

    const ModelData& model_;
    std::vector<Affine> placements_;  ///< These two are found when a light needs them.
    Aabb bounds_;
    gltf::Output output_;
    std::set<std::string> extensions_;
    std::map<std::string, std::size_t> shared_;
    std::map<const ImageAsset*, std::size_t> images_;
    std::map<std::uint32_t, std::size_t> materials_;
    std::map<const MeshAsset*, Json> primitives_;
    std::map<std::pair<const MeshAsset*, std::uint32_t>, std::size_t> meshes_;
};

}  // namespace

std::vector<OutputFile> write_gltf(const ModelData& model, const std::filesystem::path& path) {
    warn_of_losses(model, kept_by_gltf, path);
    return only(path, GltfWriter(model).text());
}

std::vector<OutputFile> write_glb(const ModelData& model, const std::filesystem::path& path) {
    warn_of_losses(model, kept_by_gltf, path);
    return only(path, GltfWriter(model).binary());
}

}  // namespace dio
