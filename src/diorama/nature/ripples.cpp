#include "diorama/nature/ripples.h"

#include <algorithm>

#include "diorama/nature/relief_image.h"

namespace dio::nature {

Ripples::Ripples(int cells)
    : heights_({cells, cells}, 0),
      speeds_({cells, cells}, 0),
      relief_(Image({cells, cells})),
      engine_(static_cast<unsigned>(cells)) {}

void Ripples::tick(float stiffness, float kept, bool wraps) {
    const int last = cells() - 1;
    const int before_first = wraps ? last : 0;
    const int after_last = wraps ? 0 : last;
    for (int y = 0; y <= last; ++y) {
        const float* const row = &heights_.at(0, y);
        const float* const above = &heights_.at(0, y > 0 ? y - 1 : before_first);
        const float* const below = &heights_.at(0, y < last ? y + 1 : after_last);
        float* const speeds = &speeds_.at(0, y);
        const auto pull = [&](int x, int left, int right) {
            speeds[x] = kept * (speeds[x] + stiffness * (row[left] + row[right] + above[x] + below[x] - 4 * row[x]));
        };
        pull(0, before_first, 1);
        for (int x = 1; x < last; ++x) pull(x, x - 1, x + 1);
        pull(last, last - 1, after_last);
    }
    // Fading the heights as well lets the water return to its level.
    std::ranges::transform(heights_.pixels(), speeds_.pixels(), heights_.pixels().begin(),
                           [&](float height, float speed) { return kept * height + speed; });
}

void Ripples::advance(const Water& water, double seconds) {
    if (calm_ && water.rain_interval == 0) return;
    const double pace = std::sqrt(water.elasticity) / 50 * cells();
    // The scheme is stable while a ripple crosses under 0.7 cells a tick.
    const double tick_time = std::min(1.0 / 60, 0.6 / std::max(pace, 1.0));
    if (tick_time_ > 0 && tick_time != tick_time_) {
        for (float& speed : speeds_.pixels()) speed *= static_cast<float>(tick_time / tick_time_);
    }
    tick_time_ = tick_time;
    spare_time_ += std::min(seconds, 1.0);
    const auto share = [&] { return static_cast<float>(engine_() >> 8U) / 16777216; };
    while (spare_time_ > tick_time * 0.999) {
        spare_time_ -= tick_time;
        const double interval = std::max(static_cast<double>(water.rain_interval), 1e-4);
        dry_time_ = water.rain_interval > 0 ? std::min(dry_time_, interval) + tick_time : 0;
        while (dry_time_ >= interval) {
            dry_time_ -= interval;
            drop({share(), share()}, water.rain_force, !water.size);
        }
        if (calm_) continue;
        tick(static_cast<float>(pace * tick_time * pace * tick_time),
             static_cast<float>(std::exp(-water.damping * tick_time)), !water.size);
        stale_ = true;
        calm_ = std::ranges::all_of(heights_.pixels(), [](float height) { return std::abs(height) < 1e-3F; });
    }
}

void Ripples::drop(const Vec2& place, float force, bool wraps) {
    constexpr int reach = 5;
    const Vec2 center = place * static_cast<float>(cells()) - 0.5F;
    const glm::ivec2 nearest(round(center));
    for (int y = nearest.y - reach; y <= nearest.y + reach; ++y) {
        for (int x = nearest.x - reach; x <= nearest.x + reach; ++x) {
            if (!wraps && (std::min(x, y) < 0 || std::max(x, y) >= cells())) continue;
            // A dent with a rim that holds the water which it has pushed aside.
            const float gap = dot(Vec2(x, y) - center, Vec2(x, y) - center) / 4;
            heights_.at((x + cells()) % cells(), (y + cells()) % cells()) -= force * (1 - gap) * std::exp(-gap);
        }
    }
    calm_ = false;
    stale_ = true;
}

float Ripples::height_at(const Vec2& place) const {
    const glm::ivec2 cell = clamp(glm::ivec2(place * static_cast<float>(cells())), 0, cells() - 1);
    return heights_.at(cell.x, cell.y);
}

SharedImage Ripples::relief() {
    if (std::exchange(stale_, false)) relief_.edit([&](Image& image) { draw_relief(heights_, 1, image); });
    return relief_;
}

}  // namespace dio::nature
