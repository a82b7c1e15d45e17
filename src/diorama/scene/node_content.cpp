#include "diorama/asset/mesh_tools.h"
#include "diorama/core/fail.h"
#include "diorama/scene/driver.h"
#include "diorama/scene/model.h"
#include "diorama/scene/parts.h"
#include "diorama/scene/scene_data.h"
#include "diorama/world/pose.h"

namespace dio {
namespace {

/// Whether the options say nothing but where the node is.
bool is_plain(const NodeOptions& options) {
    return options.name.empty() && options.tags.empty() && !options.show_axes && options.state() == NodeState{};
}

/// All that can fail about a content, done before the scene is touched.
struct Prepared {
    ContentId content;
    Parts parts;
};

/// `place` is the node, or the parent that it is about to get.
Prepared prepare(SceneData& scene, NodeId place, const Type& type, const Object& value, const Driver* previous) {
    scene.check_changeable();
    Parts parts;
    if (type.has_parts() || type.make_copies != nullptr) type.properties->check(value);
    if (type.make_parts != nullptr) parts = type.make_parts(value);
    std::shared_ptr<Driver> driver = type.make_driver == nullptr ? nullptr : type.make_driver(value, previous);
    if (driver) parts = driver->parts;
    if (parts.model && (previous == nullptr || previous->parts.model != parts.model)) check_parts(scene, parts);
    std::shared_ptr<const Copying> copying;
    if (type.make_copies != nullptr) {
        copying = at_place([&] { return type.name(); },
                           [&] { return std::make_shared<const Copying>(type.make_copies(value)); });
        at_place([&] { return type.name() + ".master"; }, [&] { check_copying(scene, place, *copying); });
    }
    const ContentId content = scene.contents.acquire(type, value, std::move(copying), std::move(driver));
    return {content, std::move(parts)};
}

void finish(SceneData& scene, NodeId id, const Type& type, Parts& parts) {
    if (type.has_parts()) set_parts(scene, id, std::move(parts));
    if (type.make_copies != nullptr) scene.copies.note_change(scene.node(id));
    if (type.settle == nullptr) return;
    Node node = scene.node(id);
    type.settle(*std::shared_ptr(scene.content(id).value), node);
}

void replace_content(SceneData& scene, NodeId id, const Object& properties, const Driver* previous) {
    const Type& type = *scene.content(id).type;
    Prepared prepared = prepare(scene, id, type, properties, previous);
    const ContentId old = std::exchange(scene.slots[id].content, prepared.content);
    scene.contents.relist(old, prepared.content);
    if (const MeshId mesh = scene.content(id).mesh; mesh != scene.world.drawable(id).mesh) {
        scene.world.set_mesh(id, scene.world.looks().retain_mesh(mesh));
        scene.world.set_posing(id, no_posing);
    }
    scene.contents.release(old);
    scene.world.note_edit(id);
    finish(scene, id, type, prepared.parts);
}

}  // namespace

Node Node::add(const Type& type, const Object& properties, const NodeOptions& options) const {
    const auto [scene, parent] = locate(*this);
    const bool plain = is_plain(options);
    if (!plain || !is_finite(options.position + DVec3(options.rotation + options.scale))) check_properties(options);
    scene.handles.cover(scene.world.next_id(), scene);
    Prepared prepared = prepare(scene, parent, type, properties, nullptr);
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
    replace_content(scene, id, properties, scene.content(id).driver.get());
}

void remake_parts(SceneData& scene, NodeId owner) {
    replace_content(scene, owner, *std::shared_ptr(scene.content(owner).value), nullptr);
}

SharedMesh Node::mesh() const {
    const auto [scene, id] = locate(*this);
    const Drawable& drawable = scene.world.drawable(id);
    if (drawable.posing == no_posing) return scene.world.looks().mesh(drawable.mesh).mesh;
    const Posing& posing = scene.world.looks().posing(drawable.posing);
    const auto& [posed, placement] = posing.pose->mesh(posing.part);
    if (placement == Affine{}) return posed;
    Mesh moved = posed->data();
    transform(moved, placement);
    return moved;
}

}  // namespace dio
