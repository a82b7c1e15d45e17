#include "diorama/terrain/triangulation.h"

namespace dio::land {
namespace {

using Sample = glm::ivec2;

class Splitter {
public:
    Splitter(const SampleWindow& window, const TileOrder& order, const Vec2& cell)
        : window_(window), order_(order), cell_(cell), cells_(order.key.cells()), grid_{0, 0, cells_ + 1, cells_ + 1} {
        result_.corners.resize(grid_.count());
        result_.coarse.resize(grid_.count());
    }

    Triangulation run(float tolerance) {
        for (const Sample corner : {Sample(0), {cells_, 0}, {0, cells_}, Sample(cells_)}) {
            result_.corners[index(corner)] = true;
            result_.coarse[index(corner)] = height(corner);
        }
        for (int half = cells_ / 2; half > 0; half /= 2) {
            for_each_center(half, [&](Sample at, Sample arm) { inherit(at, arm); });
            for_each_side(half, [&](Sample at, Sample arm) { inherit(at, arm); });
        }
        for (int half = 1; half < cells_; half *= 2) {
            for_each_side(half, [&](Sample at, Sample arm) { choose(at, arm, tolerance); });
            for_each_center(half, [&](Sample at, Sample arm) { choose(at, arm, tolerance); });
        }
        const Sample middle(cells_ / 2);
        const Sample arm = diagonal(middle, cells_ / 2);
        emit(middle - arm, middle + arm, middle + Sample(arm.y, -arm.x));
        emit(middle + arm, middle - arm, middle - Sample(arm.y, -arm.x));
        return std::move(result_);
    }

private:
    [[nodiscard]] std::size_t index(Sample at) const { return grid_.index(at.x, at.y); }
    [[nodiscard]] float height(Sample at) const { return window_.at(at.x, at.y); }

    /// From the center of a square to one end of the diagonal that cuts it.
    [[nodiscard]] Sample diagonal(Sample center, int half) const {
        const int sum = 2 * half == cells_ ? order_.key.x + order_.key.z : (center.x + center.y) / (2 * half) - 1;
        return {half, sum % 2 == 0 ? half : -half};
    }

    /// These two call `visit(middle, arm)` for the hypotenuses of one size.
    template <class Visit>
    void for_each_center(int half, const Visit& visit) const {
        for (int z = half; z < cells_; z += 2 * half) {
            for (int x = half; x < cells_; x += 2 * half) visit(Sample(x, z), diagonal({x, z}, half));
        }
    }
    template <class Visit>
    void for_each_side(int half, const Visit& visit) const {
        for (int line = 0; line <= cells_; line += 2 * half) {
            for (int along = half; along < cells_; along += 2 * half) {
                visit(Sample(along, line), Sample(half, 0));
                visit(Sample(line, along), Sample(0, half));
            }
        }
    }

    [[nodiscard]] bool parent_has(Sample at) const {
        if (!order_.parent) return false;
        const int cells = order_.parent->key.cells();
        const Sample twice = (order_.key.quarter() * cells_ + at) * (cells == cells_ ? 1 : 2);
        return twice.x % 2 + twice.y % 2 == 0 &&
               order_.parent->corners[HeightRegion{.columns = cells + 1}.index(twice.x / 2, twice.y / 2)];
    }

    void inherit(Sample at, Sample arm) {
        const bool kept = parent_has(at);
        result_.corners[index(at)] = kept;
        result_.coarse[index(at)] = kept || !order_.parent
                                        ? height(at)
                                        : (result_.coarse[index(at - arm)] + result_.coarse[index(at + arm)]) / 2;
    }

    /// A corner needs those across its hypotenuse, which the next round then keeps.
    void choose(Sample at, Sample arm, float tolerance) {
        const float before = height(at - arm);
        const float after = height(at + arm);
        const bool all_holes = std::isnan(before) && std::isnan(after) && std::isnan(height(at));
        // What counts is the distance from the surface, which on a slope is less than the difference in height.
        const float gap = (before + after) / 2 - height(at);
        const Vec2 slope = window_.slope(at.x, at.y) / cell_;
        const bool close = all_holes || gap * gap <= tolerance * tolerance * (1 + std::min(dot(slope, slope), 3.0F));
        // The corners of a tile's children must be its own.
        const bool outermost = 2 * std::max(arm.x, arm.y) == cells_;
        if (close && !outermost && !result_.corners[index(at)]) return;
        result_.corners[index(at)] = true;
        for (const Sample apex : {at + Sample(arm.y, -arm.x), at - Sample(arm.y, -arm.x)}) {
            if (std::min(apex.x, apex.y) >= 0 && std::max(apex.x, apex.y) <= cells_)
                result_.corners[index(apex)] = true;
        }
    }

    /// The hypotenuse runs from `a` to `b`.
    void emit(Sample a, Sample b, Sample apex) {
        const Sample twice = a + b;
        if (twice.x % 2 + twice.y % 2 == 0 && result_.corners[index(twice / 2)]) {
            emit(apex, a, twice / 2);
            emit(b, apex, twice / 2);
        } else if (!std::isnan(height(a) + height(b) + height(apex))) {
            result_.triangles.insert(result_.triangles.end(), {a, b, apex});
        }
    }

    const SampleWindow& window_;
    const TileOrder& order_;
    Vec2 cell_;
    int cells_;
    HeightRegion grid_;
    Triangulation result_;
};

}  // namespace

Triangulation triangulate_tile(const SampleWindow& window, const TileOrder& order, const Vec2& cell, float tolerance) {
    return Splitter(window, order, cell).run(tolerance);
}

}  // namespace dio::land
