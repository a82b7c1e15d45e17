#include "diorama/scene/parts.h"

#include "diorama/core/fail.h"
#include "diorama/scene/camera.h"
#include "diorama/scene/geometry.h"
#include "diorama/scene/group.h"
#include "diorama/world/pose.h"

namespace dio {
namespace {

Camera to_camera(const ModelCamera& source) {
    Camera camera{.fov = source.fov, .height = source.height, .near_plane = source.near_plane};
    if (source.far_plane > 0) camera.far_plane = source.far_plane;
    if (source.orthographic) camera.projection = Projection::orthographic;
    return camera;
}

/// One use of a material of an owner's model.
MaterialId material_for(SceneData& scene, NodeId owner, std::uint32_t index) {
    Looks& looks = scene.world.looks();
    const MaterialId own = scene.world.drawable(owner).material;
    if (own != default_material || index == no_index) return looks.retain_material(own);
    const Parts& parts = scene.extras(owner).parts;
    const Material& material = parts.model->materials[index];
    if (!parts.use_library || material.name.empty()) return looks.add_material(material);
    const auto found = scene.library.find(material.name);
    return looks.retain_material(found != scene.library.end() ? found->second
                                                              : scene.add_to_library(material.name, material));
}

void remove_parts(SceneData& scene, NodeId owner) {
    const Node whole = scene.node(owner);
    std::vector<Node> parts = std::move(scene.extras_for(owner).part_nodes);
    std::erase_if(parts, [&](Node part) { return !part || part.owner() != whole; });
    for (const Node part : parts) {
        for (const Node child : part.children()) {
            if (child.owner() != whole) child.set_parent(whole);
        }
    }
    for (const Node part : parts) {
        if (part) scene.destroy(locate(part).id);
    }
}

}  // namespace

void with_original_content(const ModelData& model, const ModelNode& part,
                           const FunctionRef<void(const Type&, const Object&)>& take) {
    const auto give = [&]<class T>(T value) { take(type_of<T>(), Boxed<T>(std::move(value))); };
    if (part.mesh) {
        give(Geometry{part.mesh});
    } else if (part.light != no_index) {
        give(model.lights[part.light]);
    } else if (part.camera != no_index) {
        give(to_camera(model.cameras[part.camera]));
    } else {
        give(Group{});
    }
}

void check_parts(const SceneData& scene, const Parts& parts) {
    const ModelData& model = *parts.model;
    const auto check = [&] {
        if (scene.world.node_count() + model.nodes.size() + 2 > most_nodes)
            fail("a scene may have {} nodes at most", most_nodes);
        for (const Material& material : model.materials) check_material(material);
        for (const Light& light : model.lights) check_properties(light);
        for (const ModelCamera& camera : model.cameras) check_properties(to_camera(camera));
        or_throw(validate(model));
    };
    at_place([&] { return model.files.empty() ? "Parts" : model.files.back().string(); }, check);
}

void set_parts(SceneData& scene, NodeId owner, Parts parts) {
    if (const Parts& old = scene.extras(owner).parts; old.model == parts.model) {
        const bool repaint = old.use_library != parts.use_library;
        scene.extras_for(owner).parts = std::move(parts);
        if (repaint) repaint_parts(scene, owner);
        pose_parts(scene, owner);
        return;
    }
    remove_parts(scene, owner);
    const SharedModel model = parts.model;
    scene.extras_for(owner).parts = std::move(parts);
    if (!model) return;

    // Parts come before the children that the program added, as they do after loading a scene file.
    const NodeId first_child = scene.world.hierarchy().first_child(owner);
    std::vector<Node> nodes;
    nodes.reserve(model->nodes.size());
    for (const ModelNode& part : model->nodes) {
        const NodeId parent = part.parent == no_index ? owner : locate(nodes[part.parent]).id;
        NodeId id = no_node;
        with_original_content(*model, part, [&](const Type& type, const Object& value) {
            id = scene.create(parent, scene.contents.acquire(type, value), part.transform);
        });
        if (parent == owner && first_child != no_node) scene.world.move(id, owner, first_child);
        scene.rename(id, part.name);
        Extras& extras = scene.extras_for(id);
        extras.owner = owner;
        extras.part = static_cast<std::uint32_t>(nodes.size());
        nodes.push_back(scene.node(id));
    }
    scene.extras_for(owner).part_nodes = std::move(nodes);
    repaint_parts(scene, owner);
    pose_parts(scene, owner);
}

void pose_parts(SceneData& scene, NodeId owner) {
    const Extras& whole = scene.extras(owner);
    const std::shared_ptr<Pose>& pose = whole.parts.pose;
    if (!pose) return;
    World& world = scene.world;
    const auto find_part = [&](std::size_t part) {
        NodeId id = 0;
        return find_scene(whole.part_nodes[part], id) != nullptr && scene.is_part(id) ? id : no_node;
    };
    for (const std::uint32_t part : pose->rig().fixtures()) {
        const NodeId id = find_part(part);
        const Transform placed = decompose(pose->placements()[pose->rig().bindings()[part].node]);
        if (id == no_node || !is_finite(placed.position + DVec3(placed.scale)) || world.transform(id) == placed)
            continue;
        world.set_position(id, placed.position);
        world.set_rotation(id, placed.rotation);
        world.set_scale(id, placed.scale);
    }
    if (!pose->reach_stale()) return;
    const std::span<const BoundingSphere> reach = pose->update_reach();
    for (std::uint32_t part = 0; part < reach.size(); ++part) {
        const NodeId id = find_part(part);
        if (id == no_node || world.drawable(id).mesh == no_mesh) continue;
        // A mesh that the program has put in its place is drawn as it is.
        if (world.looks().mesh(world.drawable(id).mesh).mesh == whole.parts.model->nodes[part].mesh)
            world.set_posing(id, world.looks().add_posing({pose, part, reach[part]}));
    }
}

MaterialId original_material(SceneData& scene, NodeId part) {
    const Extras& extras = scene.extras(part);
    const ModelNode& source = scene.extras(extras.owner).parts.model->nodes[extras.part];
    return source.mesh ? material_for(scene, extras.owner, source.material)
                       : scene.world.looks().retain_material(default_material);
}

void repaint_parts(SceneData& scene, NodeId owner) {
    for (const Node part : scene.extras(owner).part_nodes) {
        NodeId id = 0;
        if (find_scene(part, id) != nullptr && scene.is_part(id))
            scene.world.set_material(id, original_material(scene, id));
    }
}

void release_from_owner(SceneData& scene, NodeId top) {
    const NodeId owner = scene.extras(top).owner;
    if (owner == no_node) return;
    for (NodeId id = top; id != no_node;) {
        const bool own = scene.extras(id).owner == owner;
        if (own) scene.extras_for(id).owner = no_node;
        if (own && scene.world.drawable(id).posing != no_posing) {
            scene.node(id).set(Geometry{scene.node(id).mesh()});
            scene.world.set_posing(id, no_posing);
        }
        id = scene.world.hierarchy().next_in_walk(id, top, own);
    }
}

}  // namespace dio
