#include "diorama/formats/model_data.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/posing.h"

namespace dio {
namespace {

void check_model_node(const ModelData& model, const ModelNode& node, std::size_t index) {
    const auto within = [](std::uint32_t other, std::size_t count) { return other == no_index || other < count; };
    if (!within(node.parent, index) || !within(node.material, model.materials.size()) ||
        !within(node.light, model.lights.size()) || !within(node.camera, model.cameras.size()) ||
        !within(node.skin, model.skins.size()) || !within(node.weights_from, model.nodes.size())) {
        fail("its parent, material, light, camera, skin or weights are not defined before it");
    }
    const auto& [position, rotation, scale] = node.transform;
    if (!is_finite(position) || !is_finite(scale) || !std::isfinite(dot(rotation, rotation)) ||
        !std::ranges::all_of(node.weights, [](float weight) { return std::isfinite(weight); })) {
        fail("its transform or weights are not finite");
    }
    if (node.skin == no_index || !node.mesh) return;
    const std::size_t joints = model.skins[node.skin].joints.size();
    for (const Influences& influences : node.mesh->data().influences) {
        if (const std::size_t highest = std::ranges::max(influences.joints); highest >= joints)
            fail("a vertex uses joint {}, but its skin has only {}", highest, joints);
    }
}

void check_skin(const ModelData& model, const Skin& skin) {
    if (skin.joints.size() != skin.inverse_binds.size()) fail("it does not have a matrix for each joint");
    if (std::ranges::any_of(skin.joints, [&](std::uint32_t joint) { return joint >= model.nodes.size(); }))
        fail("a joint is no node of the model");
    for (const auto& [basis, origin] : skin.inverse_binds) {
        if (!is_finite(basis[0] + basis[1] + basis[2]) || !is_finite(origin)) fail("a joint's matrix is not finite");
    }
}

}  // namespace

std::uint32_t ModelData::add(ModelNode node) {
    if (nodes.size() == most_model_nodes) fail("a model may have {} parts at most", most_model_nodes);
    nodes.push_back(std::move(node));
    return static_cast<std::uint32_t>(nodes.size() - 1);
}

std::uint32_t ModelData::add(Material material) {
    materials.push_back(std::move(material));
    return static_cast<std::uint32_t>(materials.size() - 1);
}

void ModelData::add_surfaces(std::uint32_t node, std::span<const ModelSurface> surfaces) {
    if (node != no_index && surfaces.size() == 1 && surfaces[0].origin == DVec3(0)) {
        nodes[node].mesh = surfaces[0].mesh;
        nodes[node].material = surfaces[0].material;
        return;
    }
    for (const auto& [mesh, material, origin] : surfaces) {
        add({.name = material == no_index ? "" : materials[material].name,
             .parent = node,
             .transform = {.position = origin},
             .mesh = mesh,
             .material = material,
             .skin = node == no_index ? no_index : nodes[node].skin,
             .weights_from =
                 node == no_index || nodes[node].weights_from == no_index ? node : nodes[node].weights_from});
    }
}

std::uint32_t ModelData::add_skin(std::vector<std::uint32_t> joints, const Affine& space) {
    const std::vector<Affine> placed = placements();
    Skin& skin = skins.emplace_back(Skin{std::move(joints)});
    for (const std::uint32_t joint : skin.joints) skin.inverse_binds.push_back(relative_to(placed.at(joint), space));
    return static_cast<std::uint32_t>(skins.size() - 1);
}

bool ModelData::is_rigged() const {
    return !skins.empty() || !clips.empty() || std::ranges::any_of(nodes, [](const ModelNode& node) {
        return node.mesh && !node.mesh->data().targets.empty();
    });
}

std::vector<Affine> ModelData::placements() const {
    std::vector<Affine> result;
    place_nodes(*this, rest_pose(*this), result);
    return result;
}

const Material& ModelData::material_of(const ModelNode& node) const {
    static const Material standard;
    return node.material == no_index ? standard : materials[node.material];
}

Result<> validate(const ModelData& model) {
    return attempt([&] {
        for (std::size_t at = 0; at < model.skins.size(); ++at)
            at_place([&] { return fmt::format("skin {}", at); }, [&] { check_skin(model, model.skins[at]); });
        for (std::size_t at = 0; at < model.nodes.size(); ++at)
            at_place([&] { return fmt::format("part {}", at); }, [&] { check_model_node(model, model.nodes[at], at); });
        for (const Clip& clip : model.clips) {
            or_throw(validate(clip));
            if (std::ranges::any_of(clip.tracks, [&](const Track& track) { return track.node >= model.nodes.size(); }))
                fail("clip {}: a track moves no node of the model", in_quotes(clip.name));
        }
    });
}

}  // namespace dio
