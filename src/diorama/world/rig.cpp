#include "diorama/world/rig.h"

#include <algorithm>
#include <mutex>

#include "diorama/asset/deformation.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/face_mesh.h"
#include "diorama/world/baked_clip.h"

namespace dio {
namespace {

/// For each joint, a sphere around the vertices that it moves.
std::vector<Rig::Ball> joint_balls(const Mesh& mesh, const Skin& skin) {
    const auto for_each_use = [&](const auto& visit) {
        for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            const Influences& influences = mesh.influences[vertex];
            for (std::size_t at = 0; at < most_influences && influences.weights[at] > 0; ++at)
                visit(influences.joints[at], DVec3(mesh.positions[vertex]));
        }
    };
    std::vector<Aabb> boxes(skin.joints.size());
    std::vector<double> squares(skin.joints.size());
    for_each_use([&](std::size_t joint, const DVec3& position) { boxes[joint].add(position); });
    for_each_use([&](std::size_t joint, const DVec3& position) {
        squares[joint] = std::max(squares[joint], distance_squared(position, boxes[joint].center()));
    });
    std::vector<Rig::Ball> balls;
    for (std::size_t joint = 0; joint < boxes.size(); ++joint) {
        if (boxes[joint].empty()) continue;
        const Affine& bind = skin.inverse_binds[joint];
        const float stretch = bind.largest_stretch();
        balls.push_back({skin.joints[joint], bind.apply(boxes[joint].center()),
                         static_cast<float>(std::sqrt(squares[joint])) * stretch, stretch});
    }
    return balls;
}

Rig::Range range_of(const Track& track) {
    Rig::Range range{track.node, track.kind, {}, 0, 0};
    if (track.kind == TrackKind::rotation) return range;
    if (track.kind == TrackKind::frame) return {track.node, track.kind, {}, 1, 2};

    // A cubic curve stays among its Bezier points, which lie a third of the way along each slope.
    const std::size_t width = track.width();
    const bool cubic = track.interpolation == Interpolation::cubic;
    for (std::size_t key = 0; key < track.times.size(); ++key) {
        const float before = key == 0 ? 0 : track.times[key - 1] - track.times[key];
        const float after = key + 1 == track.times.size() ? 0 : track.times[key + 1] - track.times[key];
        for (std::size_t side = 0; side < (cubic ? 3 : 1); ++side) {
            const auto value = [&](std::size_t axis) {
                if (!cubic) return track.values[key * width + axis];
                const float lever = std::array{before, 0.0F, after}[side] / 3;
                return track.values[(3 * key + 1) * width + axis] +
                       track.values[(3 * key + side) * width + axis] * lever;
            };
            if (track.kind != TrackKind::weights) range.box.add(DVec3(value(0), value(1), value(2)));
            float sum = 0;
            for (std::size_t axis = 0; axis < width && track.kind == TrackKind::weights; ++axis)
                sum += std::abs(value(axis));
            range.weight_sum = std::max(range.weight_sum, sum);
        }
    }
    if (track.kind == TrackKind::weights) range.weight_count = static_cast<std::uint32_t>(width);
    return range;
}

void write_rows(const Affine& affine, const DVec3& origin, std::span<Vec4> rows) {
    const Vec3 offset = affine.origin - origin;
    for (int row = 0; row < 3; ++row)
        rows[row] = {affine.basis[0][row], affine.basis[1][row], affine.basis[2][row], offset[row]};
}

}  // namespace

struct Rig::Bakery {
    mutable std::once_flag done;
    mutable std::unique_ptr<BakedClip> clip;
};

BoundingSphere merged(const BoundingSphere& a, const BoundingSphere& b) {
    if (a.radius < 0 || b.radius < 0) return a.radius < 0 ? b : a;
    const double gap = distance(a.center, b.center);
    if (gap + b.radius <= a.radius) return a;
    if (gap + a.radius <= b.radius) return b;
    const double radius = (gap + a.radius + b.radius) / 2;
    return {mix(a.center, b.center, (radius - a.radius) / gap), radius};
}

Rig::Rig(SharedModel model, std::vector<SharedClip> clips, std::span<const std::filesystem::path> clip_files)
    : model_(std::move(model)),
      clips_(std::move(clips)),
      rest_(rest_pose(*model_)),
      rest_placements_(model_->placements()),
      bakeries_(clips_.size()) {
    choose_parts();
    parts_.files.insert(parts_.files.begin(), clip_files.begin(), clip_files.end());
    std::vector<std::uint32_t> skin_rows(model_->skins.size(), no_index);
    Aabb box;
    for (Binding& binding : bindings_) {
        bind(binding, skin_rows);
        if (binding.balls.empty()) continue;
        const BoundingSphere around = sphere(binding, rest_, rest_placements_);
        box.add(around.center + around.radius);
        box.add(around.center - around.radius);
    }
    origin_ = origin_for(box);
    for (const SharedClip& clip : clips_) {
        std::vector<Range>& ranges = ranges_.emplace_back();
        for (const Track& track : clip->tracks) ranges.push_back(range_of(track));
    }
}

Rig::~Rig() = default;

void Rig::choose_parts() {
    const std::vector<ModelNode>& nodes = model_->nodes;
    const auto has_content = [](const ModelNode& node) {
        return node.mesh || node.light != no_index || node.camera != no_index;
    };
    std::vector<bool> groups(nodes.size());
    for (const ModelNode& node : nodes) {
        if (has_content(node) && node.parent != no_index) groups[node.parent] = !nodes[node.parent].name.empty();
    }
    std::vector<bool> moves(nodes.size());
    for (const Skin& skin : model_->skins) {
        for (const std::uint32_t joint : skin.joints) {
            groups[joint] = false;
            moves[joint] = true;
        }
    }
    for (const SharedClip& clip : clips_) {
        for (const Track& track : clip->tracks) moves[track.node] = true;
    }
    // Of each node, the nearest part at or above it that can hold others: lights and cameras get transforms.
    std::vector<std::uint32_t> holders(nodes.size(), no_index);
    for (std::uint32_t at = 0; at < nodes.size(); ++at) {
        const ModelNode& node = nodes[at];
        if (node.parent != no_index) {
            holders[at] = holders[node.parent];
            moves[at] = moves[at] || moves[node.parent];
        }
        if (!has_content(node) && !groups[at]) continue;
        const std::uint32_t part =
            parts_.add({node.name, holders[at], {}, node.mesh, node.material, node.light, node.camera});
        bindings_.push_back({at});
        if (has_content(node) && !node.mesh) {
            parts_.nodes[part].transform = decompose(rest_placements_[at]);
            if (moves[at]) fixtures_.push_back(part);
        } else {
            holders[at] = part;
        }
    }
    parts_.materials = model_->materials;
    parts_.lights = model_->lights;
    parts_.cameras = model_->cameras;
    parts_.files = model_->files;
    parts_.missing_files = model_->missing_files;
}

void Rig::bind(Binding& binding, std::vector<std::uint32_t>& skin_rows) {
    const ModelNode& node = model_->nodes[binding.node];
    if (!node.mesh || node.mesh->box().empty()) return;
    const Mesh& mesh = node.mesh->data();
    const auto take = [&](std::size_t size) {
        return std::exchange(record_size_, record_size_ + static_cast<std::uint32_t>(size));
    };
    binding.sphere_at = take(1);
    if (const Skin* skin = skin_of(*model_, node)) {
        if (skin_rows[node.skin] == no_index)
            skin_rows[node.skin] = skins_.emplace_back(skin, take(3 * skin->joints.size())).second;
        binding.rows_at = skin_rows[node.skin];
        binding.skinned = true;
        binding.mirrored = is_mirrored_by(*skin, mesh, rest_placements_);
        binding.balls = joint_balls(mesh, *skin);
        binding.stretch = 0;
        for (const Ball& ball : binding.balls)
            binding.stretch = std::max(binding.stretch, rest_placements_[ball.node].largest_stretch() * ball.stretch);
    } else {
        binding.rows_at = take(3);
        binding.balls = {{binding.node, node.mesh->sphere().center, static_cast<float>(node.mesh->sphere().radius), 1}};
    }

    const std::uint32_t shaper = weights_node(*model_, binding.node);
    if (shaper == no_index) return;
    at_place([&] { return "the mesh " + in_quotes(node.name); },
             [&] { check_target_count(mesh.targets.size(), mesh.positions.size()); });
    // The surfaces of one mesh lie next to each other.
    if (shapers_.empty() || shapers_.back() != shaper) shapers_.push_back(shaper);
    binding.shaper = static_cast<std::uint32_t>(shapers_.size() - 1);
    for (const MorphTarget& target : mesh.targets) {
        float square = 0;
        for (const Vec3& offset : target.positions) square = std::max(square, dot(offset, offset));
        binding.target_reach.push_back(std::sqrt(square));
    }
}

BoundingSphere Rig::sphere(const Binding& binding, const LocalPose& pose, std::span<const Affine> placements) const {
    float growth = 0;
    if (binding.shaper != no_index) {
        for (const auto& [target, weight] : pose.weights[shapers_[binding.shaper]])
            growth += target < binding.target_reach.size() ? std::abs(weight) * binding.target_reach[target] : 0;
    }
    BoundingSphere all{.radius = -1};
    for (const auto& [node, center, radius, stretch] : binding.balls) {
        const Affine& placement = placements[node];
        all = merged(all, {placement.apply(center), placement.largest_stretch() * (radius + growth * stretch)});
    }
    return all;
}

void Rig::write_record(const LocalPose& pose, std::span<const Affine> placements, std::span<Vec4> record) const {
    for (const auto& [skin, first] : skins_) {
        for (std::size_t joint = 0; joint < skin->joints.size(); ++joint)
            write_rows(placements[skin->joints[joint]] * skin->inverse_binds[joint], origin_,
                       record.subspan(first + 3 * joint));
    }
    for (const Binding& binding : bindings_) {
        if (binding.balls.empty()) continue;
        if (!binding.skinned) write_rows(placements[binding.node], origin_, record.subspan(binding.rows_at));
        const BoundingSphere around = sphere(binding, pose, placements);
        record[binding.sphere_at] = {around.center - origin_, around.radius};
    }
}

const BakedClip* Rig::baked(std::uint32_t clip) const {
    const Bakery& bakery = bakeries_[clip];
    std::call_once(bakery.done, [&] {
        // Vertex frames alone have no bones to spare.
        if (shapers_.empty() || !skins_.empty()) bakery.clip = BakedClip::make(*this, *clips_[clip]);
    });
    return bakery.clip.get();
}

}  // namespace dio
