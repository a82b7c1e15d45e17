#include "diorama/scene/scene.h"

#include "diorama/asset/files.h"
#include "diorama/core/fail.h"
#include "diorama/formats/image_files.h"
#include "diorama/formats/material_script.h"
#include "diorama/formats/model_files.h"
#include "diorama/input/input.h"
#include "diorama/scene/driving.h"
#include "diorama/scene/glscene_file.h"
#include "diorama/scene/model.h"
#include "diorama/scene/scene_data.h"
#include "diorama/scene/scene_export.h"
#include "diorama/scene/scene_file.h"

namespace dio {
namespace {

void check_span(double seconds) {
    if (!(seconds >= 0 && seconds <= 1e9)) fail("Scene.step: the time must be from 0 to 1e9 seconds, not {}", seconds);
}

/// Takes the scene by value, since a callback may destroy its owner.
void step_scene(std::shared_ptr<SceneData> scene, double seconds,
                const Input& input) {  // NOLINT(performance-unnecessary-value-param)
    check_span(seconds);
    if (scene->stepping) fail("Scene.step: called from a timer or behavior of the same scene");
    const ScopedValue guard(scene->stepping, true);
    scene->debug_lines.clear();
    scene->time += seconds;
    scene->timers.advance(seconds);
    step_drivers(*scene, seconds);
    const Tick tick{static_cast<float>(seconds), scene->time, input};
    scene->attachments.for_each_behavior([&](Attachment& behavior) {
        Node node = behavior.node;
        if (!behavior.type->update(*behavior.value, node, tick) && !behavior.detached) scene->detach(behavior);
    });
}

}  // namespace

void SceneData::note_save(const std::filesystem::path& file) {
    const auto loaded = std::ranges::find_if(files, [&](const std::filesystem::path& other) {
        std::error_code ignored;
        return std::filesystem::equivalent(file, other, ignored);
    });
    if (loaded == files.end()) return;
    (own_saves[*loaded] = {}).add(*loaded);
    bases_by_file.erase(*loaded);
    if (extension_of(*loaded) != scene_extension) return;
    // The nodes of other scene files are in this one now, and only one file can stand for a node.
    nodes_by_file.clear();
    std::vector<Node>& saved = nodes_by_file[*loaded];
    for (const Node top : node(root_node).children()) saved.push_back(top);
}

Scene::Scene() : data_(std::make_shared<SceneData>(*this)) {}

Scene::~Scene() { data_->close(); }

Node Scene::root() const { return data_->node(root_node); }

void Scene::clear() {
    data_->check_changeable();
    data_->shorten_library(0);
    data_->texture_paths.clear();
    data_->files.clear();
    data_->nodes_by_file.clear();
    data_->own_saves.clear();
    data_->bases_by_file.clear();
    data_->unknown.clear();
    root().remove_children();
}

Result<std::vector<Node>> Scene::load(const std::filesystem::path& file) {
    if (extension_of(file) == scene_extension) return attempt([&] { return read_scene_file(*data_, file); });
    if (glscene::is_form_file(file)) return attempt([&] { return glscene::read_form_file(*this, file); });
    if (extension_of(file) == material_script_extension || extension_of(file) == ".glml")
        return load_materials(file).map([](const auto& /*names*/) { return std::vector<Node>(); });
    return load_model(file).map([](Node model) { return std::vector{model}; });
}

Result<> Scene::save(const std::filesystem::path& file) const {
    if (extension_of(file) == material_script_extension) return save_materials(file);
    return attempt([&] {
        data_->update();
        const bool whole = extension_of(file) == scene_extension;
        or_throw(whole ? write_file(file, write_scene_file(*data_, file)) : save_model(to_model(root()), file));
        if (whole) data_->note_save(file);
    });
}

void Scene::define_material(std::string_view name, Material material) {
    data_->check_changeable();
    if (name.empty()) fail("Scene.define_material: the name is empty");
    material.name = name;
    Looks& looks = data_->world.looks();
    if (const auto known = data_->library.find(name); known != data_->library.end()) {
        looks.change_material(known->second, material);
        data_->copies.note_library_change();
        data_->world.note_change();
    } else {
        data_->add_to_library(material.name, material);
    }
}

std::optional<Material> Scene::find_material(std::string_view name) const {
    const auto known = data_->library.find(name);
    if (known == data_->library.end()) return std::nullopt;
    return data_->world.looks().material(known->second);
}

std::optional<Material> Scene::find_material(std::size_t index) const {
    return index < data_->library_order.size() ? find_material(data_->library_order[index]) : std::nullopt;
}

std::vector<std::string> Scene::material_names() const { return data_->library_order; }

void Scene::add_texture_path(const std::filesystem::path& folder) {
    if (folder.empty()) fail("Scene.add_texture_path: the path is empty");
    const std::filesystem::path whole = expected_path(folder.string(), std::filesystem::current_path());
    if (std::ranges::count(data_->texture_paths, whole) == 0) data_->texture_paths.push_back(whole);
}

const std::vector<std::filesystem::path>& Scene::texture_paths() const { return data_->texture_paths; }

Result<SharedImage> Scene::load_texture(const std::filesystem::path& file) const {
    const Result<std::filesystem::path> found = locate_file(file);
    return load_image(found ? *found : find_image_in(file.string(), data_->texture_paths).value_or(file));
}

void Scene::step(double seconds) { step_scene(data_, seconds, Input()); }

void Scene::step(double seconds, const Input& input) { step_scene(data_, seconds, input); }

void Scene::advance(double seconds) {
    check_span(seconds);
    constexpr double rate = 60;
    const std::shared_ptr<SceneData> scene = data_;
    const Input input;
    double done = 0;
    for (std::int64_t count = 1; done < seconds && scene->owner != nullptr; ++count) {
        const double next = static_cast<double>(count) / rate;
        const bool last = next > seconds - 1e-9 || scene->owner->seconds_at_rest() == infinity;
        const double end = last ? seconds : next;
        step_scene(scene, end - done, input);
        done = end;
    }
}

double Scene::time() const { return data_->time; }

Timers& Scene::timers() { return data_->timers; }

AnyAttached Scene::on_update(std::function<void(const Tick&)> update) {
    if (!update) fail("Scene.on_update: the function is empty");
    return root().on_update([update = std::move(update)](Node&, const Tick& tick) { update(tick); });
}

double Scene::seconds_at_rest() const {
    return data_->attachments.has_behaviors() || data_->timers.running() || has_moving_drivers(*data_)
               ? 0
               : data_->timers.seconds_until_due();
}

DebugLines& Scene::debug_lines() { return data_->debug_lines; }

}  // namespace dio
