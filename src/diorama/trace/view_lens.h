#pragma once

#include "diorama/scene/view.h"

namespace dio::trace {

/// Of the view's camera, over its whole picture. With no camera it is the one with which the view frames its scene.
[[nodiscard]] inline Lens lens_of(const View& view) {
    if (const Ref<Camera> camera = view.camera()) return make_lens(camera.get(), camera.world_transform(), view.size());
    const Vec2 half = Vec2(view.size().width, view.size().height) / 2.0F;
    const DVec3 forward = view.ray(half).direction;
    const auto toward = [&](const Vec2& pixel) {
        const DVec3 direction = view.ray(pixel).direction;
        return Vec3(direction / dot(direction, forward) - forward);
    };
    const Vec3 up = toward({half.x, 0});
    return {.eye = view.to_world(half, 0),
            .rotation = rotation_toward(-forward, up),
            .half_size = {length(toward({0, half.y})), length(up)},
            .near_plane = 0};
}

}  // namespace dio::trace
