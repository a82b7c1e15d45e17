#include "diorama/scene/queries.h"

#include "diorama/asset/files.h"
#include "diorama/asset/mesh_tools.h"
#include "diorama/asset/triangle_tree.h"
#include "diorama/core/fail.h"
#include "diorama/scene/figure.h"
#include "diorama/scene/figure_queries.h"
#include "diorama/scene/scene.h"
#include "diorama/scene/scene_data.h"
#include "diorama/scene/section_plane.h"
#include "diorama/world/pose.h"
#include "diorama/world/queries.h"

namespace dio {
namespace {

Located locate_updated(Node node, const char* call = __builtin_FUNCTION()) {
    const Located found = locate(node, call);
    found.scene.update();
    return found;
}

/// The parts of one node may close a surface only together, as the sides of a painted cube do.
bool parts_surround(const SceneData& scene, NodeId owner, const DVec3& point) {
    return is_surrounded([&](const Vec3& direction) {
        int winding = 0;
        for_each_shown(scene.world, owner, [&](NodeId id) {
            if (scene.extras(id).owner != owner && scene.named_by(id) != owner) return;
            const auto [mesh, placement] = shown_mesh(scene.world, id);
            const DVec3 origin = placement.unapply(point);
            const Ray local{origin, normalize(placement.unapply(point + DVec3(direction)) - origin)};
            if (is_finite(Vec3(origin + local.direction)) &&
                intersect(local, BoundingSphere{mesh->sphere().center, mesh->sphere().radius * 1.01}))
                winding += mesh->triangle_tree().winding(local.origin, local.direction);
        });
        return winding;
    });
}

Ray with_unit_direction(const Ray& ray) {
    const DVec3 direction = normalize_or(ray.direction, DVec3(0));
    if (direction == DVec3(0) || !is_finite(ray.origin)) {
        fail("Ray: needs a finite origin and a direction, not {} and {}", to_string(ray.origin),
             to_string(ray.direction));
    }
    return {ray.origin, direction};
}

std::optional<Hit> to_hit(const SceneData& scene, const std::optional<SurfaceHit>& hit) {
    if (!hit) return std::nullopt;
    const Node part = scene.node(scene.named_by(hit->node));
    return Hit{part.owner(),
               part,
               hit->distance,
               hit->point,
               hit->normal,
               hit->triangle,
               scene.world.drawable(hit->node).number};
}

void list_animation(const Parts& parts, Summary& summary) {
    if (!parts.pose) return;
    std::set<std::uint32_t> joints;
    for (const Skin& skin : parts.pose->rig().model().skins) joints.insert(skin.joints.begin(), skin.joints.end());
    summary.joints += joints.size();
    for (const SharedClip& clip : parts.pose->rig().clips())
        summary.clips.push_back({clip->name, clip->seconds, clip->frames});
}

void list_files(const SceneData& scene, NodeId top, Summary& summary) {
    std::set<std::filesystem::path> files;
    std::set<std::filesystem::path> missing;
    if (top == root_node) files.insert(scene.files.begin(), scene.files.end());
    const Looks& looks = scene.world.looks();
    std::vector<bool> seen(looks.style_limit());
    for (NodeId id = top; id != no_node; id = scene.world.hierarchy().next_in_walk(id, top)) {
        summary.nodes += id == root_node || scene.is_copy(id) ? 0 : 1;
        if (const SharedModel& model = scene.extras(id).parts.model) {
            files.insert(model->files.begin(), model->files.end());
            missing.insert(model->missing_files.begin(), model->missing_files.end());
            list_animation(scene.extras(id).parts, summary);
        }
        if (const Figure* figure = figure_of(scene, id); figure != nullptr && !figure->file.empty())
            files.insert(figure->file);
        const StyleId style = looks.material_entry(scene.world.drawable(id).material).style;
        if (seen[style]) continue;
        seen[style] = true;
        const auto note = [&](const SharedImage& image) {
            if (image && !image->file.empty()) (image->image.empty() ? missing : files).insert(image->file);
        };
        for_each_texture(looks.style(style), [&](const Texture& texture) { note(texture.image); });
        for (const TextureLayer& layer : looks.style(style).layers) note(layer.texture.image);
    }
    summary.files.assign(files.begin(), files.end());
    summary.missing_files.assign(missing.begin(), missing.end());
}

}  // namespace

Aabb Node::bounds() const {
    const Located top = locate_updated(*this);
    const World& world = top.scene.world;
    Aabb box;
    for_each_shown(world, top.id, [&](NodeId id) {
        const auto [mesh, placement] = shown_mesh(world, id);
        box.add(tight_bounds(mesh->data(), placement));
    });
    for_each_figure(top.scene, top.id,
                    [&](NodeId id, const Aabb& own) { box.add(transformed(own, world.placement(id))); });
    return box;
}

bool Node::contains(const DVec3& point) const {
    const Located top = locate_updated(*this);
    bool inside = false;
    NodeId last_owner = no_node;
    for_each_shown(top.scene.world, top.id, [&](NodeId id) {
        inside = inside || node_contains(top.scene.world, id, point);
        const NodeId owner = top.scene.is_copy(id) ? top.scene.named_by(id) : top.scene.extras(id).owner;
        if (inside || owner == no_node || std::exchange(last_owner, owner) == owner) return;
        inside = top.scene.world.hierarchy().is_within(owner, top.id) && parts_surround(top.scene, owner, point);
    });
    return inside;
}

std::optional<Hit> Node::cast(const Ray& ray) const {
    const Located top = locate_updated(*this);
    const Ray unit = with_unit_direction(ray);
    std::optional<SurfaceHit> nearest;
    for_each_shown(top.scene.world, top.id, [&](NodeId id) {
        if (const auto hit = cast_on_node(top.scene.world, id, unit, nearest ? nearest->distance : infinity))
            nearest = hit;
    });
    for_each_figure(top.scene, top.id, [&](NodeId id, const Aabb& /*box*/) {
        if (const auto hit = cast_on_figure(top.scene, id, unit, nearest ? nearest->distance : infinity)) nearest = hit;
    });
    return to_hit(top.scene, nearest);
}

std::optional<Hit> Scene::cast(const Ray& ray, const RayOptions& options) const {
    SceneData& scene = *data_;
    scene.update();
    NodeId ignored = no_node;
    if (find_scene(options.ignore, ignored) != &scene) ignored = no_node;
    Sections sections;
    for (const auto [id, content] : scene.contents.listed(type_of<SectionPlane>())) {
        if (scene.world.drawable(id).effective.visible)
            sections.add(unbox<SectionPlane>(*scene.contents[content].value).section(scene.node(id)));
    }
    const auto accept = [&](NodeId id) {
        return ignored == no_node || !scene.world.hierarchy().is_within(id, ignored);
    };
    const Ray unit = with_unit_direction(ray);
    std::optional<SurfaceHit> nearest =
        cast_on_world(scene.world, unit, options.reach, options.layers, sections.list(), accept);
    for_each_figure(scene, root_node, [&](NodeId id, const Aabb& /*box*/) {
        const NodeState state = scene.world.drawable(id).effective;
        if (!state.pickable || (state.layers & options.layers) == 0) return;
        const auto hit = cast_on_figure(scene, id, unit, nearest ? nearest->distance : options.reach);
        const auto hides = [&](const Section& section) {
            return (section.layers & state.layers) != 0 && section.plane.signed_distance(unit.at(hit->distance)) > 0;
        };
        if (hit && accept(id) && std::ranges::none_of(sections.list(), hides)) nearest = hit;
    });
    return to_hit(scene, nearest);
}

Summary summarize(Node top) {
    const Located found = locate_updated(top);
    const World& world = found.scene.world;
    Summary summary{.bounds = top.bounds()};
    for_each_shown(world, found.id, [&](NodeId id) {
        const ShownMesh shown = shown_mesh(world, id);
        const Mesh& mesh = shown.mesh->data();
        summary.triangles += mesh.triangle_count();
        summary.lines += mesh.topology == Topology::lines ? mesh.corner_count() / 2 : 0;
        summary.points += mesh.topology == Topology::points ? mesh.corner_count() : 0;
        summary.area += surface_area(mesh, shown.placement.basis);
    });
    for_each_figure(found.scene, found.id, [&](NodeId id, const Aabb& /*box*/) {
        const StandIn stand_in = stand_in_of(found.scene, id);
        summary.triangles += stand_in.triangles;
        if (stand_in.mesh) summary.area += surface_area(stand_in.mesh->data(), world.placement(id).basis);
    });
    list_files(found.scene, found.id, summary);
    return summary;
}

std::optional<BoundingSphere> bounding_sphere(Node top) {
    const auto [scene, id] = locate_updated(top);
    return enclosing_sphere(scene, id);
}

}  // namespace dio
