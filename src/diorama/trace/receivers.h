#pragma once

#include "diorama/asset/material.h"
#include "diorama/scene/scene_data.h"
#include "diorama/trace/traced_scene.h"

// Which nodes can take baked images, and how they get them.
namespace dio::trace {

/// The bodies that hold still and are lit, and that can be given a mesh and a material of their own.
[[nodiscard]] std::vector<const Body*> find_receivers(const SceneData& scene, const TracedScene& traced);

struct BakedNode {
    NodeId node;
    SharedMesh mesh;
    Material material;
};

/// A shape that needs another mesh becomes a Geometry, and a proxy a Group of them. Handles stay good.
void apply_bake(SceneData& scene, std::span<const BakedNode> baked);

}  // namespace dio::trace
