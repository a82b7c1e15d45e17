#include "diorama/core/fail.h"
#include "diorama/scene/parts.h"
#include "diorama/scene/scene_data.h"

namespace dio {
namespace {

/// Calls `visit(id)` for what is below `top`, parents first, until it returns true.
template <class Visit>
NodeId search_below(const SceneData& scene, NodeId top, const Visit& visit) {
    const Hierarchy& tree = scene.world.hierarchy();
    NodeId id = tree.next_in_walk(top, top);
    while (id != no_node && (scene.is_copy(id) || !visit(id))) id = tree.next_in_walk(id, top);
    return id;
}

template <class Step>
NodeId neighbor(const SceneData& scene, NodeId id, Step step) {
    const Hierarchy& tree = scene.world.hierarchy();
    NodeId other = (tree.*step)(id);
    while (other != no_node && scene.is_copy(other)) other = (tree.*step)(other);
    return other;
}

void move_node(SceneData& scene, NodeId id, NodeId parent, NodeId before) {
    scene.check_changeable();
    if (before == id) return;
    release_from_owner(scene, id);
    scene.world.move(id, parent, before);
}

}  // namespace

Node::operator bool() const {
    NodeId id = 0;
    return find_scene(*this, id) != nullptr;
}

Scene& Node::scene() const { return *locate(*this).scene.owner; }

void Node::remove() const {
    const auto [scene, id] = locate_to_edit(*this);
    scene.check_changeable();
    scene.destroy(id);
    scene.attachments.tidy();
}

void Node::remove_children() const {
    const auto [scene, id] = locate(*this);
    scene.check_changeable();
    for (NodeId child = scene.world.hierarchy().first_child(id); child != no_node;) {
        const NodeId doomed = std::exchange(child, scene.world.hierarchy().next_sibling(child));
        if (!scene.is_copy(doomed)) scene.destroy(doomed);
    }
    scene.attachments.tidy();
}

Node Node::parent() const {
    const auto [scene, id] = locate(*this);
    return scene.node(scene.world.hierarchy().parent(id));
}

void Node::set_parent(Node parent, Keep keep) const {
    const auto [scene, id] = locate_to_edit(*this);
    const Located target = locate(parent);
    if (&target.scene != &scene) fail("Node.set_parent: the new parent is in another scene");
    if (scene.world.hierarchy().is_within(target.id, id)) fail("Node.set_parent: a node cannot be its own ancestor");
    if (keep == Keep::local_transform) {
        move_node(scene, id, target.id, no_node);
        return;
    }
    const Transform local = decompose(relative_to(parent.world_transform(), world_transform()));
    if (!is_finite(local.position) || !is_finite(local.scale))
        fail("Node.set_parent: the new parent has a scale of zero");
    move_node(scene, id, target.id, no_node);
    set_position(local.position);
    set_orientation(local.rotation);
    set_scale(local.scale);
}

std::vector<Node> Node::children() const {
    const auto [scene, id] = locate(*this);
    std::vector<Node> found;
    for (NodeId child = scene.world.hierarchy().first_child(id); child != no_node;
         child = scene.world.hierarchy().next_sibling(child)) {
        if (!scene.is_copy(child)) found.push_back(scene.node(child));
    }
    return found;
}

std::vector<Node> Node::descendants() const {
    const Located top = locate(*this);
    std::vector<Node> found;
    search_below(top.scene, top.id, [&](NodeId id) {
        found.push_back(top.scene.node(id));
        return false;
    });
    return found;
}

Node Node::find(std::string_view name) const {
    const Located top = locate(*this);
    const SceneData& scene = top.scene;
    const auto known = scene.names.find(std::string(name));
    if (known == scene.names.end()) return {};
    if (known->second.count > 1) {
        return scene.node(search_below(scene, top.id, [&](NodeId id) { return scene.extras(id).name == name; }));
    }
    const NodeId only = known->second.mixed;
    const bool below = top.id == root_node || (only != top.id && scene.world.hierarchy().is_within(only, top.id));
    return below ? scene.node(only) : Node();
}

std::vector<Node> Node::find_tagged(std::string_view tag) const {
    std::vector<Node> found = descendants();
    std::erase_if(found, [&](Node node) { return !node.has_tag(tag); });
    return found;
}

Node Node::owner() const {
    const auto [scene, id] = locate(*this);
    return scene.is_part(id) ? scene.node(scene.extras(id).owner) : *this;
}

void Node::order_earlier() const {
    const auto [scene, id] = locate_to_edit(*this);
    const NodeId previous = neighbor(scene, id, &Hierarchy::previous_sibling);
    if (previous != no_node) move_node(scene, id, scene.world.hierarchy().parent(id), previous);
}

void Node::order_later() const {
    const auto [scene, id] = locate_to_edit(*this);
    const Hierarchy& tree = scene.world.hierarchy();
    const NodeId next = neighbor(scene, id, &Hierarchy::next_sibling);
    if (next != no_node) move_node(scene, id, tree.parent(id), tree.next_sibling(next));
}

void Node::order_first() const {
    const auto [scene, id] = locate_to_edit(*this);
    const NodeId parent = scene.world.hierarchy().parent(id);
    move_node(scene, id, parent, scene.world.hierarchy().first_child(parent));
}

void Node::order_last() const {
    const auto [scene, id] = locate_to_edit(*this);
    move_node(scene, id, scene.world.hierarchy().parent(id), no_node);
}

}  // namespace dio
