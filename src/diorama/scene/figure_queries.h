#pragma once

#include "diorama/scene/scene_data.h"
#include "diorama/world/queries.h"

/// What world/queries.h answers for meshes, for figures. The scene must be up to date.
namespace dio {

struct StandIn;

/// Of a node or a copy; null if it has none.
[[nodiscard]] const Figure* figure_of(const SceneData& scene, NodeId node);
[[nodiscard]] StandIn stand_in_of(const SceneData& scene, NodeId node);

/// Calls `visit(node, box)` for each figure at or below `top` that is not hidden by a node below `top`.
void for_each_figure(const SceneData& scene, NodeId top, const FunctionRef<void(NodeId, const Aabb&)>& visit);

/// The ray's direction must have unit length.
[[nodiscard]] std::optional<SurfaceHit> cast_on_figure(const SceneData& scene, NodeId node, const Ray& ray,
                                                       double reach);

/// Around both meshes and figures.
[[nodiscard]] std::optional<BoundingSphere> enclosing_sphere(const SceneData& scene, NodeId top);

}  // namespace dio
