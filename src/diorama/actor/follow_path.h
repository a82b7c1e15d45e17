#pragma once

#include "diorama/scene/node.h"
#include "diorama/scene/playback.h"

namespace dio {

/// Takes its node along a path at a steady speed.
struct FollowPath {
    std::vector<DVec3> points{};  ///< In the parent's space.
    bool closed = false;
    bool smooth = true;  ///< A curve through the points, with no corners.
    double speed = 1;    ///< Meters a second; below 0 it goes backward.
    Playback playback = Playback::loop;
    bool turns = true;    ///< Faces the way that it goes.
    double distance = 0;  ///< Meters along the path.

    /// What is worked out from the points, on the first step after each change.
    struct Route;
    std::shared_ptr<const Route> route{};

    /// Detaches itself at the end of a `once`.
    bool update(Node& node, const Tick& tick);
    static void describe(PropertyList<FollowPath>& list);
};

}  // namespace dio
