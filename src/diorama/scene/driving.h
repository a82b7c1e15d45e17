#pragma once

#include "diorama/scene/scene_data.h"

// How a scene runs the drivers of its nodes, and the `settle` hooks.
namespace dio {

void step_drivers(SceneData& scene, double seconds);
[[nodiscard]] bool has_moving_drivers(const SceneData& scene);
/// Lets all that follows something catch up, and tells the world how far posed parts can reach.
void settle(SceneData& scene);

struct Ride {
    NodeId owner;
    std::uint32_t rig_node;
};
/// What report_ride() hears, by rider.
[[nodiscard]] std::map<NodeId, Ride> find_rides(SceneData& scene);

}  // namespace dio
