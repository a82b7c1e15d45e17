#include "diorama/actor/aiming.h"

#include <algorithm>
#include <glm/gtx/quaternion.hpp>

#include "diorama/actor/player.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"

namespace dio {
namespace {

/// The shortest; exact for the smallest angles too.
Quat turn_between(const DVec3& from, const DVec3& to) {
    if (length(from) * length(to) == 0) return no_rotation;
    return normalize(Quat(glm::rotation(normalize(from), normalize(to))));
}

/// A bone's rotation in its parent's space, after a turn about the model's axes.
Quat after_turn(const Pose& pose, std::uint32_t bone, const Quat& turn) {
    const std::uint32_t parent = pose.rig().model().nodes[bone].parent;
    return within(parent == no_index ? Mat3(1) : pose.placements()[parent].basis, turn) *
           pose.local().transforms[bone].rotation;
}

/// Calls `aim(player, bone, goal)`, with the goal in the actor's space.
template <class Aiming, class Aim>
void aim_bone(Aiming& aiming, Node actor, const Aim& aim) {
    const bool lost_target = !aiming.target && aiming.target != Node();
    if (aiming.bone.empty() || lost_target) return;
    const Result<> done = attempt([&] {
        if (!(aiming.weight >= 0 && aiming.weight <= 1)) check_properties(aiming);
        Player& player = player_to_change(actor);
        const DVec3 goal = actor.to_local(aiming.point + (aiming.target ? aiming.target.world_position() : DVec3(0)));
        if (is_finite(goal)) aim(player, player.repertoire().skeleton.bone(aiming.bone), goal);
    });
    if (!done && !std::exchange(aiming.warned, true)) warn("{}: {}", type_of<Aiming>().name(), done.error().message);
}

template <class Aiming>
void describe_aim(PropertyList<Aiming>& list) {
    list.add("bone", &Aiming::bone, "A name or a number.");
    list.add("target", &Aiming::target, "The node that it aims at.");
    list.add("point", &Aiming::point, "In the world; from the target if there is one.");
    list.add("weight", &Aiming::weight, "Its share against the clips.", {.at_least = 0, .at_most = 1});
}

}  // namespace

void ReachFor::describe(PropertyList<ReachFor>& list) {
    list.name("ReachFor", "Puts an actor's hand or foot on a point.");
    describe_aim(list);
    list.add("bend", &ReachFor::bend, "Where the elbow or knee points; zero for as the clip has it.");
}

void LookAt::describe(PropertyList<LookAt>& list) {
    list.name("LookAt", "Turns a bone of an actor toward a point.");
    describe_aim(list);
    list.add("front", &LookAt::front, "The way that the bone looks at rest, along the actor's axes.");
    list.add("limit", &LookAt::limit, "Degrees that it may turn.", {.at_least = 0, .at_most = 180});
}

void ReachFor::update(Node& node, const Tick& /*tick*/) {
    aim_bone(*this, node, [&](Player& player, std::uint32_t hand, const DVec3& goal) {
        const Pose& pose = player.pose();
        const std::uint32_t elbow = pose.rig().model().nodes[hand].parent;
        const std::uint32_t shoulder = elbow == no_index ? no_index : pose.rig().model().nodes[elbow].parent;
        if (shoulder == no_index) fail("{} does not have two bones above it", in_quotes(bone));
        const DVec3 root = pose.placements()[shoulder].origin;
        const DVec3 upper = pose.placements()[elbow].origin - root;
        const DVec3 lower = pose.placements()[hand].origin - root - upper;
        const double a = length(upper);
        const double b = length(lower);
        const DVec3 along = normalize_or(goal - root, DVec3(0));
        if (a * b == 0 || along == DVec3(0)) return;

        // The limb first swings as a whole; then the law of cosines places the elbow in the plane of its bend.
        const Quat swing = turn_between(upper + lower, along);
        const DVec3 swung = swing * Vec3(upper);
        const auto across = [&](const DVec3& hint) {
            const DVec3 rest = hint - project(hint, along);
            return length(rest) > 1e-4 * length(hint) ? normalize(rest) : DVec3(0);
        };
        DVec3 out(0);
        for (const DVec3& hint : {DVec3(bend), swung, DVec3(0, 0, 1), DVec3(0, -1, 0)})
            out = out == DVec3(0) ? across(hint) : out;
        const double span = std::clamp(distance(goal, root), std::abs(a - b), a + b);
        const double cosine = std::clamp((a * a + span * span - b * b) / (2 * a * span), -1.0, 1.0);
        const DVec3 new_upper = (along * cosine + out * std::sqrt(1 - cosine * cosine)) * a;
        const Quat first = turn_between(swung, new_upper) * swing;
        const Quat second = turn_between(lower, conjugate(first) * Vec3(along * span - new_upper));
        const Quat elbow_rotation = after_turn(pose, elbow, second);
        player.hold({.node = shoulder, .rotation = after_turn(pose, shoulder, first), .weight = weight});
        player.hold({.node = elbow, .rotation = elbow_rotation, .weight = weight});
    });
}

void LookAt::update(Node& node, const Tick& /*tick*/) {
    aim_bone(*this, node, [&](Player& player, std::uint32_t head, const DVec3& goal) {
        const Affine& placed = player.pose().placements()[head];
        const DVec3 looks = placed.basis * (inverse(player.repertoire().skeleton.placement(head).basis) * front);
        const DVec3 wanted = goal - placed.origin;
        if (!is_finite(looks) || length(looks) * length(wanted) == 0) return;
        const auto share =
            static_cast<float>(std::clamp(limit / std::max(angle_between(looks, wanted), 1e-6), 0.0, 1.0));
        const Quat turn = blend_rotations(no_rotation, turn_between(looks, wanted), share);
        player.hold({.node = head, .rotation = after_turn(player.pose(), head, turn), .weight = weight});
    });
}

}  // namespace dio
