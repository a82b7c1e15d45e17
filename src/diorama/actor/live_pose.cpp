#include "diorama/actor/live_pose.h"

#include <algorithm>
#include <unordered_map>

#include "diorama/actor/player.h"
#include "diorama/core/text.h"

namespace dio {
namespace {

constexpr float release_seconds = 0.3F;

float share_after(const LivePose& live, float silence) {
    const float late = live.timeout > 0 ? (silence - live.timeout) / release_seconds : 0;
    return std::clamp(live.weight, 0.0F, 1.0F) * std::clamp(1 - late, 0.0F, 1.0F);
}

void take_news(LivePose& live, float seconds) {
    LivePose::Memory& memory = live.memory;
    for (auto& entry : memory.bones) entry.second.silence += seconds;
    for (auto& entry : memory.morphs) entry.second.second += seconds;
    PoseSample news = live.stream.news(memory.mark);
    for (BoneSample& sample : news.bones) {
        const auto match = std::ranges::find(live.bones, sample.bone, &BoneMatch::from);
        if (match != live.bones.end()) sample.bone = match->to;
        LivePose::Memory::Bone& bone = memory.bones.try_emplace(sample.bone, sample, sample).first->second;
        bone.goal = std::move(sample);
        bone.silence = 0;
    }
    for (const auto& [target, weight] : news.morphs) memory.morphs[target] = {weight, 0};

    const float step = live.smoothing > 0 ? 1 - std::exp(-seconds / live.smoothing) : 1;
    for (auto& [name, bone] : memory.bones) {
        auto& [goal, shown, silence] = bone;
        shown.rotation = blend_rotations(shown.rotation, goal.rotation, step);
        shown.offset =
            goal.offset && shown.offset ? std::optional(mix(*shown.offset, *goal.offset, step)) : goal.offset;
    }
}

void pose_actor(const LivePose& live, Node actor) {
    const Skeleton& skeleton = player_of(actor).repertoire().skeleton;
    for (const auto& [name, bone] : live.memory.bones) {
        const std::uint32_t node = skeleton.find(name);
        const float share = share_after(live, bone.silence);
        if (node == no_index || !(share > 0)) continue;
        Recipe::Bone held{.node = node, .rotation = skeleton.turned(node, bone.shown.rotation), .weight = share};
        if (bone.shown.offset) held.position = skeleton.moved(node, *bone.shown.offset);
        player_to_change(actor).hold(held);
    }
    for (const auto& [target, state] : live.memory.morphs) {
        const float share = share_after(live, state.second);
        if (!(share > 0)) continue;
        for (const Recipe::Morph& morph : player_of(actor).find_morphs(target, state.first * share))
            player_to_change(actor).hold(morph);
    }
}

/// Notes the nodes that it does not know yet, as they would stand with those that it has turned at rest.
void find_limbs(LivePose::Memory& memory, Node figure) {
    std::erase_if(memory.limbs, [](const auto& entry) { return !entry.second.node; });
    std::unordered_map<Node, Mat3> frames{{figure, Mat3(1)}};
    for (const Node node : figure.descendants()) {
        const Mat3 frame = frames.at(node.parent());
        const Transform now{node.position(), node.orientation(), node.scale()};
        const LivePose::Memory::Limb& limb =
            memory.limbs.try_emplace(lower_case(node.name()), node, now, frame).first->second;
        frames[node] = frame * to_affine(limb.node == node ? limb.rest : now).basis;
    }
}

void pose_limbs(LivePose& live, Node figure) {
    auto& limbs = live.memory.limbs;
    if (std::ranges::any_of(live.memory.bones, [&](const auto& entry) {
            const auto found = limbs.find(lower_case(entry.first));
            return entry.second.silence == 0 && (found == limbs.end() || !found->second.node);
        })) {
        find_limbs(live.memory, figure);
    }
    for (const auto& [name, bone] : live.memory.bones) {
        const auto found = limbs.find(lower_case(name));
        if (found == limbs.end() || !found->second.node) continue;
        const auto& [node, rest, frame] = found->second;
        const float share = share_after(live, bone.silence);
        const DVec3 offset = inverse(frame) * bone.shown.offset.value_or(Vec3(0)) * share;
        if (!is_finite(offset)) continue;
        node.set_orientation(within(frame, blend_rotations(no_rotation, bone.shown.rotation, share)) * rest.rotation);
        if (bone.shown.offset) node.set_position(rest.position + offset);
    }
}

}  // namespace

PoseSample sample_pose(Ref<Actor> actor) {
    const Player& player = player_of(actor);
    const Skeleton& skeleton = player.repertoire().skeleton;
    const Rig& rig = player.pose().rig();
    const LocalPose& pose = player.pose().local();
    PoseSample sample;
    for (std::string& name : actor.bones()) {
        const std::uint32_t node = skeleton.bones()[sample.bones.size()];
        const Vec3 offset =
            skeleton.frame(node).basis * Vec3(pose.transforms[node].position - rig.rest().transforms[node].position);
        sample.bones.push_back({std::move(name), skeleton.turn_of(node, pose.transforms[node].rotation),
                                offset == Vec3(0) ? std::nullopt : std::optional(offset)});
    }
    std::map<std::string, float> weights;
    for (const Rig::Binding& binding : rig.bindings()) {
        if (binding.shaper == no_index) continue;
        const std::vector<MorphTarget>& targets = rig.model().nodes[binding.node].mesh->data().targets;
        for (const MorphTarget& target : targets) weights.emplace(target.name, 0);
        for (const auto& [target, weight] : pose.weights[rig.shapers()[binding.shaper]]) {
            if (target < targets.size()) weights[targets[target].name] = weight;
        }
    }
    weights.erase("");
    for (const auto& [name, weight] : weights) sample.morphs.push_back({name, weight});
    return sample;
}

void LivePose::update(Node& node, const Tick& tick) {
    take_news(*this, tick.seconds);
    if (node.is<Actor>()) {
        pose_actor(*this, node);
    } else {
        pose_limbs(*this, node);
    }
    std::erase_if(memory.bones,
                  [&](const auto& entry) { return timeout > 0 && entry.second.silence > timeout + release_seconds; });
}

}  // namespace dio
