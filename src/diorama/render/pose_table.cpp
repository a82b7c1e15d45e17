#include "diorama/render/pose_table.h"

#include "diorama/core/parallel.h"
#include "diorama/render/uniforms.h"
#include "diorama/world/pose.h"

namespace dio {

void PoseTable::build(const World& world, const Lens& lens, float error_per_meter, std::size_t capacity,
                      FlatArray<NodeId>& nodes) {
    deforms_ = false;
    if (nodes.empty()) return;
    job_of_pose_.clear();
    jobs_.clear();
    firsts_.clear();
    const DVec3 forward = lens.forward();
    std::size_t size = nodes.size();
    for (const NodeId node : nodes) {
        const Posing& posing = world.looks().posing(world.drawable(node).posing);
        if (size + posing.pose->record_size() > capacity) break;
        const auto [known, added] = job_of_pose_.emplace(posing.pose.get(), static_cast<std::uint32_t>(jobs_.size()));
        if (added) {
            jobs_.push_back({posing.pose.get(), static_cast<std::uint32_t>(size), unbounded});
            size += posing.pose->record_size();
        }
        // A pose may be off by half of what a level of detail may.
        const double radius = world.radius(node);
        const double depth =
            lens.orthographic ? 1 : dot(world.placement(node).apply(posing.reach.center) - lens.eye, forward) - radius;
        Job& job = jobs_[known->second];
        job.allowed_error =
            std::min(job.allowed_error, static_cast<float>(error_per_meter * depth * posing.reach.radius / radius / 2));
        firsts_.push_back(job.first);
        deforms_ = deforms_ || posing.pose->rig().bindings()[posing.part].deforms();
    }
    nodes.resize(firsts_.size());

    // Baking a clip pays only in a crowd.
    constexpr std::size_t smallest_crowd = 32;
    const bool crowd = jobs_.size() >= smallest_crowd;
    const std::size_t known_size = vectors_.size();
    vectors_.resize((size + table_width - 1) / table_width * table_width);
    std::fill(vectors_.begin() + static_cast<std::ptrdiff_t>(std::min(known_size, vectors_.size())), vectors_.end(),
              Vec4(0));
    parallel_each(jobs_.size(), 256, [&](std::size_t at) {
        const auto& [pose, first, allowed_error] = jobs_[at];
        pose->write_record(crowd ? allowed_error : 0, std::span(vectors_).subspan(first, pose->record_size()));
    });
}

PoseTable::Placed PoseTable::place(const World& world, std::size_t place, NodeId node, std::uint32_t number) {
    const Posing& posing = world.looks().posing(world.drawable(node).posing);
    const Rig& rig = posing.pose->rig();
    const Rig::Binding& binding = rig.bindings()[posing.part];
    const std::uint32_t first = firsts_[place];
    const std::uint32_t list_size = posing.pose->list_size();
    const auto targets = static_cast<std::uint32_t>(binding.target_reach.size());
    const auto list_at =
        static_cast<std::uint32_t>(first + rig.record_size() + std::size_t{binding.shaper} * list_size);
    vectors_[place] =
        std::bit_cast<Vec4>(std::array{number, first + binding.rows_at, list_at, list_size << 16U | targets});

    Affine frame = world.placement(node);
    frame.origin = frame.apply(rig.origin());
    const float stretch = frame.largest_stretch();
    const Vec4& ball = vectors_[first + binding.sphere_at];
    const BoundingSphere sphere{frame.apply(Vec3(ball)), ball.w * stretch};
    if (binding.skinned)
        return {frame, sphere,      stretch * binding.stretch,
                true,  targets > 0, (determinant(frame.basis) < 0) != binding.mirrored};
    const Vec4* rows = &vectors_[first + binding.rows_at];
    const Affine placement =
        frame * Affine{transpose(Mat3(Vec3(rows[0]), Vec3(rows[1]), Vec3(rows[2]))), {rows[0].w, rows[1].w, rows[2].w}};
    return {placement, sphere, placement.largest_stretch(), false, targets > 0, determinant(placement.basis) < 0};
}

}  // namespace dio
