#include "diorama/scene/figure_queries.h"

#include "diorama/scene/figure.h"

namespace dio {

const Figure* figure_of(const SceneData& scene, NodeId node) {
    if (!scene.is_copy(node)) return scene.content(node).figure.get();
    const auto found = scene.copies.figures().find(node);
    return found == scene.copies.figures().end() ? nullptr : found->second.figure.get();
}

SharedFigure figure_of(Node node) {
    const auto [scene, id] = locate(node);
    return scene.content(id).figure;
}

StandIn stand_in_of(const SceneData& scene, NodeId node) {
    const Figure* figure = figure_of(scene, node);
    return figure == nullptr ? StandIn{}
                             : figure->stand_in(scene.world.looks().material(scene.world.drawable(node).material));
}

void for_each_figure(const SceneData& scene, NodeId top, const FunctionRef<void(NodeId, const Aabb&)>& visit) {
    const auto offer = [&](NodeId node) {
        const Figure* figure = figure_of(scene, node);
        if (figure != nullptr && !figure->box.empty()) visit(node, figure->box);
    };
    bool any = false;
    scene.contents.for_each_list([&](const Type& type, std::span<const Contents::Listed> list) {
        if (type.make_figure == nullptr) return;
        any = true;
        if (top != root_node) return;
        for (const Contents::Listed& listed : list) {
            if (scene.world.drawable(listed.node).effective.visible) offer(listed.node);
        }
    });
    for (const auto& [copy, drawn] : scene.copies.figures()) {
        if (top == root_node && scene.world.drawable(copy).effective.visible) offer(copy);
    }
    if (!any || top == root_node) return;
    for (NodeId node = top; node != no_node;) {
        const bool shown = scene.world.drawable(node).own.visible || node == top;
        if (shown) offer(node);
        node = scene.world.hierarchy().next_in_walk(node, top, shown);
    }
}

std::optional<SurfaceHit> cast_on_figure(const SceneData& scene, NodeId node, const Ray& ray, double reach) {
    const Affine placement = scene.world.placement(node);
    const glm::dmat3 undo = inverse(glm::dmat3(placement.basis));
    const Ray local{undo * (ray.origin - placement.origin), undo * ray.direction};
    if (!is_finite(local.origin + local.direction)) return std::nullopt;
    const std::optional<FigureHit> hit = figure_of(scene, node)->cast(local, reach);
    if (!hit) return std::nullopt;
    return SurfaceHit{node, hit->distance, ray.at(hit->distance), normalize(placement.normal_basis() * hit->normal), 0};
}

std::optional<BoundingSphere> enclosing_sphere(const SceneData& scene, NodeId top) {
    const std::optional<BoundingSphere> meshes = enclosing_sphere(scene.world, top);
    Aabb box;
    for_each_figure(scene, top,
                    [&](NodeId node, const Aabb& own) { box.add(transformed(own, scene.world.placement(node))); });
    if (box.empty() || !is_finite(box.size())) return meshes;
    const BoundingSphere figures{box.center(), length(box.size()) / 2};
    if (!meshes) return figures;
    const double gap = distance(meshes->center, figures.center);
    const double radius = (gap + meshes->radius + figures.radius) / 2;
    if (radius <= meshes->radius) return meshes;
    if (radius <= figures.radius) return figures;
    return BoundingSphere{lerp(meshes->center, figures.center, (radius - meshes->radius) / gap), radius};
}

}  // namespace dio
