#include "setup.h"

#include "progress.h"

namespace cli {
namespace {

/// A scene file's own camera, or else the first in a model.
dio::Ref<dio::Camera> camera_in(dio::Scene& scene, const dio::View& view) {
    if (const auto camera = view.camera()) return camera;
    for (const dio::Node top : scene.root().children()) {
        if (!top.is<dio::Model>() || !top.visible()) continue;
        for (const dio::Node part : top.descendants()) {
            if (part.is<dio::Camera>() && part.visible()) return part.as<dio::Camera>();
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

}  // namespace

void mount_all(const LoadOptions& options) {
    for (const auto& folder : options.mounts) dio::or_throw(dio::mount(folder));
}

void load_scene(dio::Scene& scene, const LoadOptions& options) {
    for (const auto& file : options.files) {
        const Progress progress("Loading " + file.string());
        dio::or_throw(scene.load(file));
    }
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

dio::Ref<dio::Camera> set_camera(dio::Scene& scene, dio::View& view, const LookOptions& look) {
    const dio::Ref<dio::Camera> own = camera_in(scene, view);
    if (own && !look.eye && !look.target) {
        own.set(with_lens(own.get(), look));
        view.set_camera(own);
        return own;
    }

    const dio::Ref<dio::Camera> camera = view.add_orbit_camera();
    dio::Camera properties = camera.get();
    if (look.eye) properties = {.projection = dio::Projection::infinite, .near_plane = properties.near_plane};
    if (own && !own.owner().is<dio::Model>()) properties = own.get();
    properties.target = {};
    camera.set(with_lens(properties, look));

    const auto orbit = camera.attached<dio::Orbit>();
    const dio::BoundingSphere all = dio::bounding_sphere(scene.root()).value_or(dio::BoundingSphere{.radius = 1});
    orbit->center = look.target.value_or(orbit->center);
    const dio::DVec3 framing = dio::framing_position(camera.get(), {orbit->center, all.radius > 0 ? all.radius : 1},
                                                     camera.direction(), view.size());
    camera.set_position(look.eye.value_or(own ? own.world_position() : framing));
    if (look.eye && look.eye == look.target) throw UsageError("--eye and --target are the same point");
    camera.point_at(orbit->center);
    return camera;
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
