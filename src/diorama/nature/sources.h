#pragma once

#include "diorama/scene/node.h"

namespace dio::nature {

/// Where a node's light comes from: its place, or for a parallel light a point very far against its direction.
[[nodiscard]] inline DVec3 source_of_light(Node node, const DVec3& seen_from) {
    const Affine placement = node.world_transform();
    if (!node.is<Light>() || node.get(&Light::kind) != LightKind::parallel) return placement.origin;
    return seen_from - DVec3(normalize_or(placement.basis * node.get(&Light::direction), {0, 0, -1})) * 1e12;
}

}  // namespace dio::nature
