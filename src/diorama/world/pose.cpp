#include "diorama/world/pose.h"

#include <algorithm>

#include "diorama/world/baked_clip.h"
#include "diorama/world/reach.h"

namespace dio {
namespace {

void apply_layer(const Rig& rig, const Recipe::Layer& layer, LocalPose& pose) {
    const auto apply = [&](float weight, LocalPose& onto) {
        if (layer.clip == no_index) return;
        apply_clip(*rig.clips()[layer.clip], layer.moment, weight, layer.mask ? *layer.mask : std::span<const float>(),
                   onto);
    };
    if (!layer.whole) {
        apply(layer.weight, pose);
        return;
    }
    thread_local LocalPose goal;
    goal = rig.rest();
    apply(1, goal);
    blend_poses(goal, layer.weight, pose);
}

void write_weights(std::span<const TargetWeight> weights, std::span<Vec4> list) {
    std::ranges::fill(list, Vec4(0));
    for (std::size_t at = 0; at < std::min(weights.size(), 2 * list.size()); ++at) {
        const int side = at % 2 == 0 ? 0 : 2;
        list[at / 2][side] = static_cast<float>(weights[at].target);
        list[at / 2][side + 1] = weights[at].weight;
    }
}

}  // namespace

void Pose::work_out(LocalPose& pose, std::vector<Affine>& placements) const {
    pose = rig_->rest();
    for (const Recipe::Layer& layer : recipe_.layers) apply_layer(*rig_, layer, pose);
    for (const auto& [node, position, rotation, scale, weight] : recipe_.bones) {
        Transform& own = pose.transforms[node];
        if (position) own.position = mix(own.position, *position, double{weight});
        if (rotation) own.rotation = blend_rotations(own.rotation, *rotation, weight);
        if (scale) own.scale = mix(own.scale, *scale, weight);
    }
    for (const auto& [node, value] : recipe_.morphs) {
        std::erase_if(pose.weights[node],
                      [target = value.target](const TargetWeight& other) { return other.target == target; });
        pose.weights[node].push_back(value);
    }
    place_nodes(rig_->model(), pose, placements);
}

void Pose::refresh() const {
    if (std::exchange(worked_out_, true)) return;
    work_out(local_, placements_);
    meshes_.clear();
}

const LocalPose& Pose::local() const {
    refresh();
    return local_;
}

std::span<const Affine> Pose::placements() const {
    refresh();
    return placements_;
}

BoundingSphere Pose::sphere(std::uint32_t part) const {
    refresh();
    return rig_->sphere(rig_->bindings()[part], local_, placements_);
}

const PosedMesh& Pose::mesh(std::uint32_t part) const {
    refresh();
    meshes_.resize(rig_->bindings().size());
    if (!meshes_[part].mesh)
        meshes_[part] = posed_mesh(rig_->model(), rig_->bindings()[part].node, local_, placements_);
    return meshes_[part];
}

std::span<const BoundingSphere> Pose::update_reach() {
    thread_local Reach reach;
    reach.find(*rig_, recipe_);
    list_size_ = (reach.most_weights() + 1) / 2;
    reach_stale_ = false;
    return reach.spheres();
}

bool Pose::write_baked(float allowed_error, std::span<Vec4> record) const {
    if (!(allowed_error > 0) || recipe_.layers.size() != 1 || !recipe_.bones.empty() || !recipe_.morphs.empty())
        return false;
    const Recipe::Layer& layer = recipe_.layers[0];
    const BakedClip* baked =
        layer.clip == no_index || layer.weight != 1 || layer.mask ? nullptr : rig_->baked(layer.clip);
    if (baked == nullptr || !baked->write_record(layer.moment, allowed_error, record.first(rig_->record_size())))
        return false;
    if (rig_->shapers().empty()) return true;
    thread_local LocalPose weights_alone;
    weights_alone.weights = rig_->rest().weights;
    apply_layer(*rig_, layer, weights_alone);
    write_lists(weights_alone, record);
    return true;
}

void Pose::write_lists(const LocalPose& pose, std::span<Vec4> record) const {
    for (std::size_t at = 0; at < rig_->shapers().size(); ++at)
        write_weights(pose.weights[rig_->shapers()[at]],
                      record.subspan(rig_->record_size() + at * list_size_, list_size_));
}

void Pose::write_record(float allowed_error, std::span<Vec4> record) const {
    if (write_baked(allowed_error, record)) return;
    // A crowd would fill the caches if each of its poses kept its own copy.
    thread_local LocalPose scratch_pose;
    thread_local std::vector<Affine> scratch_placements;
    if (!worked_out_) work_out(scratch_pose, scratch_placements);
    const LocalPose& pose = worked_out_ ? local_ : scratch_pose;
    rig_->write_record(pose, worked_out_ ? placements_ : scratch_placements, record);
    write_lists(pose, record);
}

}  // namespace dio
