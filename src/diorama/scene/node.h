#pragma once

#include <functional>
#include <optional>

#include "diorama/asset/material.h"
#include "diorama/core/function_ref.h"
#include "diorama/scene/attached.h"
#include "diorama/world/node_state.h"

namespace dio {

class Scene;
struct Hit;
struct Model;
template <class T>
class Ref;

/// What nodes of every type have.
struct NodeOptions {
    std::string name{};
    DVec3 position{0};     ///< Meters, in the parent's space.
    Vec3 rotation{0};      ///< Degrees of pitch (X), turn (Y) and roll (Z). It turns, then pitches, then rolls.
    Vec3 scale{1};         ///< A negative scale mirrors.
    bool visible = true;   ///< False hides what is below it too.
    bool pickable = true;  ///< False lets rays through it, and through what is below it.
    LayerMask layers = 0;  ///< 0 for the parent's.
    Sorting sorting = Sorting::inherit;
    Culling culling = Culling::inherit;
    bool casts_shadows = true;     ///< False holds for what is below it too.
    bool receives_shadows = true;  ///< Likewise.
    bool show_axes = false;        ///< X red, Y green, Z blue.
    std::vector<std::string> tags{};

    /// The part of them that is passed down the tree.
    [[nodiscard]] NodeState state() const {
        return {layers, visible, pickable, sorting, culling, casts_shadows, receives_shadows};
    }
    static void describe(PropertyList<NodeOptions>& list);
};

/// What stays as it is when a node gets another parent.
enum class Keep : std::uint8_t { local_transform, world_transform };

/// Names one object of a scene, in eight bytes that are copied freely. The scene owns the object.
/// Once that is removed, the Node tests false, and any other use throws an Error.
/// `node.turn(5)` and `node->turn(5)` are the same. A call that throws changes nothing.
class Node {
public:
    Node() = default;
    explicit Node(NodeHandle handle) : handle_(handle) {}

    explicit operator bool() const;
    bool operator==(const Node&) const = default;
    const Node* operator->() const { return this; }
    [[nodiscard]] NodeHandle handle() const { return handle_; }
    [[nodiscard]] Scene& scene() const;

    // The tree.

    /// Adds a last child.
    template <NodeType T>
    Ref<T> add(T properties = {}, const NodeOptions& options = {}) const {
        return Ref<T>(add(type_of<T>(), Boxed<T>(std::move(properties)), options).handle());
    }
    Node add(const Type& type, const Object& properties, const NodeOptions& options) const;
    /// As add<Model>(), but a bad file is returned as an error rather than thrown.
    [[nodiscard]] Result<Ref<Model>> load_model(const std::filesystem::path& file,
                                                const NodeOptions& options = {}) const;
    /// With all that is below it.
    void remove() const;
    void remove_children() const;

    /// Scene::root() for a node at the top, and no node for the root.
    [[nodiscard]] Node parent() const;
    /// Becomes the last child of a node of the same scene. Throws on a cycle.
    void set_parent(Node parent, Keep keep = Keep::local_transform) const;
    [[nodiscard]] std::vector<Node> children() const;
    /// All that is below it, parents first.
    [[nodiscard]] std::vector<Node> descendants() const;
    /// The first descendant with this name, or no node. A name that only one node has needs no search.
    [[nodiscard]] Node find(std::string_view name) const;
    [[nodiscard]] std::vector<Node> find_tagged(std::string_view tag) const;
    /// For a part of a model, the Model. For any other node, the node itself.
    [[nodiscard]] Node owner() const;
    /// These change its place among its siblings.
    void order_earlier() const;
    void order_later() const;
    void order_first() const;
    void order_last() const;

    // What NodeOptions describes.

    [[nodiscard]] NodeOptions options() const;
    void set_options(const NodeOptions& options) const;
    [[nodiscard]] std::string name() const;
    void set_name(std::string name) const;
    [[nodiscard]] bool visible() const;
    void set_visible(bool visible) const;
    [[nodiscard]] bool pickable() const;
    void set_pickable(bool pickable) const;
    void set_layers(LayerMask layers) const;
    void set_sorting(Sorting sorting) const;
    void set_culling(Culling culling) const;
    void set_casts_shadows(bool casts) const;
    void set_receives_shadows(bool receives) const;
    void show_axes(bool show = true) const;
    [[nodiscard]] bool has_tag(std::string_view tag) const;
    void add_tag(std::string tag) const;
    void remove_tag(std::string_view tag) const;

    // The transform, in the parent's space. Values must be finite.

    [[nodiscard]] DVec3 position() const;
    void set_position(const DVec3& position) const { store_position(position.x, position.y, position.z); }
    [[nodiscard]] Vec3 scale() const;
    void set_scale(const Vec3& scale) const;
    void set_scale(float scale) const { set_scale(Vec3(scale)); }
    /// The angles that were last set, or the smallest that fit if it has since been rotated otherwise.
    [[nodiscard]] Vec3 rotation() const;
    void set_rotation(const Vec3& degrees) const { store_rotation(degrees.x, degrees.y, degrees.z); }
    /// Each replaces one of the three angles.
    void set_pitch(float degrees) const;
    void set_turn(float degrees) const;
    void set_roll(float degrees) const;
    [[nodiscard]] Quat orientation() const;
    void set_orientation(const Quat& orientation) const;
    /// Its own +Z, +Y and +X. Cameras and lights face -Z, and so their left is -X.
    [[nodiscard]] Vec3 direction() const;
    [[nodiscard]] Vec3 up() const;
    [[nodiscard]] Vec3 left() const;
    /// Each keeps the other as nearly as it can.
    void set_direction(const Vec3& direction) const;
    void set_up(const Vec3& up) const;

    /// These rotate about its own axes, counter-clockwise when the axis points at the viewer.
    void rotate(const Vec3& axis, float degrees) const;
    void pitch(float degrees) const { rotate({1, 0, 0}, degrees); }
    void turn(float degrees) const { rotate({0, 1, 0}, degrees); }
    void roll(float degrees) const { rotate({0, 0, 1}, degrees); }
    void translate(const DVec3& offset) const { set_position(position() + offset); }
    void move(double meters) const { translate(DVec3(direction()) * meters); }
    void lift(double meters) const { translate(DVec3(up()) * meters); }
    void slide(double meters) const { translate(DVec3(left()) * meters); }

    // World space.

    [[nodiscard]] DVec3 world_position() const;
    void set_world_position(const DVec3& position) const;
    [[nodiscard]] Affine world_transform() const;
    [[nodiscard]] DMat4 local_matrix() const;
    [[nodiscard]] DMat4 world_matrix() const { return to_matrix(world_transform()); }
    [[nodiscard]] DMat4 inverse_world_matrix() const { return inverse(world_matrix()); }
    [[nodiscard]] DVec3 to_world(const DVec3& local) const { return world_transform().apply(local); }
    [[nodiscard]] DVec3 to_local(const DVec3& world) const { return world_transform().unapply(world); }
    /// Does nothing if it stands on the point.
    void point_at(const DVec3& point, const Vec3& up = {0, 1, 0}) const;
    void point_at(Node other, const Vec3& up = {0, 1, 0}) const { point_at(other.world_position(), up); }
    /// Swings around a point and then faces it. Pitch raises it, short of the poles; turn is about +Y.
    void orbit(const DVec3& center, float pitch_degrees, float turn_degrees) const;
    void orbit(Node center, float pitch_degrees, float turn_degrees) const {
        orbit(center.world_position(), pitch_degrees, turn_degrees);
    }
    [[nodiscard]] double distance_to(const DVec3& point) const { return distance(world_position(), point); }
    [[nodiscard]] double distance_to(Node other) const { return distance_to(other.world_position()); }
    [[nodiscard]] double distance_squared_to(const DVec3& point) const {
        return distance_squared(world_position(), point);
    }
    [[nodiscard]] double distance_squared_to(Node other) const { return distance_squared_to(other.world_position()); }

    // The triangles of this node, hidden or not, and of the visible nodes below it, in world space.

    /// Tight around the vertices, all of which it reads.
    [[nodiscard]] Aabb bounds() const;
    /// Whether the point is inside a closed mesh.
    [[nodiscard]] bool contains(const DVec3& point) const;
    [[nodiscard]] std::optional<Hit> cast(const Ray& ray) const;

    // The properties of its type. All throw if it has another type.

    [[nodiscard]] const Type& type() const;
    template <NodeType T>
    [[nodiscard]] bool is() const {
        return &type() == &type_of<T>();
    }
    /// No node if it has another type, or is no node itself.
    template <NodeType T>
    [[nodiscard]] Ref<T> as() const {
        return *this && is<T>() ? Ref<T>(handle_) : Ref<T>();
    }
    template <NodeType T>
    [[nodiscard]] T get() const {
        return unbox<T>(properties(type_of<T>()));
    }
    template <NodeType T, class Field>
    [[nodiscard]] Field get(Field T::* field) const {
        return unbox<T>(properties(type_of<T>())).*field;
    }
    template <NodeType T>
    void set(T properties) const {
        set_properties(type_of<T>(), Boxed<T>(std::move(properties)));
    }
    template <NodeType T, class Field>
    void set(Field T::* field, std::type_identity_t<Field> value) const {
        T changed = get<T>();
        changed.*field = std::move(value);
        set(std::move(changed));
    }
    /// For tools, which know a type only by its table. The reference is good until the next change.
    [[nodiscard]] const Object& properties(const Type& type) const;
    void set_properties(const Type& type, const Object& properties) const;
    /// What it draws itself, as it is posed; null for a Model or Actor, whose parts have the meshes.
    [[nodiscard]] SharedMesh mesh() const;

    // Materials. That of a Model or Proxy replaces those of its file or master.

    [[nodiscard]] Material material() const;
    void set_material(const Material& material) const;
    /// Changes one field of the material. On a Model, each part keeps the rest of its own.
    template <class Field>
    void set(Field Material::* field, const std::type_identity_t<Field>& value) const {
        edit_material([&](Material& material) { material.*field = value; });
    }
    /// Sets one of the material's uniforms.
    void set_uniform(const Uniform& uniform) const {
        edit_material([&](Material& material) { dio::set_uniform(material.uniforms, uniform); });
    }
    void edit_material(const FunctionRef<void(Material&)>& edit) const;
    /// Follows a material of the scene's library; see Scene::define_material(). Throws if there is none.
    /// Setting or editing the node's material afterward gives it a copy of its own, which follows no more.
    void use_material(std::string_view name) const;
    /// The same by its place in Scene::material_names().
    void use_material(std::size_t index) const;
    /// The name of the library's material that it follows; empty if it follows none.
    [[nodiscard]] std::string used_material() const;
    /// Back to the default material, or to those of its file or master.
    void reset_material() const;

    // Behaviors and effects. They run in the order in which they were attached.

    template <Attachable T>
    Attached<T> attach(T value = {}) const {
        return Attached<T>(attach(type_of<T>(), std::make_unique<Boxed<T>>(std::move(value))));
    }
    std::weak_ptr<Attachment> attach(const Type& type, std::unique_ptr<Object> value) const;
    /// A behavior that is not saved with the scene.
    AnyAttached on_update(std::function<void(Node&, const Tick&)> update) const;
    /// The first of this type. It tests false if there is none.
    template <Attachable T>
    [[nodiscard]] Attached<T> attached() const {
        return Attached<T>(attached(type_of<T>()));
    }

private:
    // In registers: a vector that was just put together in memory stalls the processor when it is read whole.
    void store_position(double x, double y, double z) const;
    void store_rotation(float pitch, float turn, float roll) const;
    [[nodiscard]] std::weak_ptr<Attachment> attached(const Type& type) const;

    NodeHandle handle_;
};

/// A type gives its Ref more calls by specializing this.
template <class T>
class Calls : public Node {
public:
    using Node::Node;
};

template <>
class Calls<Light> : public Node {
public:
    using Node::Node;
    /// All the set-up that shadows need.
    void set_shadows(bool shadows) const { set(&Light::shadows, shadows); }
    void set_shadows(const ShadowOptions& options) const {
        set(&Light::shadow, options);
        set_shadows(true);
    }
};

/// A Node whose type is known.
template <class T>
class Ref : public Calls<T> {
public:
    Ref() = default;

    const Ref* operator->() const { return this; }
    using Node::get;
    using Node::set;
    [[nodiscard]] T get() const { return Node::get<T>(); }
    void set(T properties) const { Node::set<T>(std::move(properties)); }

private:
    friend class Node;
    explicit Ref(NodeHandle handle) : Calls<T>(handle) {}
};

/// Where a ray meets a surface, in world space.
struct Hit {
    Node node;        ///< For a model or proxy, the Model or Proxy.
    Node part;        ///< The part of a model; otherwise the same as `node`.
    double distance;  ///< Meters from the ray's origin.
    DVec3 point;
    Vec3 normal;  ///< Toward the surface's front, whichever side was hit.
    std::uint32_t triangle;
    std::uint32_t instance;  ///< Which copy of an Instances node.
};

template <>
struct PropertyTraits<Node> : detail::PlainTraits<Node, PropertyKind::node> {
    static Value to_value(Node node) { return node ? Value{node.handle()} : Value{}; }
    static Node from_value(const Value& value) {
        return value.get_if<std::monostate>() != nullptr ? Node() : Node(detail::expect<NodeHandle>(value, "a node"));
    }
    /// A removed node is as good as none.
    static bool equal(Node a, Node b) { return a == b || (!a && !b); }
};

}  // namespace dio

template <>
struct std::hash<dio::Node> {
    std::size_t operator()(dio::Node node) const {
        return dio::Hash().add(std::bit_cast<std::uint64_t>(node.handle())).value();
    }
};
