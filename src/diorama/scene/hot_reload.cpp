#include "diorama/scene/hot_reload.h"

#include "diorama/asset/files.h"
#include "diorama/core/clock.h"
#include "diorama/core/fail.h"
#include "diorama/formats/file_cache.h"
#include "diorama/formats/image_files.h"
#include "diorama/formats/shader_files.h"
#include "diorama/scene/parts.h"
#include "diorama/scene/post_effect.h"
#include "diorama/scene/scene_data.h"
#include "diorama/scene/scene_file.h"

namespace dio {

struct FileWatcher::State {
    using Path = std::filesystem::path;

    /// Gives the same answer for a file throughout one poll.
    bool has_changed(const Path& file) {
        if (file.empty()) return false;
        const auto [known, fresh] = verdicts.emplace(file, false);
        if (!fresh) return known->second;
        FileStamps& stamp = stamps[file];
        known->second = stamp.changed();
        stamp = {};
        stamp.add(file);
        return known->second;
    }

    template <class Load>
    void reload(const Load& load) {
        const Result<> done = attempt(load);
        if (!done) warn("{}; the last good version stays", done.error().message);
        reloaded += done ? 1 : 0;
    }

    /// Loads each changed asset once, however many use it.
    template <class Shared, class Load>
    void refresh(Shared& asset, std::map<Shared, Shared>& replacements, const Load& load) {
        if (!asset || !has_changed(asset->file)) return;
        const auto [entry, fresh] = replacements.emplace(asset, asset);
        Shared& replacement = entry->second;
        if (fresh) reload([&] { replacement = or_throw(load()); });
        asset = replacement;
    }
    void refresh(SharedImage& image) {
        refresh(image, images, [&] { return load_image(image->file); });
    }
    void refresh(SharedShader& shader) {
        refresh(shader, shaders, [&] { return load_shader(shader->file, shader); });
    }

    void reload_scene_files(SceneData& data) {
        // Loading adds to the list.
        for (const Path& file : std::set(data.files.begin(), data.files.end())) {
            if (!has_changed(file)) continue;
            reload([&] {
                if (extension_of(file) != scene_extension) {
                    or_throw(scene.load_materials(file));
                    return;
                }
                const std::vector<Node> old = data.nodes_by_file[file];
                data.nodes_by_file[file] = read_scene_file(data, file, LibraryNames::file_wins);
                for (const Node node : old) {
                    if (node) node.remove();
                }
            });
        }
    }

    void reload_models(SceneData& data) {
        std::vector<Node> owners;
        data.contents.for_each_list([&](const Type& type, std::span<const Contents::Listed> list) {
            if (!type.has_parts()) return;
            for (const Contents::Listed& listed : list) {
                const SharedModel& model = data.extras(listed.node).parts.model;
                if (!model) continue;
                bool changed = false;
                for (const Path& file : model->files) changed |= has_changed(file);
                for (const Path& file : model->missing_files) changed |= has_changed(file);
                if (changed) owners.push_back(data.node(listed.node));
            }
        });
        for (const Node owner : owners) {
            if (owner) reload([&] { remake_parts(data, locate(owner).id); });
        }
    }

    void reload_assets(SceneData& data) {
        const int before = reloaded;
        data.world.looks().change_styles([&](Material& style) {
            for (const auto member : material_textures) refresh((style.*member).image);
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
        data.attachments.for_each_effect([&](Attachment& effect) {
            if (effect.type == &type_of<PostEffect>()) refresh(unbox<PostEffect>(*effect.value).shader);
        });
        if (reloaded != before) data.world.note_change();
    }

    Scene& scene;
    std::map<Path, FileStamps> stamps{};
    // These last for one poll.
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
    state_->reload_models(data);
    state_->reload_assets(data);
    state_->verdicts.clear();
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
