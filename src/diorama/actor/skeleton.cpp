#include "diorama/actor/skeleton.h"

namespace dio {

Skeleton::Skeleton(const ModelData& model) : model_(&model), placements_(model.placements()) {
    std::vector<bool> is_bone(model.nodes.size());
    for (std::size_t at = 0; at < model.nodes.size(); ++at) {
        const ModelNode& node = model.nodes[at];
        is_bone[at] = !node.name.empty() && !node.mesh && node.light == no_index && node.camera == no_index;
        if (node.parent != no_index && !is_bone[at]) is_bone[node.parent] = false;
    }
    for (const Skin& skin : model.skins) {
        for (const std::uint32_t joint : skin.joints) is_bone[joint] = true;
    }
    for (const Clip& clip : model.clips) {
        for (const Track& track : clip.tracks) {
            if (track.kind != TrackKind::weights && track.kind != TrackKind::frame) is_bone[track.node] = true;
        }
    }
    for (const bool bones : {true, false}) {
        bone_count_ = nodes_.size();
        for (std::uint32_t node = 0; node < model.nodes.size(); ++node) {
            if (is_bone[node] != bones || (!bones && model.nodes[node].name.empty())) continue;
            nodes_.push_back(node);
            names_.add(model.nodes[node].name);
        }
    }
}

std::uint32_t Skeleton::find(std::string_view name) const {
    const auto found = names_.find(name);
    return found ? nodes_[*found] : no_index;
}

Affine Skeleton::frame(std::uint32_t node) const {
    const std::uint32_t parent = model_->nodes[node].parent;
    return parent == no_index ? Affine{} : placements_[parent];
}

Quat Skeleton::turned(std::uint32_t node, const Quat& turn) const {
    return within(frame(node).basis, turn) * model_->nodes[node].transform.rotation;
}

Quat Skeleton::turn_of(std::uint32_t node, const Quat& rotation) const {
    const Quat axes = rotation_of(frame(node).basis);
    return normalize(axes * rotation * conjugate(model_->nodes[node].transform.rotation) * conjugate(axes));
}

DVec3 Skeleton::moved(std::uint32_t node, const Vec3& offset) const {
    const DVec3 step = Affine{frame(node).basis}.unapply(offset);
    return model_->nodes[node].transform.position + (is_finite(step) ? step : DVec3(0));
}

Quat rotation_of(const Mat3& frame) {
    // A mirror is a rotation with all axes reversed, and reversing them all leaves any rotation as it is.
    return decompose({determinant(frame) < 0 ? -frame : frame}).rotation;
}

Quat within(const Mat3& frame, const Quat& rotation) {
    const Quat axes = rotation_of(frame);
    return normalize(conjugate(axes) * rotation * axes);
}

}  // namespace dio
