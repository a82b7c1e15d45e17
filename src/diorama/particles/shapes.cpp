#include "diorama/particles/shapes.h"

#include <glm/gtc/noise.hpp>
#include <numbers>

namespace dio::particles {
namespace {

constexpr int cell_side = 64;
constexpr int line_cell = 1;
constexpr int first_puff = 2;
constexpr int first_polygon = 6;

/// Gray, and opacity. `place` runs from -1 to 1, Y up.
Vec2 shape_at(int cell, const Vec2& place) {
    const float inside = std::max(1 - dot(place, place), 0.0F);
    if (cell == 0) return {1, inside * inside};
    if (cell == line_cell) {
        const float across = 1 - place.x * place.x;
        return {1, across * across * (place.y + 1) / 1.7F * glm::smoothstep(1.0F, 0.7F, place.y)};
    }
    if (cell < first_polygon) {
        float noise = 0;
        for (const float scale : {1.5F, 3.1F, 6.3F, 12.7F})
            noise += glm::perlin(place * scale + 17.3F * static_cast<float>(cell)) * 1.5F / scale;
        const float body = glm::smoothstep(0.1F, 1.25F, inside + 0.65F * noise);
        return {0.85F + 0.3F * noise, body * glm::smoothstep(0.0F, 0.35F, inside)};
    }
    const float wedge = 2 * std::numbers::pi_v<float> / static_cast<float>(cell - first_polygon + 3);
    const float off_middle = glm::mod(std::atan2(place.x, place.y), wedge) - wedge / 2;
    const float gap = 0.96F * std::cos(wedge / 2) - length(place) * std::cos(off_middle);
    return {1, gap * cell_side / 2 + 0.5F};
}

}  // namespace

const SharedImage& shape_sheet() {
    static const SharedImage sheet = [] {
        Image image({4 * cell_side, 4 * cell_side});
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                const Vec2 place = (Vec2(x % cell_side, y % cell_side) + 0.5F) * (2.0F / cell_side) - 1.0F;
                const int cell = y / cell_side * 4 + x / cell_side;
                const Vec2 shape = glm::clamp(shape_at(cell, {place.x, -place.y}), 0.0F, 1.0F);
                const float centered = cell < first_polygon ? shape.y : std::max(1 - length(place), 0.0F);
                image.at(x, y) = to_rgba8({shape.x, centered, 0, shape.y});
            }
        }
        return share(std::move(image));
    }();
    return sheet;
}

Vec2 cells_of(const Emitter& look) {
    switch (look.look) {
        case ParticleLook::line: return {line_cell, 1};
        case ParticleLook::puff: return {first_puff, first_polygon - first_puff};
        case ParticleLook::polygon: return {first_polygon + look.sides - 3, 1};
        default: return {0, 1};
    }
}

}  // namespace dio::particles
