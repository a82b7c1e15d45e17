#include "diorama/scene/scene_data.h"

#include "diorama/core/fail.h"
#include "diorama/scene/driving.h"
#include "diorama/scene/geometry.h"
#include "diorama/scene/group.h"

namespace dio {

void fail_stale(Node node, const char* call) {
    fail("Node.{}: {}", call,
         node == Node() ? "there is no node; a search found nothing, or none was ever assigned"
                        : "the node has been removed");
}

void fail_root(const char* call) { fail("Node.{}: the scene's root cannot be changed; put nodes in a Group", call); }

void SceneData::fail_in_pass() {
    fail("Scene: nodes and materials cannot be added, changed or removed inside a render pass");
}

SceneData::SceneData(Scene& scene) : owner(&scene), world(handles.cover(root_node, *this)) {
    extras_pool.add({});
    slots.push_back({contents.acquire(type_of<Group>(), Boxed(Group{})), 0, Vec3(0)});
    // No other node can have this content, since no other has this mesh.
    copy_content = contents.acquire(type_of<Geometry>(), Boxed(Geometry{Mesh()}));
}

void SceneData::close() {
    owner = nullptr;
    handles.give_back(world);
    attachments.detach_all();
    timers.clear();
}

Extras& SceneData::extras_for(NodeId id) {
    if (slots[id].extras == 0) slots[id].extras = extras_pool.add({});
    return extras_pool[slots[id].extras];
}

NodeId SceneData::create(NodeId parent, ContentId content, const Transform& transform) {
    const NodeId id = world.create(parent, transform, handles.cover(world.next_id(), *this));
    if (id == slots.size()) slots.resize(id + 1);
    slots[id] = {content, 0, Vec3(0)};
    contents.list(content, id);
    if (const MeshId mesh = contents[content].mesh; mesh != no_mesh)
        world.set_mesh(id, world.looks().retain_mesh(mesh));
    return id;
}

void SceneData::destroy_leaf(NodeId id) {
    const Slot slot = slots[id];
    if (slot.extras != 0) {
        rename(id, "");
        for (const auto& attachment : extras_pool.remove(slot.extras).attachments) attachments.detach(*attachment);
    }
    if (!with_axes.empty()) with_axes.erase(id);
    if (slot.content == copy_content) copies.note_removal(id);
    world.destroy(id);
    contents.unlist(slot.content);
    contents.release(slot.content);
}

void SceneData::destroy(NodeId top) {
    const Hierarchy& tree = world.hierarchy();
    for (NodeId id = top;;) {
        while (tree.first_child(id) != no_node) id = tree.first_child(id);
        const NodeId parent = tree.parent(id);
        destroy_leaf(id);
        if (id == top) return;
        id = parent;
    }
}

void SceneData::detach(Attachment& attachment) {
    attachments.detach(attachment);
    std::erase_if(extras_for(locate(attachment.node).id).attachments,
                  [&](const auto& other) { return other.get() == &attachment; });
    world.note_change();
}

void SceneData::rename(NodeId id, std::string name) {
    if (name == extras(id).name) return;
    std::string& current = extras_for(id).name;
    if (!current.empty()) {
        Namesakes& old = names[current];
        old.mixed ^= id;
        if (--old.count == 0) names.erase(current);
    }
    current = std::move(name);
    if (!current.empty()) {
        Namesakes& added = names[current];
        added.mixed ^= id;
        ++added.count;
    }
}

MaterialId SceneData::add_to_library(const std::string& name, const Material& material) {
    const MaterialId id = world.looks().add_changeable_material(material);
    library.emplace(name, id);
    library_order.push_back(name);
    return id;
}

void SceneData::shorten_library(std::size_t count) {
    for (; library_order.size() > count; library_order.pop_back()) {
        world.looks().release_material(library.extract(library_order.back()).mapped());
        unknown_in_library.erase(library_order.back());
    }
}

std::string_view SceneData::library_name(MaterialId material) const {
    const auto listed = library.find(world.looks().material_entry(material).name);
    return listed != library.end() && listed->second == material ? std::string_view(listed->first) : "";
}

void SceneData::update() {
    if (in_pass) return;
    if (!settling) settle(*this);
    world.update();
    copies.update(*this);
    if (!settling) settled_revision = world.revision();
}

}  // namespace dio
