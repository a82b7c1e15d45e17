#pragma once

#include "diorama/asset/material.h"

/// The mascot's one texture: half of its head, and a strip for each other paint.
namespace dio::fox {

enum class Paint : std::uint8_t {
    fur,
    cream,
    ink,
    white,
    tongue,
    outer_ear,
    inner_ear,
    brush,
    sweater,
    sleeve,
    wool,
    trousers,
    leather,
    paw,
};

[[nodiscard]] const Material& painted_material();
/// The UV of a paint at a height of its piece, from 0 to 1.
[[nodiscard]] Vec2 paint_uv(Paint paint, float height);
/// The UV of the head, in a unit direction from its center.
[[nodiscard]] Vec2 head_uv(const Vec3& direction);

}  // namespace dio::fox
