#include "diorama/scene/glscene_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "diorama/asset/files.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/glscene_material.h"
#include "diorama/scene/background_color.h"
#include "diorama/scene/camera.h"
#include "diorama/scene/group.h"
#include "diorama/scene/scene.h"
#include "diorama/scene/scene_data.h"

namespace dio::glscene {
namespace {

/// Properties that change nothing that is seen. The angles are already in Direction and Up.
constexpr auto idle_keys = std::to_array<std::string_view>(
    {"Left", "Top", "Tag", "TagFloat", "Hint", "PitchAngle", "TurnAngle", "RollAngle", "ObjectsSorting",
     "VisibilityCulling", "AntiAliased", "UseBuildList", "Buffer.AntiAliasing", "Buffer.ContextOptions",
     "Buffer.DepthPrecision", "Buffer.ColorDepth"});

class FormLoader {
public:
    FormLoader(Scene& scene, const std::filesystem::path& file)
        : scene_(scene), source_(Source::open(file)), neighbors_(source_, files_), components_(read_form(source_)) {}

    std::vector<Node> load() {
        SceneData& data = locate(scene_.root()).scene;
        data.check_changeable();
        try {
            at_place([&] { return source_.name + where_; }, [&] { build(); });
            data.update();
        } catch (...) {
            for (const Node node : top_) node.remove();
            throw;
        }
        for (const auto& [key, material] : library_) scene_.define_material(material.name, material);
        for (const auto& [node, name] : followers_) {
            if (node) node.use_material(name);
        }
        report_losses();
        return top_;
    }

private:
    class ObjectImport final : public Import {
    public:
        ObjectImport(FormLoader& form, std::uint32_t index, Node parent)
            : Import(form.components_[index]), form_(form), index_(index), parent_(parent) {
            const Vec3 direction = normalize_or(object.vector("Direction", {0, 0, 1}), {0, 0, 1});
            placement.rotation = rotation_toward(direction, object.vector("Up", {0, 1, 0}));
            placement.position = object.vector("Position", Vec3(0));
            placement.scale = object.vector("Scale", Vec3(1));
            options_.name = object.name;
            options_.visible = object.flag("Visible", true);
            options_.pickable = object.flag("Pickable", true);
            options_.show_axes = object.flag("ShowAxes", false);
        }

        /// Returns the node that takes the object's children.
        Node run() {
            const Converter convert = find_class(object.class_name);
            const std::size_t links = form_.links_.size();
            const Result<> done = convert == nullptr ? Result<>() : attempt([&] { convert(*this); });
            if (convert == nullptr) lose("the class " + object.class_name);
            if (!done) {
                lose(fmt::format("{} ({})", object.class_name, done.error().message));
                if (node_) std::exchange(node_, {}).remove();
                form_.links_.resize(links);
            }
            if (!node_) Import::add(Group{});
            if (effects_reader() != nullptr && object.has("EffectsData")) {
                const Result<> read = attempt([&] { effects_reader()(*this, node_); });
                if (!read) lose(fmt::format("effects ({})", read.error().message));
            }
            if (convert != nullptr && done) form_.lose_unread(object, object.name);
            return node_;
        }

        Material material() override {
            if (const Material* shared = library_material()) return *shared;
            auto own = attempt([&] { return read_material(object, form_.neighbors_, form_.around_); });
            if (!own) lose(own.error().message);
            return own ? *std::move(own) : read_material({}, form_.neighbors_, form_.around_);
        }

        void dress(Node node, const FunctionRef<void(Material&)>& edit) override {
            Material edited = material();
            edit(edited);
            if (const Material* shared = library_material(); shared != nullptr && *shared == edited) {
                form_.followers_.emplace_back(node, shared->name);
            } else {
                node.set_material(edited);
            }
        }

        std::optional<std::filesystem::path> find_file(std::string_view name) override {
            return form_.neighbors_.find(name);
        }

        const Component* component(const Properties& owner, std::string_view key) override {
            const std::uint32_t index = form_.named(owner.text(key));
            return index == no_index ? nullptr : &form_.components_[index];
        }

        void link(std::string_view key, std::function<void(Node)> use) override {
            const std::string name = object.text(key);
            if (!name.empty()) form_.links_.push_back({index_, std::string(key), form_.named(name), std::move(use)});
        }

        void link_to(const std::string& name, std::function<void(Node)> use) override {
            if (!name.empty()) form_.links_.push_back({index_, name, form_.named(name), std::move(use)});
        }

        Material* library_material(std::string_view library_key, const std::string& name) override {
            const auto found = form_.library_.find({form_.named(object.text(library_key)), name});
            return found == form_.library_.end() ? nullptr : &found->second;
        }

        [[nodiscard]] Size viewer_size() const override { return form_.viewer_size_; }
        void lose(std::string_view what) override { form_.lose(what, object.name); }

    private:
        Node add(const Type& type, const Object& properties, const Transform& fit) override {
            if (node_) fail("add() is called twice");
            const auto place = [](Node node, const Transform& transform) {
                node.set_position(transform.position);
                node.set_orientation(transform.rotation);
                node.set_scale(transform.scale);
            };
            const bool fitted = fit != Transform{};
            const Vec3& scale = placement.scale;
            const bool is_even = scale.x == scale.y && scale.y == scale.z;
            if (fitted && (form_.depended_on_[index_] || (!is_even && fit.rotation != no_rotation))) {
                node_ = parent_.add<Group>({}, options_);
                place(node_, placement);
                const Node inner =
                    node_.add(type, properties, {.name = object.name.empty() ? "" : object.name + ' ' + type.name()});
                place(inner, fit);
                return inner;
            }
            node_ = parent_.add(type, properties, options_);
            place(node_,
                  {to_affine(placement).apply(fit.position), placement.rotation * fit.rotation, scale * fit.scale});
            return node_;
        }

        const Material* library_material() {
            const std::string name = object.text("Material.LibMaterialName");
            const Material* found = library_material("Material.MaterialLibrary", name);
            if (name.empty()) return nullptr;
            if (found == nullptr) {
                lose("the material " + in_quotes(name) + ", which the file lacks");
                return nullptr;
            }
            object.ignore("Material.");
            return found;
        }

        FormLoader& form_;
        std::uint32_t index_;
        Node parent_;
        NodeOptions options_;
        Node node_;
    };

    struct Link {
        std::uint32_t from = no_index;
        std::string key;
        std::uint32_t to = no_index;
        std::function<void(Node)> use;
    };

    void build() {
        survey();
        where_ = components_[0].place;
        if (std::ranges::count(scene_of_, no_index) == std::ssize(scene_of_)) fail("the form has no TGLScene");
        read_viewer();
        for (std::uint32_t index = 0; index < components_.size(); ++index) {
            if (class_key(visit(index).class_name) == "materiallibrary") add_library(index);
        }
        for (std::uint32_t index = 0; index < components_.size(); ++index) {
            if (scene_of_[index] != no_index) add_object(index);
        }
        for (const auto& [from, key, to, use] : links_) {
            const Component& component = visit(from);
            const Result<> done = attempt([&, &use = use, to = to] {
                if (to == no_index || !nodes_[to]) fail("it names no object of the scene");
                use(nodes_[to]);
            });
            if (!done) lose(fmt::format("{} ({})", key, done.error().message), component.name);
        }
        if (camera_ != no_index) show_camera();
    }

    const Component& visit(std::uint32_t index) {
        const Component& component = components_[index];
        where_ = component.place + ": " + on_one_line(component.name.empty() ? component.class_name : component.name);
        return component;
    }

    /// A name may have its form's before it.
    [[nodiscard]] std::uint32_t named(std::string_view name) const {
        const auto found = names_.find(lower_case(name.substr(name.rfind('.') + 1)));
        return found == names_.end() ? no_index : found->second;
    }

    void survey() {
        nodes_.resize(components_.size());
        depended_on_.resize(components_.size());
        for (std::uint32_t index = 0; index < components_.size(); ++index) {
            const Component& component = components_[index];
            if (!component.name.empty()) names_.emplace(lower_case(component.name), index);
            const std::uint32_t above = index == 0 ? no_index : scene_of_[component.parent];
            scene_of_.push_back(above == no_index && class_key(component.class_name) == "scene" ? index : above);
            if (index > 0) depended_on_[component.parent] = true;
        }
        for (std::uint32_t index = 0; index < components_.size(); ++index) {
            if (scene_of_[index] == no_index) continue;
            for (const char* key : {"TargetObject", "MasterObject"}) {
                if (!components_[index].has(key)) continue;
                if (const std::uint32_t other = named(visit(index).text(key)); other != no_index)
                    depended_on_[other] = true;
            }
        }
    }

    /// The first viewer that has a camera decides what is shown, and how.
    void read_viewer() {
        for (std::uint32_t index = 0; index < components_.size() && camera_ == no_index; ++index) {
            const std::string kind = class_key(components_[index].class_name);
            if (kind != "sceneviewer" && kind != "fullscreenviewer") continue;
            const std::uint32_t camera = named(visit(index).text("Camera"));
            if (camera == no_index || scene_of_[camera] == no_index) continue;
            camera_ = camera;
            viewer_ = components_[index];
        }
        viewer_size_ = {viewer_.integer("Width", 600, 1, 100000), viewer_.integer("Height", 400, 1, 100000)};
        shown_scene_ = camera_ != no_index ? scene_of_[camera_] : std::ranges::min(scene_of_);
        const Color sky = viewer_.color("Buffer.AmbientColor", {0.2F, 0.2F, 0.2F});
        Vec3 ambient(sky.r, sky.g, sky.b);
        bool has_lights = false;
        for (std::uint32_t index = 0; index < components_.size(); ++index) {
            if (scene_of_[index] != shown_scene_ || class_key(components_[index].class_name) != "lightsource") continue;
            const Color own = visit(index).color("Ambient", colors::black);
            if (components_[index].flag("Shining", true)) ambient += Vec3(own.r, own.g, own.b);
            has_lights = true;
        }
        if (has_lights) around_.ambient = ambient;
        around_.lighting = viewer_.flag("Buffer.Lighting", true);
        around_.culling = viewer_.flag("Buffer.FaceCulling", true);
    }

    void add_library(std::uint32_t index) {
        const Component& library = components_[index];
        const std::span<const Properties> items = library.items("Materials");
        std::vector<Material> materials =
            read_library(items, neighbors_, around_,
                         [&](const std::string& name, const Error& error) { lose(error.message, name); });
        for (std::size_t at = 0; at < items.size(); ++at) {
            Material& material = materials[at];
            const std::string own = material.name;
            if (library_.contains({index, own})) continue;
            int& tries = tries_[own];
            const auto is_taken = [&] {
                const std::optional<Material> known = scene_.find_material(material.name);
                return (known && *known != material) || !taken_.insert(material.name).second;
            };
            while (is_taken()) material.name = fmt::format("{} {}", own, ++tries + 1);
            lose_unread(items[at], own);
            library_.emplace(std::pair(index, own), std::move(material));
        }
    }

    void add_object(std::uint32_t index) {
        const Component& component = visit(index);
        if (index == shown_scene_) {
            nodes_[index] = scene_.root();
        } else if (index == scene_of_[index]) {
            nodes_[index] = top_.emplace_back(scene_.add<Group>({}, {.name = component.name, .visible = false}));
        } else {
            nodes_[index] = ObjectImport(*this, index, nodes_[component.parent]).run();
            if (component.parent == shown_scene_) top_.push_back(nodes_[index]);
        }
    }

    /// A view shows the first visible camera, so the others are hidden.
    void show_camera() {
        for (std::uint32_t index = 0; index < components_.size(); ++index) {
            if (!nodes_[index] || class_key(components_[index].class_name) != "camera") continue;
            const std::vector<Node> inside = nodes_[index].children();
            const Node camera = nodes_[index].is<Camera>() || inside.empty() ? nodes_[index] : inside[0];
            if (!camera.is<Camera>()) continue;
            camera.set_visible(index == camera_);
            if (index == camera_)
                camera.attach<BackgroundColor>({viewer_.color("Buffer.BackgroundColor", rgb(0xF0F0F0))});
        }
        if (viewer_.flag("Buffer.FogEnable", false)) lose("the fog", viewer_.name);
        viewer_.ignore("Buffer.Fog");
        lose_unread(viewer_, viewer_.name, "Buffer.");
    }

    void lose(std::string_view what, const std::string& owner) {
        std::vector<std::string>& owners = losses_[std::string(what)];
        if (owners.empty() || owner.empty() || owners.back() != owner) owners.push_back(owner);
    }

    void lose_unread(const Properties& properties, const std::string& owner, std::string_view prefix = {}) {
        for (const std::string& key : properties.unread()) {
            const auto is_key = [&](std::string_view other) { return same_ignoring_case(key, other); };
            if (!key.starts_with(prefix) || std::ranges::any_of(idle_keys, is_key)) continue;
            const std::size_t group_end = key.find('.', key.starts_with("Material.") ? 9 : prefix.size());
            if (is_key("BehavioursData") || is_key("EffectsData")) {
                lose(is_key("EffectsData") ? "effects" : "behaviors", owner);
            } else {
                lose(key.starts_with("On")
                         ? "event handlers"
                         : key.substr(0, key.starts_with("Material.Texture.") ? key.size() : group_end),
                     owner);
            }
        }
    }

    void report_losses() const {
        constexpr std::size_t most_kinds = 40;
        constexpr std::size_t most_owners = 3;
        std::vector<std::string> parts;
        for (const auto& [what, owners] : losses_) {
            std::vector<std::string> shown;
            for (const std::string& owner : std::span(owners).first(std::min(owners.size(), most_owners)))
                shown.push_back(owner.empty() ? "an unnamed object" : owner);
            if (owners.size() > most_owners) shown.push_back(fmt::format("{} more", owners.size() - most_owners));
            parts.push_back(on_one_line(fmt::format("{}: {}", what, fmt::join(shown, ", "))));
        }
        if (parts.size() > most_kinds) {
            parts.resize(most_kinds);
            parts.push_back(fmt::format("and {} more", losses_.size() - most_kinds));
        }
        if (!parts.empty()) warn("{}: these could not be carried over:\n  {}", source_.name, fmt::join(parts, "\n  "));
    }

    Scene& scene_;
    Source source_;
    ModelData files_;
    Neighbors neighbors_;
    std::vector<Component> components_;
    std::string where_;

    // One for each component.
    std::vector<std::uint32_t> scene_of_;
    std::vector<bool> depended_on_;  ///< It has children, or another object follows it.
    std::vector<Node> nodes_;

    std::map<std::string, std::uint32_t> names_;
    Component viewer_;
    Size viewer_size_;
    std::uint32_t camera_ = no_index;
    std::uint32_t shown_scene_ = no_index;
    Surroundings around_;

    /// By their library and their name there. Their own names are those that the scene will know.
    std::map<std::pair<std::uint32_t, std::string>, Material> library_;
    std::set<std::string> taken_;
    std::map<std::string, int> tries_;
    std::vector<std::pair<Node, std::string>> followers_;

    std::vector<Link> links_;
    std::vector<Node> top_;
    std::map<std::string, std::vector<std::string>> losses_;
};

}  // namespace

bool is_form_file(const std::filesystem::path& file) {
    const std::string extension = extension_of(file);
    return extension == ".gls" || extension == ".dfm" || extension == ".lfm";
}

std::vector<Node> read_form_file(Scene& scene, const std::filesystem::path& file) {
    return FormLoader(scene, file).load();
}

}  // namespace dio::glscene
