#include "diorama/core/fail.h"
#include "diorama/scene/camera.h"
#include "diorama/scene/model.h"
#include "diorama/scene/parts.h"
#include "diorama/scene/scene_data.h"

namespace dio {
namespace {

/// Whether the options say nothing but where the node is.
bool is_plain(const NodeOptions& options) {
    return options.name.empty() && options.tags.empty() && !options.show_axes &&
           NodeState{options.layers, options.visible, options.pickable, options.sorting, options.culling} ==
               NodeState{};
}

/// All that can fail about a content, done before the scene is touched.
struct Prepared {
    ContentId content;
    Parts parts;
};

/// `place` is the node, or the parent that it is about to get.
Prepared prepare(SceneData& scene, NodeId place, const Type& type, const Object& value) {
    scene.check_changeable();
    Parts parts;
    if (type.make_parts != nullptr || type.make_copies != nullptr) type.properties->check(value);
    if (type.make_parts != nullptr) parts = type.make_parts(value);
    if (parts.model) check_parts(scene, parts);
    std::shared_ptr<const Copying> copying;
    if (type.make_copies != nullptr) {
        copying = at_place([&] { return type.name(); },
                           [&] { return std::make_shared<const Copying>(type.make_copies(value)); });
        at_place([&] { return type.name() + ".master"; }, [&] { check_copying(scene, place, *copying); });
    }
    const ContentId content = scene.contents.acquire(type, value, std::move(copying));
    return {content, std::move(parts)};
}

void finish(SceneData& scene, NodeId id, const Type& type, Parts& parts) {
    if (type.make_parts != nullptr) set_parts(scene, id, std::move(parts));
    if (type.make_copies != nullptr) scene.copies.note_change(scene.node(id));
    if (&type == &type_of<Camera>()) scene.aim_camera(id);
}

}  // namespace

Node Node::add(const Type& type, const Object& properties, const NodeOptions& options) const {
    const auto [scene, parent] = locate(*this);
    const bool plain = is_plain(options);
    if (!plain || !is_finite(options.position + DVec3(options.rotation + options.scale))) check_properties(options);
    scene.handles.cover(scene.world.next_id(), scene);
    Prepared prepared = prepare(scene, parent, type, properties);
    const NodeId id = scene.create(parent, prepared.content,
                                   {options.position, rotation_from_angles(options.rotation), options.scale});
    scene.slots[id].angles = options.rotation;
    const Node node = scene.node(id);
    if (!plain) node.set_options(options);
    finish(scene, id, type, prepared.parts);
    return node;
}

Result<Ref<Model>> Node::load_model(const std::filesystem::path& file, const NodeOptions& options) const {
    static_cast<void>(locate(*this));
    if (file.empty()) return failure("no model file is named");
    return attempt([&] { return add<Model>({.file = file}, options); });
}

const Type& Node::type() const {
    const auto [scene, id] = locate(*this);
    return *scene.content(id).type;
}

const Object& Node::properties(const Type& type) const {
    const auto [scene, id] = locate(*this);
    const Content& content = scene.content(id);
    if (content.type != &type) fail("{}: the node is a {}", type.name(), content.type->name());
    return *content.value;
}

void Node::set_properties(const Type& type, const Object& properties) const {
    static_cast<void>(this->properties(type));
    const auto [scene, id] = locate_to_edit(*this);
    Prepared prepared = prepare(scene, id, type, properties);
    const ContentId old = std::exchange(scene.slots[id].content, prepared.content);
    scene.contents.relist(old, prepared.content);
    if (const MeshId mesh = scene.content(id).mesh; mesh != scene.world.drawable(id).mesh) {
        scene.world.set_mesh(id, scene.world.looks().retain_mesh(mesh));
    }
    scene.contents.release(old);
    scene.world.note_edit(id);
    finish(scene, id, type, prepared.parts);
}

SharedMesh Node::mesh() const {
    const auto [scene, id] = locate(*this);
    return scene.world.looks().mesh(scene.world.drawable(id).mesh).mesh;
}

}  // namespace dio
