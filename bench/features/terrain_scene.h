// What Diorama's two terrain benchmarks share.
#pragma once

#include <diorama/app/app.h>
#include <diorama/asset/files.h>
#include <diorama/terrain/terrain.h>

#include "peers/terrain_flight.h"

namespace flight {

/// Ridged mountains from 0 to `tallest`.
inline dio::SharedHeights mountains(int samples) {
    const dio::Fractal fractal{.wavelength = 1200,
                               .amplitude = tallest / 2,
                               .octaves = 10,
                               .persistence = 0.47F,
                               .ridges = 0.6F,
                               .samples = samples};
    return dio::scaled(dio::fractal_heights(fractal), 1, tallest / 2, dio::Vec2(spacing));
}

struct Stage {
    dio::App app{{.size = {bench::width, bench::height}, .position = {{0, 0}}, .vsync = false}};
    dio::Ref<dio::Camera> camera;
    dio::Ref<dio::Terrain> terrain;

    Stage(const dio::Terrain& land, float reach) {
        dio::ViewSettings& settings = app.view().settings();
        settings.background = {bench::background.x, bench::background.y, bench::background.z};
        settings.tone_map = dio::ToneMap::none;
        settings.samples = 1;
        dio::Scene& scene = app.scene();
        camera =
            scene.add<dio::Camera>({.fov = bench::fov_y_degrees, .near_plane = bench::near_plane, .far_plane = reach});
        scene.add<dio::Light>({.kind = dio::LightKind::parallel,
                               .direction = {-bench::to_light.x, -bench::to_light.y, -bench::to_light.z}});
        terrain = scene.add(land);
    }

    void show(bench::Vec3 eye, bench::Vec3 target) {
        camera.set_position({eye.x, eye.y, eye.z});
        camera.point_at({target.x, target.y, target.z});
        app.view().draw();
        app.view().finish();
    }
};

}  // namespace flight
