#include "setup.h"

#include <diorama/formats/model_files.h>
#include <diorama/terrain/terrain.h>

#include <algorithm>

#include "progress.h"

namespace cli {
namespace {

/// Exporters pass on the camera that a modeler's empty scene began with, wherever the model has grown since.
bool is_aimed_well(dio::Ref<dio::Camera> camera, dio::Node model, dio::Size size) {
    const dio::Aabb box = model.bounds();
    const dio::Lens lens = dio::make_lens(camera.get(), camera.world_transform(), size);
    const dio::DVec3 blender_start(7.4, 5.1, 6.7);
    if (box.empty() || distance(lens.eye, blender_start) > 1) return true;
    for (unsigned corner = 0; corner < 8; ++corner) {
        const dio::DVec3 place = lens.project(box.corner(corner));
        if (place.z <= 0 || std::max(std::abs(place.x), std::abs(place.y)) > 1.5) return false;
    }
    return true;
}

/// A scene file's own camera, or else the first in a model.
dio::Ref<dio::Camera> camera_in(dio::Scene& scene, const dio::View& view) {
    if (const auto camera = view.camera()) return camera;
    for (const dio::Node top : scene.root().children()) {
        if (!top.type().has_parts() || !top.visible()) continue;
        for (const dio::Node part : top.descendants()) {
            if (part.is<dio::Camera>() && part.visible() && is_aimed_well(part.as<dio::Camera>(), top, view.size()))
                return part.as<dio::Camera>();
        }
    }
    return {};
}

dio::Camera with_lens(dio::Camera camera, const LookOptions& look) {
    if (!look.fov && !look.ortho) return camera;
    camera.projection = look.ortho ? dio::Projection::orthographic : dio::Projection::infinite;
    camera.fov = look.fov.value_or(camera.fov);
    camera.height = look.ortho.value_or(camera.height);
    camera.fit = dio::FitSide::height;
    camera.focal_length = 0;
    camera.zoom = 1;
    return camera;
}

/// A model that can move becomes an Actor.
void add_file(dio::Scene& scene, const std::filesystem::path& file) {
    if (holds_heights(file)) {
        scene.add<dio::Terrain>({.file = file, .edges = dio::TerrainEdges::finite});
        return;
    }
    const bool is_model =
        std::ranges::count(dio::model_formats(), dio::extension_of(file), &dio::ModelFormat::extension) > 0;
    const dio::SharedModel model = is_model ? dio::or_throw(dio::load_model(file)) : nullptr;
    if (model && model->is_rigged()) {
        const auto actor = scene.add<dio::Actor>({.file = file});
        // A file of clips alone has nothing else to show.
        if (!dio::bounding_sphere(actor)) actor.attach<dio::ShowBones>();
    } else {
        dio::or_throw(scene.load(file));
    }
}

void play_everywhere(dio::Scene& scene, const LoadOptions& options) {
    dio::Error refusal("there is no clip to play");
    bool played = false;
    for (const auto actor : actors_in(scene)) {
        const dio::Result<> done = dio::attempt([&] { actor->play(options.clip); });
        played = played || done;
        if (!done) refusal = done.error();
    }
    if (!played)
        throw dio::Error((options.files.empty() ? "--clip" : options.files.front().string()) + ": " + refusal.message);
}

}  // namespace

bool holds_heights(const std::filesystem::path& file) {
    constexpr auto images = std::to_array<std::string_view>({".bmp", ".exr", ".jpeg", ".jpg", ".pgm", ".png", ".tga"});
    return dio::is_height_file(file) || std::ranges::count(images, dio::extension_of(file)) > 0;
}

std::vector<dio::Ref<dio::Actor>> actors_in(const dio::Scene& scene) {
    std::vector<dio::Ref<dio::Actor>> actors;
    for (const dio::Node node : scene.root().descendants()) {
        if (node.is<dio::Actor>()) actors.push_back(node.as<dio::Actor>());
    }
    return actors;
}

dio::BoundingSphere sphere_around(const dio::Scene& scene) {
    if (const auto meshes = dio::bounding_sphere(scene.root())) return *meshes;
    dio::Aabb box;
    for (const auto actor : actors_in(scene)) {
        for (const std::string& bone : actor.bones()) box.add(actor.bone_transform(bone).origin);
    }
    return box.empty() ? dio::BoundingSphere{.radius = 1} : dio::BoundingSphere{box.center(), length(box.size()) / 2};
}

void mount_all(const LoadOptions& options) {
    for (const auto& folder : options.mounts) dio::or_throw(dio::mount(folder));
}

void load_scene(dio::Scene& scene, const LoadOptions& options) {
    for (const auto& file : options.files) {
        const Progress progress("Loading " + file.string());
        add_file(scene, file);
    }
    if (!options.clip.empty()) play_everywhere(scene, options);
    if (options.time == 0) return;
    const Progress progress("Advancing the scene");
    scene.advance(options.time);
}

void set_look(dio::View& view, const LookOptions& look) {
    view.settings() = look.settings;
    if (look.environment.empty()) return;
    const Progress progress("Loading " + look.environment.string());
    view.settings().environment = dio::or_throw(dio::load_environment(look.environment));
}

ChosenCamera set_camera(dio::Scene& scene, dio::View& view, const LookOptions& look) {
    const dio::Ref<dio::Camera> own = camera_in(scene, view);
    if (own && !look.eye && !look.target) {
        own.set(with_lens(own.get(), look));
        view.set_camera(own);
        return {own, false};
    }

    const dio::Ref<dio::Camera> camera = view.add_orbit_camera();
    dio::Camera properties = camera.get();
    if (look.eye) properties = {.projection = dio::Projection::infinite, .near_plane = properties.near_plane};
    if (own && own.owner() == own) properties = own.get();
    properties.target = {};
    camera.set(with_lens(properties, look));

    const auto orbit = camera.attached<dio::Orbit>();
    const dio::BoundingSphere all = sphere_around(scene);
    orbit->center = look.target.value_or(all.center);
    const dio::DVec3 framing = dio::framing_position(camera.get(), {orbit->center, all.radius > 0 ? all.radius : 1},
                                                     camera.direction(), view.size());
    camera.set_position(look.eye.value_or(own ? own.world_position() : framing));
    if (look.eye && look.eye == look.target) throw UsageError("--eye and --target are the same point");
    camera.point_at(orbit->center);
    return {camera, true};
}

void close_in(dio::Ref<dio::Camera> camera, dio::Size size) {
    constexpr double filled = 0.92;
    const dio::Aabb box = camera.scene().root().bounds();
    const dio::Lens lens = dio::make_lens(camera.get(), camera.world_transform(), size);
    if (lens.orthographic || box.empty() || box.min == box.max) return;
    double room = dio::infinity;
    for (unsigned corner = 0; corner < 8; ++corner) {
        const dio::DVec3 place = lens.project(box.corner(corner));
        room = std::min(room, place.z * std::min(1 - std::max(std::abs(place.x), std::abs(place.y)) / filled, 0.8));
    }
    if (room > 0) camera.move(room);
}

}  // namespace cli
