#include "diorama/world/baked_clip.h"

#include <algorithm>

namespace dio {
namespace {

constexpr double most_baked_vectors = 1 << 19U;

/// How far apart two records can put a vertex.
float record_gap(const Rig& rig, std::span<const Vec4> a, std::span<const Vec4> b) {
    float largest = 0;
    for (const Rig::Binding& binding : rig.bindings()) {
        if (binding.balls.empty()) continue;
        const ModelNode& node = rig.model().nodes[binding.node];
        const BoundingSphere& sphere = node.mesh->sphere();
        const std::size_t matrices = binding.skinned ? rig.model().skins[node.skin].joints.size() : 1;
        for (std::size_t first = binding.rows_at; first < binding.rows_at + 3 * matrices; first += 3) {
            Vec3 gap;
            for (int row = 0; row < 3; ++row) {
                const Vec4 difference = a[first + row] - b[first + row];
                gap[row] = std::abs(dot(difference, Vec4(sphere.center, 1))) +
                           length(Vec3(difference)) * static_cast<float>(sphere.radius);
            }
            largest = std::max(largest, length(gap));
        }
    }
    return largest;
}

}  // namespace

std::unique_ptr<BakedClip> BakedClip::make(const Rig& rig, const Clip& clip) {
    // Records fall on the clip's frames, where its movement has corners.
    const double intervals =
        std::round(clip.seconds / clip.frame_seconds()) * std::ceil(clip.frame_seconds() * 60 - 1e-3);
    const std::size_t size = rig.record_size();
    if (!(intervals >= 1 && intervals * static_cast<double>(size + rig.model().nodes.size()) <= most_baked_vectors))
        return nullptr;

    auto baked = std::make_unique<BakedClip>();
    baked->rate_ = static_cast<float>(intervals / clip.seconds);
    baked->wraps_from_ = static_cast<float>(clip.wraps ? clip.seconds - clip.frame_seconds() : infinity);
    baked->errors_.resize(static_cast<std::size_t>(intervals));
    baked->records_.resize((baked->errors_.size() + 1) * size);
    LocalPose pose;
    std::vector<Affine> placements;
    const auto work_out = [&](float step, std::span<Vec4> record) {
        pose = rig.rest();
        apply_clip(clip, {step / baked->rate_, clip.wraps ? clip.seconds : 0}, 1, {}, pose);
        place_nodes(rig.model(), pose, placements);
        rig.write_record(pose, placements, record);
    };
    for (std::size_t step = 0; step <= baked->errors_.size(); ++step)
        work_out(static_cast<float>(step), std::span(baked->records_).subspan(step * size, size));
    std::vector<Vec4> exact(size);
    std::vector<Vec4> blended(size);
    for (std::size_t step = 0; step < baked->errors_.size(); ++step) {
        work_out(static_cast<float>(step) + 0.5F, exact);
        baked->blend(step, 0.5F, blended);
        // A jump or a corner away from the middle shows there with at least half of its size.
        baked->errors_[step] = 2 * record_gap(rig, exact, blended);
    }
    return baked;
}

void BakedClip::blend(std::size_t interval, float share, std::span<Vec4> record) const {
    const Vec4* from = &records_[interval * record.size()];
    const Vec4* to = from + record.size();
    for (std::size_t at = 0; at < record.size(); ++at) record[at] = from[at] + (to[at] - from[at]) * share;
}

bool BakedClip::write_record(Moment moment, float allowed_error, std::span<Vec4> record) const {
    if (moment.wraps_at == 0) moment.seconds = std::min(moment.seconds, wraps_from_);
    const float step = std::clamp(moment.seconds * rate_, 0.0F, static_cast<float>(errors_.size()));
    const std::size_t interval = std::min(static_cast<std::size_t>(step), errors_.size() - 1);
    if (!(errors_[interval] <= allowed_error)) return false;
    blend(interval, step - static_cast<float>(interval), record);
    return true;
}

}  // namespace dio
