#include "diorama/world/queries.h"

#include "diorama/asset/triangle_tree.h"
#include "diorama/world/pose.h"

namespace dio {
namespace {

struct LocalHit {
    NodeId node;
    double distance;
    MeshHit hit;
};

/// An axis of zero scale is given a sliver of length, so that a squashed shape can still be hit.
glm::dmat3 invertible(const Mat3& basis) {
    glm::dmat3 wide(basis);
    for (int axis = 0; axis < 3; ++axis) {
        if (wide[axis] != DVec3(0)) continue;
        const DVec3 across = cross(wide[(axis + 1) % 3], wide[(axis + 2) % 3]);
        wide[axis] = across * (1e-6 / std::sqrt(length(across)));
    }
    return wide;
}

/// A mesh that faces the camera faces a ray in the same way.
Affine placement_seen_along(const ShownMesh& shown, const Vec3& direction) {
    Affine affine = shown.placement;
    const Facing facing = shown.mesh->data().facing;
    if (facing == Facing::fixed) return affine;
    const Vec3 back = normalize_or(-direction * Vec3(1, facing == Facing::upright ? 0 : 1, 1), {0, 0, 1});
    const Vec3 scale(length(affine.basis[0]), length(affine.basis[1]), length(affine.basis[2]));
    return to_affine(affine.origin, rotation_toward(back, {0, 1, 0}), scale);
}

/// The distances between which a ray is hidden by no section.
std::pair<double, double> uncut_span(const Ray& ray, double reach, std::span<const Section> sections,
                                     LayerMask layers) {
    double start = 0;
    for (const auto& [plane, cut_layers] : sections) {
        if ((cut_layers & layers) == 0) continue;
        const double height = plane.signed_distance(ray.origin);
        const double climb = dot(plane.normal, ray.direction);
        if (climb < 0) start = std::max(start, -height / climb);
        if (climb > 0) reach = std::min(reach, -height / climb);
        if (climb == 0 && height > 0) reach = -1;
    }
    return {start, reach};
}

/// Spares most posed nodes that a ray comes near the work of deforming their meshes.
bool misses_pose(const World& world, NodeId node, const Ray& ray) {
    if (world.drawable(node).posing == no_posing) return false;
    const Posing& posing = world.looks().posing(world.drawable(node).posing);
    const BoundingSphere sphere = posing.pose->sphere(posing.part);
    const Affine placement = world.placement(node);
    return !intersect(
        ray, BoundingSphere{placement.apply(sphere.center), 1.01 * placement.largest_stretch() * sphere.radius});
}

std::optional<LocalHit> cast_local(const World& world, NodeId node, const Ray& ray, double reach) {
    if (world.drawable(node).mesh == no_mesh || misses_pose(world, node, ray)) return std::nullopt;
    const ShownMesh shown = shown_mesh(world, node);
    const MeshAsset& mesh = *shown.mesh;
    if (mesh.data().triangle_count() == 0) return std::nullopt;
    const Affine affine = placement_seen_along(shown, ray.direction);
    const glm::dmat3 undo = inverse(invertible(affine.basis));
    const DVec3 velocity = undo * ray.direction;
    const double speed = length(velocity);
    const Ray local{undo * (ray.origin - affine.origin), velocity / speed};

    // Floats take over only near the mesh, where they are precise enough.
    const auto skipped = intersect(local, BoundingSphere{mesh.sphere().center, mesh.sphere().radius * 1.01});
    if (!skipped || !(*skipped <= reach * speed)) return std::nullopt;
    const auto rest = static_cast<float>(std::min(reach * speed - *skipped, 1e38));
    const auto hit = mesh.triangle_tree().cast(local.at(*skipped), local.direction, rest);
    if (!hit) return std::nullopt;
    return LocalHit{node, (*skipped + hit->distance) / speed, *hit};
}

std::optional<SurfaceHit> describe_hit(const World& world, const Ray& ray, const std::optional<LocalHit>& found) {
    if (!found) return std::nullopt;
    const ShownMesh shown = shown_mesh(world, found->node);
    const Mesh& mesh = shown.mesh->data();
    const auto [a, b, c] = mesh.triangle(found->hit.triangle);
    const Vec3 normal =
        mesh.normals.empty() ? cross(b - a, c - a) : mesh.blend(mesh.normals, found->hit.triangle, found->hit.weights);
    return SurfaceHit{
        found->node, found->distance, ray.at(found->distance),
        normalize_or(placement_seen_along(shown, ray.direction).normal_basis() * normal, -Vec3(ray.direction)),
        found->hit.triangle};
}

}  // namespace

ShownMesh shown_mesh(const World& world, NodeId node) {
    const Drawable& drawable = world.drawable(node);
    if (drawable.posing == no_posing) return {world.looks().mesh(drawable.mesh).mesh, world.placement(node)};
    const Posing& posing = world.looks().posing(drawable.posing);
    const PosedMesh& posed = posing.pose->mesh(posing.part);
    return {posed.mesh, world.placement(node) * posed.placement};
}

std::optional<SurfaceHit> cast_on_node(const World& world, NodeId node, const Ray& ray, double reach) {
    return describe_hit(world, ray, cast_local(world, node, ray, reach));
}

std::optional<SurfaceHit> cast_on_world(World& world, const Ray& ray, double reach, LayerMask layers,
                                        std::span<const Section> sections, const FunctionRef<bool(NodeId)>& accept) {
    std::optional<LocalHit> nearest;
    world.index().find(ray, reach, [&](NodeId node) {
        const NodeState state = world.drawable(node).effective;
        if (!state.pickable || (state.layers & layers) == 0) return reach;
        const auto [start, end] = uncut_span(ray, reach, sections, state.layers);
        if (start > end) return reach;
        if (auto hit = cast_local(world, node, {ray.at(start), ray.direction}, end - start); hit && accept(node)) {
            hit->distance += start;
            nearest = hit;
            reach = hit->distance;
        }
        return reach;
    });
    return describe_hit(world, ray, nearest);
}

bool node_contains(const World& world, NodeId node, const DVec3& point) {
    if (world.drawable(node).mesh == no_mesh) return false;
    const auto [mesh, placement] = shown_mesh(world, node);
    const DVec3 local = placement.unapply(point);
    return distance(local, mesh->sphere().center) <= mesh->sphere().radius && mesh->triangle_tree().contains(local);
}

void for_each_shown(const World& world, NodeId top, const FunctionRef<void(NodeId)>& visit) {
    for (NodeId node = top; node != no_node;) {
        const Drawable& drawable = world.drawable(node);
        const bool shown = drawable.own.visible || node == top;
        if (shown && drawable.mesh != no_mesh) visit(node);
        node = world.hierarchy().next_in_walk(node, top, shown);
    }
}

std::optional<BoundingSphere> enclosing_sphere(const World& world, NodeId top) {
    Aabb box;
    for_each_shown(world, top, [&](NodeId node) {
        const auto [mesh, placement] = shown_mesh(world, node);
        box.add(transformed(mesh->box(), placement));
    });
    if (box.empty() || !is_finite(box.size())) return std::nullopt;
    double radius = 0;
    for_each_shown(world, top, [&](NodeId node) {
        const auto [mesh, placement] = shown_mesh(world, node);
        const double reach = distance(box.center(), placement.apply(mesh->sphere().center));
        radius = std::max(radius, reach + placement.largest_stretch() * mesh->sphere().radius);
    });
    return BoundingSphere{box.center(), std::min(radius, length(box.size()) / 2)};
}

}  // namespace dio
