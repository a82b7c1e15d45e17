#include "diorama/actor/follow_bone.h"

#include "diorama/actor/player.h"
#include "diorama/core/fail.h"

namespace dio {

void FollowBone::describe(PropertyList<FollowBone>& list) {
    list.name("FollowBone", "Keeps its node on a bone or tag of an actor.");
    list.add("bone", &FollowBone::bone, "A name or a number.");
    list.add("actor", &FollowBone::actor, "None for the node's parent.");
    list.add("offset", &FollowBone::offset, "Along the bone's axes.");
    list.add("rotation", &FollowBone::rotation, "Degrees, about the bone's axes.");
}

void FollowBone::settle(Node& node) const {
    const Node parent = node.parent();
    const Node owner = actor == Node() ? parent : actor;
    if (!owner || bone.empty()) return;
    const Result<> done = attempt([&] {
        const Player& player = player_of(owner);
        const std::uint32_t carrier = player.repertoire().skeleton.bone(bone);
        report_ride(node, owner, carrier);
        const Affine placed = player.pose().placements()[carrier];
        const Affine held{placed.basis, placed.origin + DVec3(rotation_of(placed.basis) * offset)};
        const Transform goal =
            decompose(owner == parent ? held : relative_to(parent.world_transform(), owner.world_transform() * held));
        const Quat orientation = normalize(goal.rotation * rotation_from_angles(rotation));
        if (!is_finite(goal.position)) return;
        if (node.position() != goal.position) node.set_position(goal.position);
        if (length(node.orientation() - orientation) > 1e-6F) node.set_orientation(orientation);
    });
    if (!done && !std::exchange(warned, true)) warn("FollowBone: {}", done.error().message);
}

}  // namespace dio
