#pragma once

#include "diorama/scene/node.h"

namespace dio {

/// Keeps its node on a bone or tag of an actor. The node's scale stays its own.
struct FollowBone {
    std::string bone{};
    Node actor{};      ///< None for the node's parent.
    Vec3 offset{0};    ///< Meters of the actor's space, along the bone's axes.
    Vec3 rotation{0};  ///< Degrees, about the bone's axes.
    mutable bool warned = false;

    /// While there is no such actor or bone, the node stays where it is, after one warning.
    void settle(Node& node) const;
    void update(Node& node, const Tick& /*tick*/) const { settle(node); }
    static void describe(PropertyList<FollowBone>& list);
};

}  // namespace dio
