#pragma once

#include <random>

#include "diorama/nature/water.h"

namespace dio::nature {

/// The damped wave equation on a square grid. Places run from 0 to 1 across it, and heights are in cells' widths.
class Ripples {
public:
    explicit Ripples(int cells);

    /// The edges of finite water reflect, and those of endless water wrap.
    void advance(const Water& water, double seconds);
    void drop(const Vec2& place, float force, bool wraps);
    [[nodiscard]] float height_at(const Vec2& place) const;
    [[nodiscard]] int cells() const { return heights_.width(); }
    /// A calm grid costs nothing.
    [[nodiscard]] bool calm() const { return calm_; }
    /// The slopes, as draw_relief() lays them out.
    [[nodiscard]] SharedImage relief();

private:
    void tick(float stiffness, float kept, bool wraps);

    Raster<float> heights_;
    Raster<float> speeds_;  ///< For each tick.
    DynamicImage relief_;
    std::mt19937 engine_;
    double spare_time_ = 0;
    double dry_time_ = 0;
    double tick_time_ = 0;
    bool calm_ = true;
    bool stale_ = true;
};

}  // namespace dio::nature
