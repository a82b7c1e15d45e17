#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/scene/parts.h"
#include "diorama/scene/scene_data.h"

namespace dio {
namespace {

Located locate_to_paint(Node node, const char* call = __builtin_FUNCTION()) {
    const Located found = locate_to_edit(node, call);
    found.scene.check_changeable();
    return found;
}

/// Takes over one use of the material.
void paint(SceneData& scene, NodeId id, MaterialId material) {
    scene.world.set_material(id, material);
    const Type& type = *scene.content(id).type;
    if (type.has_parts()) repaint_parts(scene, id);
    if (type.make_copies != nullptr) scene.copies.note_change(scene.node(id));
}

}  // namespace

Material Node::material() const {
    const auto [scene, id] = locate(*this);
    return scene.world.looks().material(scene.world.drawable(id).material);
}

void Node::set_material(const Material& material) const {
    const auto [scene, id] = locate_to_paint(*this);
    paint(scene, id, scene.world.looks().add_material(material));
}

void Node::edit_material(const FunctionRef<void(Material&)>& edit) const {
    const auto [scene, id] = locate_to_paint(*this);
    std::vector<Node> targets;
    for (const Node part : scene.extras(id).part_nodes) {
        if (part && part.owner() == *this && scene.world.drawable(locate(part).id).mesh != no_mesh)
            targets.push_back(part);
    }
    if (targets.empty()) {
        Material edited = material();
        edit(edited);
        set_material(edited);
    }
    for (const Node part : targets) part.edit_material(edit);
}

void Node::use_material(std::string_view name) const {
    const auto [scene, id] = locate_to_paint(*this);
    const auto found = scene.library.find(name);
    if (found == scene.library.end()) fail("Node.material: the scene's library has no material {}", in_quotes(name));
    paint(scene, id, scene.world.looks().retain_material(found->second));
}

void Node::use_material(std::size_t index) const {
    const std::vector<std::string>& names = locate(*this).scene.library_order;
    if (index >= names.size())
        fail("Node.material: the scene's library has {} materials, and so no number {}", names.size(), index);
    use_material(std::string(names[index]));
}

std::string Node::used_material() const {
    const auto [scene, id] = locate(*this);
    return std::string(scene.library_name(scene.world.drawable(id).material));
}

void Node::reset_material() const {
    const auto [scene, id] = locate_to_paint(*this);
    paint(scene, id,
          scene.is_part(id) ? original_material(scene, id) : scene.world.looks().retain_material(default_material));
}

}  // namespace dio
