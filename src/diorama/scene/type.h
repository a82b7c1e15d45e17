#pragma once

#include "diorama/asset/mesh_asset.h"
#include "diorama/core/property_list.h"
#include "diorama/scene/hooks.h"

namespace dio {

enum class TypeKind : std::uint8_t { node, behavior, effect, material };
constexpr auto enum_names(TypeKind /*tag*/) {
    return std::to_array<std::string_view>({"node", "behavior", "effect", "material"});
}

/// A type of node, behavior or effect, as the engine sees it. type_of<T>() finds these functions:
///
///     Mesh make_mesh(const T&);                  a node's shape; may return SharedMesh or a Result
///     Result<Parts> make_parts(const T&);        a node's own children
///     Result<Copying> make_copies(const T&);     a node that repeats another
///     SharedFigure make_figure(const T&);        a node that is drawn together with its like
///     shared_ptr<Driver> make_driver(const T&, const Driver* previous);
///                                                a node that changes with time; see scene/driver.h
///     void T::settle(Node&) const;               a node or behavior that follows others, before each picture or query
///     void T::draw(Node&, Frame&) const;         a node that adds to each picture
///     void T::update(Node&, const Tick&);        a behavior; may return false to detach itself
///     void T::apply(Node&, Frame&);              an effect, which may have `update` too
///
/// docs/extending.md has examples.
struct Type {
    TypeKind kind = TypeKind::node;
    const PropertyTable* properties = nullptr;
    /// Nodes with equal properties share one value and one mesh.
    bool shared = false;
    /// Its front is -Z, as a camera's is. T says so with a static member of this name.
    bool faces_negative_z = false;
    SharedMesh (*make_mesh)(const Object&) = nullptr;
    Parts (*make_parts)(const Object&) = nullptr;
    Copying (*make_copies)(const Object&) = nullptr;
    SharedFigure (*make_figure)(const Object&) = nullptr;
    std::shared_ptr<Driver> (*make_driver)(const Object&, const Driver*) = nullptr;
    void (*settle)(const Object&, Node&) = nullptr;
    void (*draw)(const Object&, Node&, Frame&) = nullptr;
    bool (*update)(Object&, Node&, const Tick&) = nullptr;
    void (*apply)(Object&, Node&, Frame&) = nullptr;

    [[nodiscard]] bool has_parts() const { return make_parts != nullptr || make_driver != nullptr; }
    /// Empty if the type has no `describe` function.
    [[nodiscard]] const std::string& name() const { return properties->name; }
};

namespace detail {

template <class T>
T unwrap(T value) {
    return value;
}
template <class T>
T unwrap(Result<T> result) {
    return or_throw(std::move(result));
}

template <std::size_t>
struct AnyField {
    template <class Field>
    operator Field() const;
};

/// Zero where that cannot be told.
template <class T, std::size_t... Known>
constexpr std::size_t count_fields() {
    if constexpr (!std::is_aggregate_v<T>) {
        return 0;
    } else if constexpr (requires { T{AnyField<Known>{}..., AnyField<0>{}}; }) {
        return count_fields<T, Known..., sizeof...(Known)>();
    } else {
        return requires { T{AnyField<Known>{}..., {}}; } ? 0 : sizeof...(Known);
    }
}

template <class T>
void find_node_hooks(Type& type) {
    if constexpr (requires(const T& value) { make_mesh(value); }) {
        type.make_mesh = [](const Object& object) { return SharedMesh(unwrap(make_mesh(unbox<T>(object)))); };
    }
    if constexpr (requires(const T& value) { make_parts(value); }) {
        type.make_parts = [](const Object& object) { return unwrap(make_parts(unbox<T>(object))); };
    }
    if constexpr (requires(const T& value) { make_copies(value); }) {
        type.make_copies = [](const Object& object) { return unwrap(make_copies(unbox<T>(object))); };
    }
    if constexpr (requires(const T& value) { make_figure(value); }) {
        type.make_figure = [](const Object& object) -> SharedFigure { return unwrap(make_figure(unbox<T>(object))); };
    }
    if constexpr (requires(const T& value, const Driver* previous) { make_driver(value, previous); }) {
        type.make_driver = [](const Object& object, const Driver* previous) -> std::shared_ptr<Driver> {
            return make_driver(unbox<T>(object), previous);
        };
    }
    if constexpr (requires(const T& value, Node& node, Frame& frame) { value.draw(node, frame); }) {
        type.draw = [](const Object& object, Node& node, Frame& frame) { unbox<T>(object).draw(node, frame); };
    }
    if constexpr (requires { T::faces_negative_z; }) type.faces_negative_z = T::faces_negative_z;
    // Values are compared by their properties, so a field that is no property rules sharing out.
    type.shared = type.make_mesh != nullptr && type.draw == nullptr && type.make_copies == nullptr &&
                  type.make_figure == nullptr && type.make_driver == nullptr && type.settle == nullptr &&
                  count_fields<T>() == type.properties->properties.size();
}

}  // namespace detail

template <class T>
concept Behavior = requires(T& value, Node& node, const Tick& tick) { value.update(node, tick); };
template <class T>
concept Effect = requires(T& value, Node& node, Frame& frame) { value.apply(node, frame); };
template <class T>
concept Attachable = Behavior<T> || Effect<T>;
template <class T>
concept NodeType = Described<T> && !Attachable<T>;

template <class T>
const Type& type_of() {
    static const Type result = [] {
        Type type{.properties = &properties_of<T>()};
        if constexpr (requires(const T& value, Node& node) { value.settle(node); }) {
            type.settle = [](const Object& object, Node& node) { unbox<T>(object).settle(node); };
        }
        if constexpr (NodeType<T>) detail::find_node_hooks<T>(type);
        if constexpr (Behavior<T>) {
            type.kind = TypeKind::behavior;
            type.update = [](Object& object, Node& node, const Tick& tick) {
                if constexpr (std::is_void_v<decltype(unbox<T>(object).update(node, tick))>) {
                    unbox<T>(object).update(node, tick);
                    return true;
                } else {
                    return unbox<T>(object).update(node, tick);
                }
            };
        }
        if constexpr (Effect<T>) {
            type.kind = TypeKind::effect;
            type.apply = [](Object& object, Node& node, Frame& frame) { unbox<T>(object).apply(node, frame); };
        }
        return type;
    }();
    return result;
}

/// Lets scene files and tools find a type by its name. Call it before other threads load scenes.
/// Throws if another type has the name, or a property has a name that scene files keep for themselves.
void register_type(const Type& type);
template <Described T>
void register_type() {
    register_type(type_of<T>());
}

[[nodiscard]] std::span<const Type* const> registered_types();
/// Ignores letter case. Null if there is none.
[[nodiscard]] const Type* find_type(std::string_view name);

}  // namespace dio
