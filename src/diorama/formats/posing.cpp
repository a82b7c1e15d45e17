#include "diorama/formats/posing.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "diorama/asset/deformation.h"

namespace dio {
namespace {

bool has_targets(const ModelNode& node) { return node.mesh && !node.mesh->data().targets.empty(); }

}  // namespace

LocalPose rest_pose(const ModelData& model) {
    LocalPose pose;
    for (const ModelNode& node : model.nodes) pose.transforms.push_back(node.transform);
    if (std::ranges::none_of(model.nodes, has_targets)) return pose;
    for (const ModelNode& node : model.nodes) {
        std::vector<TargetWeight>& weights = pose.weights.emplace_back();
        for (std::uint32_t target = 0; target < node.weights.size(); ++target) {
            if (node.weights[target] != 0) weights.push_back({target, node.weights[target]});
        }
    }
    return pose;
}

void place_nodes(const ModelData& model, const LocalPose& pose, std::vector<Affine>& placements) {
    placements.resize(model.nodes.size());
    for (std::size_t node = 0; node < placements.size(); ++node) {
        const std::uint32_t parent = model.nodes[node].parent;
        const Affine local = to_affine(pose.transforms[node]);
        placements[node] = parent == no_index ? local : placements[parent] * local;
    }
}

std::uint32_t weights_node(const ModelData& model, std::uint32_t node) {
    if (!has_targets(model.nodes[node])) return no_index;
    return model.nodes[node].weights_from == no_index ? node : model.nodes[node].weights_from;
}

const Skin* skin_of(const ModelData& model, const ModelNode& node) {
    return node.skin == no_index || !node.mesh || node.mesh->data().influences.empty() ? nullptr
                                                                                       : &model.skins[node.skin];
}

bool is_mirrored_by(const Skin& skin, const Mesh& mesh, std::span<const Affine> placements) {
    const std::size_t joint = mesh.influences.front().joints[0];
    return determinant(placements[skin.joints[joint]].basis * skin.inverse_binds[joint].basis) < 0;
}

PosedMesh posed_mesh(const ModelData& model, std::uint32_t node, const LocalPose& pose,
                     std::span<const Affine> placements) {
    const SharedMesh& mesh = model.nodes[node].mesh;
    const Skin* skin = skin_of(model, model.nodes[node]);
    const std::uint32_t shaper = weights_node(model, node);
    if (skin == nullptr && shaper == no_index) return {mesh, placements[node]};
    const auto weights = shaper == no_index ? std::span<const TargetWeight>() : pose.weights[shaper];
    if (skin == nullptr) return {deformed(mesh->data(), weights, {}, false), placements[node]};

    std::vector<Affine> joints(skin->joints.size());
    for (std::size_t at = 0; at < joints.size(); ++at)
        joints[at] = placements[skin->joints[at]] * skin->inverse_binds[at];
    // Far from zero, floats would lose the mesh's detail.
    const DVec3 center = joints[mesh->data().influences.front().joints[0]].apply(mesh->sphere().center);
    const DVec3 origin = length(center) > 1000 && is_finite(center) ? glm::round(center) : DVec3(0);
    for (Affine& joint : joints) joint.origin -= origin;
    return {deformed(mesh->data(), weights, joints, is_mirrored_by(*skin, mesh->data(), placements)),
            {.origin = origin}};
}

ModelData posed(const ModelData& model, const Clip* clip, double seconds) {
    LocalPose pose = rest_pose(model);
    if (clip != nullptr) apply_clip(*clip, {static_cast<float>(seconds)}, 1, {}, pose);
    std::vector<Affine> placements;
    place_nodes(model, pose, placements);

    ModelData still;
    still.materials = model.materials;
    still.lights = model.lights;
    still.cameras = model.cameras;
    still.variants = model.variants;
    still.files = model.files;
    still.missing_files = model.missing_files;
    for (std::size_t at = 0; at < model.nodes.size(); ++at) {
        const ModelNode& node = model.nodes[at];
        still.add({node.name, node.parent, pose.transforms[at], {}, node.material, node.light, node.camera});
    }
    for (std::uint32_t at = 0; at < model.nodes.size(); ++at) {
        if (!model.nodes[at].mesh) continue;
        auto [mesh, placement] = posed_mesh(model, at, pose, placements);
        ModelNode& node = still.nodes[at];
        if (skin_of(model, model.nodes[at]) == nullptr || (placement == placements[at])) {
            node.mesh = std::move(mesh);
        } else {
            still.add({std::exchange(node.name, ""), no_index, {placement.origin}, std::move(mesh), node.material});
        }
    }
    return still;
}

SharedModel at_rest(const SharedModel& model) {
    if (model->skins.empty() && std::ranges::none_of(model->nodes, has_targets)) return model;
    static std::mutex mutex;
    static std::map<const ModelData*, std::weak_ptr<const ModelData>> made;
    const std::scoped_lock lock(mutex);
    if (SharedModel known = made[model.get()].lock()) return known;
    std::erase_if(made, [](const auto& entry) { return entry.second.expired(); });
    // Holding the original keeps its address from being reused, and its file in the cache.
    const auto both = std::make_shared<std::pair<SharedModel, ModelData>>(model, posed(*model));
    const SharedModel result(both, &both->second);
    made[model.get()] = result;
    return result;
}

}  // namespace dio
