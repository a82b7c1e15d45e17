#include <algorithm>

#include "diorama/scene/scene_data.h"

namespace dio {
namespace {

template <class Field>
void set_state(const Located& found, Field NodeState::* field, Field value) {
    PropertyTraits<Field>::check(value, {});
    NodeState state = found.scene.world.drawable(found.id).own;
    state.*field = value;
    found.scene.world.set_state(found.id, state);
}

}  // namespace

void NodeOptions::describe(PropertyList<NodeOptions>& list) {
    list.name("Node", "What nodes of every type have.");
    list.add("name", &NodeOptions::name, "For finding it.");
    list.add("position", &NodeOptions::position, "Meters, in the parent's space.");
    list.add("rotation", &NodeOptions::rotation, "Degrees of pitch (X), turn (Y) and roll (Z).");
    list.add("scale", &NodeOptions::scale, "A negative scale mirrors.");
    list.add("visible", &NodeOptions::visible, "False hides what is below it too.");
    list.add("pickable", &NodeOptions::pickable, "False lets rays through it and what is below it.");
    list.add("layers", &NodeOptions::layers, "The layers that it is on, a bit each; 0 for the parent's.");
    list.add("sorting", &NodeOptions::sorting, "The order of drawing.");
    list.add("culling", &NodeOptions::culling, "Whether it is skipped when outside the view.");
    list.add("casts_shadows", &NodeOptions::casts_shadows, "False holds for what is below it too.");
    list.add("receives_shadows", &NodeOptions::receives_shadows, "False holds for what is below it too.");
    list.add("show_axes", &NodeOptions::show_axes, "Draw its X axis red, Y green and Z blue.");
    list.add("tags", &NodeOptions::tags, "Words of the program's own.");
}

NodeOptions Node::options() const {
    const auto [scene, id] = locate(*this);
    const NodeState state = scene.world.drawable(id).own;
    const Extras& extras = scene.extras(id);
    return {extras.name,
            position(),
            rotation(),
            scale(),
            state.visible,
            state.pickable,
            state.layers,
            state.sorting,
            state.culling,
            state.casts_shadows,
            state.receives_shadows,
            scene.with_axes.contains(id),
            extras.tags};
}

void Node::set_options(const NodeOptions& options) const {
    const auto [scene, id] = locate_to_edit(*this);
    check_properties(options);
    scene.rename(id, options.name);
    set_position(options.position);
    if (options.rotation != rotation()) set_rotation(options.rotation);
    set_scale(options.scale);
    scene.world.set_state(id, options.state());
    show_axes(options.show_axes);
    if (options.tags != scene.extras(id).tags) scene.extras_for(id).tags = options.tags;
}

std::string Node::name() const {
    const auto [scene, id] = locate(*this);
    return scene.extras(id).name;
}

void Node::set_name(std::string name) const {
    const auto [scene, id] = locate_to_edit(*this);
    scene.rename(id, std::move(name));
}

bool Node::visible() const {
    const auto [scene, id] = locate(*this);
    return scene.world.drawable(id).own.visible;
}

bool Node::pickable() const {
    const auto [scene, id] = locate(*this);
    return scene.world.drawable(id).own.pickable;
}

void Node::set_visible(bool visible) const { set_state(locate_to_edit(*this), &NodeState::visible, visible); }
void Node::set_pickable(bool pickable) const { set_state(locate_to_edit(*this), &NodeState::pickable, pickable); }
void Node::set_layers(LayerMask layers) const { set_state(locate_to_edit(*this), &NodeState::layers, layers); }
void Node::set_sorting(Sorting sorting) const { set_state(locate_to_edit(*this), &NodeState::sorting, sorting); }
void Node::set_culling(Culling culling) const { set_state(locate_to_edit(*this), &NodeState::culling, culling); }
void Node::set_casts_shadows(bool casts) const { set_state(locate_to_edit(*this), &NodeState::casts_shadows, casts); }
void Node::set_receives_shadows(bool receives) const {
    set_state(locate_to_edit(*this), &NodeState::receives_shadows, receives);
}

void Node::show_axes(bool show) const {
    const auto [scene, id] = locate(*this);
    if (show ? scene.with_axes.insert(id).second : scene.with_axes.erase(id) > 0) scene.world.note_change();
}

bool Node::has_tag(std::string_view tag) const {
    const auto [scene, id] = locate(*this);
    return std::ranges::count(scene.extras(id).tags, tag) > 0;
}

void Node::add_tag(std::string tag) const {
    const auto [scene, id] = locate_to_edit(*this);
    if (!has_tag(tag)) scene.extras_for(id).tags.push_back(std::move(tag));
}

void Node::remove_tag(std::string_view tag) const {
    const auto [scene, id] = locate_to_edit(*this);
    if (has_tag(tag)) std::erase(scene.extras_for(id).tags, tag);
}

}  // namespace dio
