#include "diorama/trace/receivers.h"

#include <unordered_set>

#include "diorama/asset/mesh_tools.h"
#include "diorama/scene/geometry.h"
#include "diorama/scene/group.h"
#include "diorama/scene/proxy.h"

namespace dio::trace {
namespace {

/// Whether its mesh is all that its type does.
bool is_mere_shape(const Type& type) {
    return type.draw == nullptr && type.settle == nullptr && type.make_copies == nullptr &&
           type.make_figure == nullptr && !type.has_parts();
}

/// The proxies that can turn into nodes of their own and still look the same.
std::unordered_set<NodeId> solvable_proxies(const SceneData& scene) {
    std::unordered_set<NodeId> proxies;
    const Hierarchy& tree = scene.world.hierarchy();
    for (const auto [id, content] : scene.contents.listed(type_of<Proxy>())) {
        bool plain = true;
        for (NodeId copy = tree.first_child(id); copy != no_node; copy = tree.next_sibling(copy)) {
            plain = plain && (!scene.is_copy(copy) ||
                              (scene.world.drawable(copy).posing == no_posing &&
                               !scene.copies.figures().contains(copy) && !is_sheared(scene.world.local_affine(copy))));
        }
        if (plain && scene.world.drawable(id).effective.visible) proxies.insert(id);
    }
    return proxies;
}

template <class T>
void change_type(SceneData& scene, NodeId id, const T& properties) {
    const ContentId content = scene.contents.acquire(type_of<T>(), Boxed<T>(properties));
    scene.contents.unlist(scene.slots[id].content);
    const ContentId old = std::exchange(scene.slots[id].content, content);
    scene.contents.list(content, id);
    scene.world.set_mesh(id, scene.world.looks().retain_mesh(scene.contents[content].mesh));
    scene.contents.release(old);
    scene.world.note_edit(id);
}

/// Notes the node that each copy has become.
void dissolve_proxy(SceneData& scene, NodeId proxy, std::map<NodeId, NodeId>& heirs) {
    World& world = scene.world;
    std::vector<NodeId> copies;
    for (NodeId id = world.hierarchy().first_child(proxy); id != no_node; id = world.hierarchy().next_sibling(id)) {
        if (scene.is_copy(id)) copies.push_back(id);
    }
    change_type(scene, proxy, Group{});
    for (const NodeId copy : copies) {
        const Drawable drawable = world.drawable(copy);
        const Transform placed = decompose(world.local_affine(copy));
        const Node heir = scene.node(proxy).add<Geometry>({world.looks().mesh(drawable.mesh).mesh},
                                                          {.position = placed.position, .scale = placed.scale});
        heir.set_orientation(placed.rotation);
        heir.set_material(world.looks().material(drawable.material));
        heirs[copy] = locate(heir).id;
    }
}

}  // namespace

std::vector<const Body*> find_receivers(const SceneData& scene, const TracedScene& traced) {
    const Hierarchy& tree = scene.world.hierarchy();
    const auto can_receive = [&](const Body& body) {
        const Material& material = body.look->material;
        return !material.unlit && material.alpha <= AlphaMode::blend && !body.look->is_glass() &&
               body.mesh->data().usage == MeshUsage::fixed && surface_area(body.mesh->data(), body.basis) > 1e-20;
    };
    const std::unordered_set<NodeId> proxies = solvable_proxies(scene);
    std::vector<const Body*> receivers;
    std::unordered_set<NodeId> dissolving;
    for (const Body& body : traced.bodies()) {
        const bool free = scene.is_copy(body.node) ? proxies.contains(tree.parent(body.node))
                                                   : is_mere_shape(*scene.content(body.node).type);
        if (!free || !can_receive(body)) continue;
        receivers.push_back(&body);
        dissolving.insert(scene.named_by(body.node));
    }

    // Copies that remain would show their master's light.
    std::unordered_set<NodeId> copied;
    std::vector<NodeId> copiers;
    scene.contents.for_each_list([&](const Type& type, std::span<const Contents::Listed> list) {
        for (const auto [id, content] : list) {
            if (type.make_copies != nullptr && !dissolving.contains(id)) copiers.push_back(id);
        }
    });
    while (!copiers.empty()) {
        const Node master(scene.content(copiers.back()).copying->master);
        copiers.pop_back();
        NodeId top = 0;
        if (find_scene(master, top) != &scene || copied.contains(top)) continue;
        for (NodeId id = top; id != no_node; id = tree.next_in_walk(id, top)) {
            if (copied.insert(id).second && scene.content(id).copying) copiers.push_back(id);
        }
    }
    std::erase_if(receivers, [&](const Body* body) { return copied.contains(body->node); });
    return receivers;
}

void apply_bake(SceneData& scene, std::span<const BakedNode> baked) {
    std::map<NodeId, NodeId> heirs;
    for (const BakedNode& item : baked) {
        if (scene.is_copy(item.node) && !heirs.contains(item.node))
            dissolve_proxy(scene, scene.named_by(item.node), heirs);
    }
    for (const auto& [source, mesh, material] : baked) {
        const NodeId id = heirs.contains(source) ? heirs.at(source) : source;
        if (scene.node(id).mesh() != mesh) change_type(scene, id, Geometry{mesh});
        scene.world.set_material(id, scene.world.looks().add_material(material));
    }
    for (const auto& [copy, heir] : heirs) scene.destroy(copy);
}

}  // namespace dio::trace
