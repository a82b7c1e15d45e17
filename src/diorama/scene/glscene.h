#pragma once

#include "diorama/formats/form.h"
#include "diorama/scene/node.h"

/// How the objects of GLScene's scenes and forms become nodes; docs/glscene.md has an example.
namespace dio::glscene {

/// One object on its way into a scene.
class Import {
public:
    Import(const Import&) = delete;
    Import& operator=(const Import&) = delete;

    /// Those of its properties that nobody asks for are reported as lost.
    const Component& object;
    /// Where its node will stand; as the form says, unless this is changed before add().
    Transform placement{};

    /// Makes the object's node; call it once. `fit` moves a shape to where GLScene has it in the object's own space.
    /// If that would move anything else, the object becomes a Group with the shape inside. Returns the shape.
    template <NodeType T>
    Node add(T properties, const Transform& fit = {}) {
        return add(type_of<T>(), Boxed<T>(std::move(properties)), fit);
    }
    /// The same, with the object's material.
    template <NodeType T>
    Node add_solid(T properties, const Transform& fit = {}) {
        const Node node = add(std::move(properties), fit);
        dress(node, [](Material& /*material*/) {});
        return node;
    }

    /// The object's own material, or that of its library.
    [[nodiscard]] virtual Material material() = 0;
    /// Gives a node that material. It follows the scene's library, unless `edit` changes something.
    virtual void dress(Node node, const FunctionRef<void(Material&)>& edit) = 0;
    /// The component that a property names, such as a font. Null if there is none.
    [[nodiscard]] const Component* component(std::string_view key) { return component(object, key); }
    [[nodiscard]] virtual const Component* component(const Properties& owner, std::string_view key) = 0;
    /// A file that the form names. A missing one gets a warning.
    [[nodiscard]] virtual std::optional<std::filesystem::path> find_file(std::string_view name) = 0;
    /// Once all nodes exist, calls `use` with that of the object which a property names, if there is one.
    virtual void link(std::string_view key, std::function<void(Node)> use) = 0;
    /// The same for an object's name, such as its own or one from a collection.
    virtual void link_to(const std::string& name, std::function<void(Node)> use) = 0;
    /// A material of the library that a property names, to be changed for all that use it. Null if there is none.
    [[nodiscard]] virtual Material* library_material(std::string_view library_key, const std::string& name) = 0;
    /// Of the form's viewer, in pixels.
    [[nodiscard]] virtual Size viewer_size() const = 0;
    /// Adds to the list of what could not be carried over.
    virtual void lose(std::string_view what) = 0;

protected:
    explicit Import(const Component& component) : object(component) {}
    ~Import() = default;
    virtual Node add(const Type& type, const Object& properties, const Transform& fit) = 0;
};

/// Calls add() or add_solid(). If it throws an Error, the object becomes a Group, and the cause is reported.
using Converter = void (*)(Import& import);

/// Adds a class such as "TGLCube" to the table, or replaces it. Call it before other threads load.
/// The name ignores letter case, and stands for "TCube", "TVXCube" and "TgxCube" too.
void register_class(std::string_view name, Converter convert);

/// Gives an object's node what its "EffectsData" holds. With no reader, effects are reported as lost.
using EffectsReader = void (*)(Import& import, Node node);
[[nodiscard]] EffectsReader& effects_reader();

/// The X, Y and Z of the items of "Nodes".
[[nodiscard]] std::vector<Vec3> read_points(const Properties& owner);
/// The divisions of each span between those: 1, unless "SplineMode" asks for a curve.
[[nodiscard]] int read_spline(const Properties& owner);
/// The size of a property, which is never quite zero.
[[nodiscard]] float read_length(const Properties& owner, std::string_view key, float usual);
/// Gives a node the object's "LineColor", "LineWidth" and "LinePattern".
void dress_lines(Import& import, Node node);

}  // namespace dio::glscene
