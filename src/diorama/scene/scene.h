#pragma once

#include "diorama/core/timers.h"
#include "diorama/scene/debug_lines.h"
#include "diorama/scene/queries.h"

namespace dio {

struct SceneData;

/// A tree of nodes, with its own time. It belongs to one thread, and needs no window or driver.
/// It may be destroyed at any moment, inside its own callbacks too.
class Scene {
public:
    Scene();
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    ~Scene();

    /// The parent of the nodes at the top. It cannot be moved, changed or removed.
    [[nodiscard]] Node root() const;
    template <NodeType T>
    Ref<T> add(T properties = {}, const NodeOptions& options = {}) {
        return root().add<T>(std::move(properties), options);
    }
    /// The first node with this name, or no node.
    [[nodiscard]] Node find(std::string_view name) const { return root().find(name); }
    /// Removes all nodes, and empties the library and its paths. Timers and the callbacks of on_update() stay.
    void clear();

    /// Adds a model file as one Model node.
    [[nodiscard]] Result<Ref<Model>> load_model(const std::filesystem::path& file, const NodeOptions& options = {}) {
        return root().load_model(file, options);
    }
    /// Adds a scene file or a model file, and returns the nodes at its top. A failure changes nothing.
    [[nodiscard]] Result<std::vector<Node>> load(const std::filesystem::path& file);
    /// A .dio file holds the whole scene; a model format holds what is visible. A failure leaves any old file whole.
    [[nodiscard]] Result<> save(const std::filesystem::path& file) const;

    /// Adds a material to the library, or changes it for all the nodes that use it.
    void define_material(std::string_view name, Material material);
    [[nodiscard]] std::optional<Material> find_material(std::string_view name) const;
    /// By its place in material_names().
    [[nodiscard]] std::optional<Material> find_material(std::size_t index) const;
    /// In the order in which they were first defined.
    [[nodiscard]] std::vector<std::string> material_names() const;
    /// Adds a folder or archive in which scripts, scene files and load_texture() seek the images that are not where
    /// their names say. Those added first are tried first. Scripts and scene files hold them too.
    void add_texture_path(const std::filesystem::path& folder);
    [[nodiscard]] const std::vector<std::filesystem::path>& texture_paths() const;
    /// As load_image(), but with those paths.
    [[nodiscard]] Result<SharedImage> load_texture(const std::filesystem::path& file) const;
    /// Defines or redefines the materials of a script, and returns their names. A failure changes nothing.
    [[nodiscard]] Result<std::vector<std::string>> load_materials(const std::filesystem::path& file);
    /// Writes the library as a script. load() and save() do the same for a .materials file.
    [[nodiscard]] Result<> save_materials(const std::filesystem::path& file) const;

    /// The nearest visible, pickable triangle on a ray.
    [[nodiscard]] std::optional<Hit> cast(const Ray& ray, const RayOptions& options = {}) const;

    /// Advances time by one step: first the timers fire, then the behaviors run.
    void step(double seconds);
    void step(double seconds, const Input& input);
    /// Advances time in steps of a sixtieth of a second, and a shorter one for the rest.
    void advance(double seconds);
    /// Seconds stepped so far.
    [[nodiscard]] double time() const;
    [[nodiscard]] Timers& timers();
    /// Runs at each step, among the behaviors.
    AnyAttached on_update(std::function<void(const Tick&)> update);
    /// Seconds that can pass before a step could change anything; 0 while there are behaviors.
    [[nodiscard]] double seconds_at_rest() const;

    [[nodiscard]] DebugLines& debug_lines();

private:
    friend class View;

    std::shared_ptr<SceneData> data_;
};

}  // namespace dio
