#pragma once

#include "diorama/world/section.h"
#include "diorama/world/world.h"

/// Questions about a world's geometry, always at full detail. The world must be up to date.
namespace dio {

struct SurfaceHit {
    NodeId node;
    double distance;
    DVec3 point;
    Vec3 normal;  ///< As shaded: it points to the surface's front, whichever side was hit.
    std::uint32_t triangle;
};

/// What a node with a mesh draws, and where in the world. For a deformed one, the first call in a pose reads all
/// vertices.
struct ShownMesh {
    const SharedMesh& mesh;
    Affine placement;
};
[[nodiscard]] ShownMesh shown_mesh(const World& world, NodeId node);

/// The ray's direction must have unit length.
[[nodiscard]] std::optional<SurfaceHit> cast_on_node(const World& world, NodeId node, const Ray& ray, double reach);
/// The nearest hit among the visible, pickable nodes on these layers that `accept` agrees to.
[[nodiscard]] std::optional<SurfaceHit> cast_on_world(World& world, const Ray& ray, double reach, LayerMask layers,
                                                      std::span<const Section> sections,
                                                      const FunctionRef<bool(NodeId)>& accept);
[[nodiscard]] bool node_contains(const World& world, NodeId node, const DVec3& point);

/// Calls `visit(node)` for each node with a mesh at or below `top`, in tree order, that is not hidden
/// by a node below `top`.
void for_each_shown(const World& world, NodeId top, const FunctionRef<void(NodeId)>& visit);

/// A sphere around all that is shown at or below `top`, from boxes and spheres rather than vertices.
[[nodiscard]] std::optional<BoundingSphere> enclosing_sphere(const World& world, NodeId top);

}  // namespace dio
