#include "diorama/world/reach.h"

#include <algorithm>

namespace dio {
namespace {

DVec3 farthest_corner(const Aabb& box) { return glm::max(glm::abs(box.min), glm::abs(box.max)); }

float largest_scale(const DVec3& scale) {
    return static_cast<float>(std::max({std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)}));
}

}  // namespace

void Reach::collect(const Rig& rig, const Recipe& recipe) {
    nodes_.clear();
    for (const Transform& rest : rig.rest().transforms)
        nodes_.push_back({{rest.position, rest.position}, largest_scale(rest.scale)});
    for (const std::uint32_t shaper : rig.shapers()) {
        Freedom& node = nodes_[shaper];
        node.weight_count = static_cast<std::uint32_t>(rig.rest().weights[shaper].size());
        for (const TargetWeight& entry : rig.rest().weights[shaper]) node.weight_sum += std::abs(entry.weight);
    }
    for (const Recipe::Layer& layer : recipe.layers) {
        if (layer.clip == no_index) continue;
        for (const Rig::Range& range : rig.ranges(layer.clip)) {
            Freedom& node = nodes_[range.node];
            if (range.kind == TrackKind::position) node.positions.add(range.box);
            if (range.kind == TrackKind::scale)
                node.scale = std::max(node.scale, largest_scale(farthest_corner(range.box)));
            node.fixed = node.fixed && range.weight_count > 0;
            node.weight_sum = std::max(node.weight_sum, range.weight_sum);
            node.weight_count += range.weight_count;
        }
    }
    for (const Recipe::Bone& bone : recipe.bones) {
        Freedom& node = nodes_[bone.node];
        if (bone.position) node.positions.add(*bone.position);
        if (bone.scale) node.scale = std::max(node.scale, largest_scale(*bone.scale));
        node.fixed = false;
    }
    for (const Recipe::Morph& morph : recipe.morphs) {
        nodes_[morph.node].weight_sum += std::abs(morph.value.weight);
        ++nodes_[morph.node].weight_count;
    }
}

void Reach::follow_bones(const Rig& rig) {
    for (std::size_t at = 0; at < nodes_.size(); ++at) {
        Freedom& node = nodes_[at];
        const std::uint32_t above = rig.model().nodes[at].parent;
        if (above == no_index || nodes_[above].fixed) {
            const Affine frame = above == no_index ? Affine{} : rig.rest_placements()[above];
            const float stretch = frame.largest_stretch();
            node.origin = {frame.apply(node.positions.center()), stretch * length(node.positions.size()) / 2};
            node.stretch = stretch * node.scale;
        } else {
            const Freedom& parent = nodes_[above];
            node.origin = {parent.origin.center,
                           parent.origin.radius + parent.stretch * length(farthest_corner(node.positions))};
            node.stretch = parent.stretch * node.scale;
            node.fixed = false;
        }
    }
}

void Reach::find(const Rig& rig, const Recipe& recipe) {
    collect(rig, recipe);
    follow_bones(rig);
    spheres_.clear();
    most_weights_ = 0;
    for (const Rig::Binding& binding : rig.bindings()) {
        float growth = 0;
        if (binding.shaper != no_index) {
            const Freedom& shaper = nodes_[rig.shapers()[binding.shaper]];
            growth = shaper.weight_sum * std::ranges::max(binding.target_reach);
            most_weights_ = std::max(most_weights_, shaper.weight_count);
        }
        BoundingSphere all{.radius = -1};
        for (const Rig::Ball& ball : binding.balls) {
            const Freedom& node = nodes_[ball.node];
            const double radius = ball.radius + growth * ball.stretch;
            all = merged(
                all, node.fixed
                         ? BoundingSphere{rig.rest_placements()[ball.node].apply(ball.center), node.stretch * radius}
                         : BoundingSphere{node.origin.center,
                                          node.origin.radius + node.stretch * (length(ball.center) + radius)});
        }
        spheres_.push_back(is_finite(all.center) && std::isfinite(all.radius) ? all : BoundingSphere{.radius = 1e30});
    }
}

}  // namespace dio
