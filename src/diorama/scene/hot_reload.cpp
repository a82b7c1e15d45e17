#include "diorama/scene/hot_reload.h"

#include "diorama/asset/files.h"
#include "diorama/core/clock.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/file_cache.h"
#include "diorama/formats/image_files.h"
#include "diorama/formats/image_orientation.h"
#include "diorama/formats/model_files.h"
#include "diorama/formats/shader_files.h"
#include "diorama/scene/parts.h"
#include "diorama/scene/scene_data.h"
#include "diorama/scene/scene_file.h"

namespace dio {
namespace {

bool mentions_files(const PropertyShape& shape) {
    if (shape.kind == PropertyKind::list) return mentions_files(*shape.element);
    if (shape.kind == PropertyKind::record)
        return std::ranges::any_of(shape.fields->properties,
                                   [](const auto& field) { return mentions_files(field->shape()); });
    return shape.kind == PropertyKind::file || shape.kind == PropertyKind::image || shape.kind == PropertyKind::shader;
}

/// The pixels of one image under another name, so that the file of that name is watched and saved.
SharedImage renamed(const SharedImage& image, const std::filesystem::path& file) {
    if (image->file == file) return image;
    if (!image->encoded.empty()) return or_throw(decode_image(image->encoded, file));
    return std::make_shared<const ImageAsset>(*image->decoded(), file, std::string(), nullptr);
}

/// Returns whether it has changed the material.
bool keep_good_images(Material& material, const Material& old) {
    bool changed = false;
    const auto keep = [&](Texture& texture, const Texture& before) {
        if (!texture.image || texture.usable() || !before.usable()) return;
        warn("{}: cannot be shown; the material {} keeps its last good image",
             on_one_line(texture.image->file.string()), in_quotes(material.name));
        texture.image = renamed(before.image, texture.image->file);
        changed = true;
    };
    for (const auto member : material_textures) keep(material.*member, old.*member);
    for (std::size_t at = 0; at < std::min(material.layers.size(), old.layers.size()); ++at) {
        if (material.layers[at].layout == old.layers[at].layout)
            keep(material.layers[at].texture, old.layers[at].texture);
    }
    return changed;
}

}  // namespace

struct FileWatcher::State {
    using Path = std::filesystem::path;

    /// Gives the same answer for a file throughout one poll.
    bool has_changed(const Path& file) {
        if (file.empty()) return false;
        const auto [known, fresh] = verdicts.emplace(file, false);
        if (!fresh) return known->second;
        FileStamps& stamp = stamps[file];
        known->second = stamp.changed();
        if (known->second) ++FileStamps::noticed_changes;
        stamp = {};
        stamp.add(file);
        return known->second;
    }

    bool has_changed(const ImageAsset& image) { return has_changed(image.file); }
    bool has_changed(const ShaderAsset& shader) {
        bool changed = has_changed(shader.file);
        for (const Path& file : shader.included) changed |= has_changed(file);
        return changed;
    }

    template <class Load>
    void reload(const Load& load, int files = 1) {
        const Result<> done = attempt(load);
        if (!done) warn("{}; the last good version stays", done.error().message);
        reloaded += done ? files : 0;
    }

    /// Loads each changed asset once, however many use it.
    template <class Shared, class Load>
    void refresh(Shared& asset, std::map<Shared, Shared>& replacements, const Load& load) {
        if (!asset || !has_changed(*asset)) return;
        const auto [entry, fresh] = replacements.emplace(asset, asset);
        Shared& replacement = entry->second;
        if (fresh) reload([&] { replacement = or_throw(load()); });
        asset = replacement;
        replacements.emplace(asset, asset);
    }

    /// The image that has appeared in a texture path, for a file that was never where its name says. Else null.
    SharedImage arrival_of(const Path& file) {
        if (scene.texture_paths().empty() || once_present.contains(file)) return nullptr;
        const auto [entry, fresh] = arrivals.try_emplace(file);
        SharedImage& image = entry->second;
        if (!fresh) return image;
        if (locate_file(file)) {
            once_present.insert(file);
        } else if (const auto found = find_image_in(file.string(), scene.texture_paths())) {
            const bool changed = has_changed(*found);
            if (unreadable.insert(*found).second || changed) reload([&] { image = or_throw(load_image(*found)); });
            if (image) unreadable.erase(*found);
        }
        return image;
    }

    void refresh(SharedImage& image) {
        if (!image || image->file.empty()) return;
        if (const SharedImage late = arrival_of(image->file)) image = late;
        refresh(image, images, [&] {
            return load_image(image->file).map([&](const SharedImage& fresh) {
                return has_turn_voided(image->encoded) ? as_stored(fresh) : fresh;
            });
        });
        // A scene file that is loaded again gets empty images for those that have broken meanwhile.
        if (const auto good = good_before.find(image->file); image->image.empty() && good != good_before.end())
            image = good->second;
        if (!image->image.empty()) good_now.emplace(image->file, image);
    }
    void refresh(SharedShader& shader) {
        if (!shader || shader->file.empty()) return;
        SharedShader& last = last_shaders[shader->file];
        // A scene file or script that is loaded again brings shaders that know nothing of their earlier versions.
        if (last && !shader->fallback) {
            shader = last->code == shader->code || has_changed(*shader)
                         ? last
                         : std::make_shared<const ShaderAsset>(shader->name, shader->code, shader->file, last,
                                                               shader->included);
        }
        refresh(shader, shaders, [&] { return load_shader(shader->file, shader); });
        last = shader;
    }

    /// Replaces the assets in a value that have changed. Returns whether there were any, or it names a changed file.
    bool refresh(Value& value) {
        bool changed = false;
        if (auto* list = std::get_if<Value::List>(&value.data)) {
            for (Value& element : *list) changed |= refresh(element);
        } else if (auto* record = std::get_if<Value::Record>(&value.data)) {
            for (Member& member : *record) changed |= refresh(member.value);
        } else if (const auto* file = value.get_if<Path>(); file != nullptr && !file->empty()) {
            Path& found = places[*file];
            if (found.empty()) found = locate_file(*file).value_or(Path());
            changed = has_changed(found);
        } else if (auto* asset = std::get_if<Value::SharedAsset>(&value.data)) {
            const Value::SharedAsset before = *asset;
            if (SharedImage image = std::dynamic_pointer_cast<const ImageAsset>(before)) {
                refresh(image);
                *asset = image;
            } else if (SharedShader shader = std::dynamic_pointer_cast<const ShaderAsset>(before)) {
                refresh(shader);
                *asset = shader;
            }
            changed = *asset != before;
        }
        return changed;
    }

    /// A copy with the new assets; null if none of the object's files has changed.
    std::unique_ptr<Object> refreshed(const PropertyTable& table, const Object& object) {
        std::unique_ptr<Object> copy;
        for (const auto& property : table.properties) {
            if (!mentions_files(property->shape())) continue;
            Value value = property->get(object);
            if (!refresh(value)) continue;
            if (!copy) copy = table.copy(object);
            property->set(*copy, value);
        }
        return copy;
    }

    /// Adds the names of the library's materials that it changes to `redefined`.
    void reload_scene_file(SceneData& data, const Path& file, std::set<std::string>& redefined) {
        std::vector<Material> before;
        before.reserve(data.library_order.size());
        for (const std::string& name : data.library_order) before.push_back(*scene.find_material(name));
        if (extension_of(file) == scene_extension) {
            const std::vector<Node> old = data.nodes_by_file[file];
            data.nodes_by_file[file] = read_scene_file(data, file, LibraryNames::file_wins);
            for (const Node node : old) {
                if (node) node.remove();
            }
        } else {
            or_throw(scene.load_materials(file));
        }
        for (const Material& old : before) {
            Material material = *scene.find_material(old.name);
            if (keep_good_images(material, old)) scene.define_material(old.name, material);
            if (material != old) redefined.insert(old.name);
        }
    }

    void reload_scene_files(SceneData& data) {
        std::set<std::string> redefined;
        const auto is_stale = [&](const Path& file) {
            const auto saved = data.own_saves.find(file);
            if (has_changed(file) && (saved == data.own_saves.end() || saved->second.changed()))
                return extension_of(file) != scene_extension || data.nodes_by_file.contains(file);
            const auto bases = data.bases_by_file.find(file);
            return bases != data.bases_by_file.end() &&
                   std::ranges::any_of(bases->second,
                                       [&](const std::string& name) { return redefined.contains(name); });
        };
        // Each is loaded once at most, and may make others stale.
        std::vector<Path> waiting = data.files;
        while (true) {
            const auto next = std::ranges::find_if(waiting, is_stale);
            if (next == waiting.end()) return;
            reload([&] { reload_scene_file(data, *next, redefined); });
            waiting.erase(next);
        }
    }

    /// Whether a file that the model still names, such as its materials, is gone or blank. Its reader would go on
    /// without it. Images have their own last good versions.
    bool has_lost_a_file(const ModelData& model) {
        if (model.files.empty()) return false;
        const auto [verdict, fresh] = losses.emplace(model.files.back(), false);
        if (!fresh) return verdict->second;
        for (const Path& file : std::span(model.files).first(model.files.size() - 1)) {
            if (good_before.contains(file) || !trimmed(read_file(file).value_or("")).empty()) continue;
            const Result<SharedModel> now = load_model(model.files.back());
            const auto is_it = [&](const Path& other) {
                return same_ignoring_case(other.filename().string(), file.filename().string());
            };
            if (!now ||
                (std::ranges::none_of((*now)->files, is_it) && std::ranges::none_of((*now)->missing_files, is_it)))
                continue;
            warn("{}: it is missing or empty; the last good version stays", on_one_line(file.string()));
            return verdict->second = true;
        }
        return false;
    }

    bool has_changed(const ModelData& model) {
        bool changed = false;
        for (const Path& file : model.files) changed |= has_changed(file);
        for (const Path& file : model.missing_files) changed |= has_changed(file);
        return changed;
    }

    /// Nodes that share a content which must be made again.
    struct Stale {
        std::unique_ptr<Object> properties;
        std::vector<Node> nodes{};
    };

    void remake(SceneData& data, const Stale& stale) {
        bool first = true;
        for (const Node node : stale.nodes) {
            if (!node) continue;
            const NodeId id = locate(node).id;
            const Content content = data.content(id);
            const bool same = content.type->properties->equal(*content.value, *stale.properties);
            if (same && content.type->shared && std::exchange(first, false))
                data.contents.remake_mesh(data.slots[id].content);
            same ? remake_parts(data, id) : node.set_properties(*content.type, *stale.properties);
        }
    }

    void reload_attachments(SceneData& data) {
        const auto reload_one = [&](const Attachment& attachment) {
            const PropertyTable& table = *attachment.type->properties;
            const std::unique_ptr<Object> fresh = refreshed(table, *attachment.value);
            if (!fresh) return;
            for (const Member& member : table.differences(*fresh, *attachment.value))
                table.set(*attachment.value, member.name, member.value);
            data.world.note_change();
        };
        data.attachments.for_each_behavior(reload_one);
        data.attachments.for_each_effect(reload_one);
    }

    /// It goes by contents, which a million equal nodes share, and walks the tree only once a file has changed.
    void reload_nodes(SceneData& data) {
        std::map<ContentId, Stale> stale;
        for (ContentId id = 0; id < data.contents.id_limit(); ++id) {
            const Content& content = data.contents[id];
            if (content.type == nullptr) continue;
            if (auto fresh = refreshed(*content.type->properties, *content.value))
                stale.emplace(id, Stale{std::move(fresh)});
        }
        data.contents.for_each_list([&](const Type& type, std::span<const Contents::Listed> list) {
            if (!type.has_parts()) return;
            for (const auto [node, content] : list) {
                const SharedModel& model = data.extras(node).parts.model;
                if (model && has_changed(*model) && !has_lost_a_file(*model))
                    stale.emplace(content, Stale{type.properties->copy(*data.contents[content].value)});
            }
        });
        for (NodeId id = root_node; id != no_node && !stale.empty();
             id = data.world.hierarchy().next_in_walk(id, root_node, true)) {
            if (const auto found = stale.find(data.slots[id].content); found != stale.end())
                found->second.nodes.push_back(data.node(id));
        }
        for (const auto& entry : stale) {
            const Stale& each = entry.second;
            if (std::ranges::none_of(each.nodes, [](Node node) { return bool(node); })) continue;
            const Content& content = data.contents[entry.first];
            // A new image has been counted as it was loaded.
            const bool counted = !content.type->properties->equal(*content.value, *each.properties);
            reload([&] { remake(data, each); }, counted ? 0 : 1);
        }
    }

    void reload_materials(SceneData& data) {
        const int before = reloaded;
        data.world.looks().change_styles([&](Material& style) {
            for_each_texture(style, [&](Texture& texture) { refresh(texture.image); });
            for (ShaderPass& pass : style.passes) refresh(pass.shader);
            for (TextureLayer& layer : style.layers) {
                SharedImage image = layer.texture.image;
                refresh(image);
                // A cube or volume that has lost its shape cannot be drawn.
                if (!image || image == layer.texture.image) continue;
                Material trial{.layers = {layer}};
                trial.layers[0].texture.image = image;
                if (const Result<> fit = attempt([&] { check_material(trial); }); fit) {
                    layer.texture.image = image;
                } else {
                    warn("{}: {}; the last good version stays", image->file.string(), fit.error().message);
                }
            }
            refresh(style.shader);
        });
        if (reloaded != before) data.world.note_change();
    }

    Scene& scene;
    std::map<Path, FileStamps> stamps{};
    std::map<Path, Path> places{};  ///< Where the files that properties name have been found.
    std::map<Path, SharedImage> good_before{};
    std::map<Path, SharedShader> last_shaders{};
    std::set<Path> once_present{};
    std::set<Path> unreadable{};  ///< Images that have appeared in a texture path, but broken.
    // These last for one poll.
    std::map<Path, SharedImage> arrivals{};
    std::map<Path, bool> losses{};
    std::map<Path, SharedImage> good_now{};
    std::map<Path, bool> verdicts{};
    std::map<SharedImage, SharedImage> images{};
    std::map<SharedShader, SharedShader> shaders{};
    int reloaded = 0;
};

FileWatcher::FileWatcher(Scene& scene) : state_(std::make_shared<State>(State{scene})) { poll(); }

int FileWatcher::poll() {
    SceneData& data = locate(state_->scene.root()).scene;
    data.check_changeable();
    state_->reload_scene_files(data);
    state_->reload_attachments(data);
    state_->reload_nodes(data);
    state_->reload_materials(data);
    state_->good_before = std::exchange(state_->good_now, {});
    state_->verdicts.clear();
    state_->arrivals.clear();
    state_->losses.clear();
    state_->images.clear();
    state_->shaders.clear();
    return std::exchange(state_->reloaded, 0);
}

AnyAttached enable_hot_reload(Scene& scene) {
    return scene.on_update([watcher = FileWatcher(scene), due = 0.0](const Tick&) mutable {
        if (real_time() < due) return;
        due = real_time() + 0.25;
        watcher.poll();
    });
}

}  // namespace dio
