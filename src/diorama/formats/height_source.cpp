#include "diorama/formats/height_source.h"

#include <algorithm>

#include "diorama/core/fail.h"

namespace dio {
namespace height_source {
namespace {

class GridHeights final : public HeightSource {
public:
    GridHeights(const Layout& given, Raster<float> heights) : HeightSource(given), heights_(std::move(heights)) {}

private:
    void fill(const HeightRegion& region, std::span<float> heights) const override {
        for (int row = 0; row < region.rows; ++row) {
            for (int column = 0; column < region.columns; ++column)
                heights[region.index(column, row)] =
                    heights_.at(region.x + column * region.step, region.z + row * region.step);
        }
    }

    Raster<float> heights_;
};

/// How many of `count` samples from `first` on lie before `limit`.
int count_before(int first, int count, int step, std::int64_t limit) {
    return static_cast<int>(std::clamp<std::int64_t>((limit - first + step - 1) / step, 0, count));
}

}  // namespace
}  // namespace height_source

HeightRegion HeightRegion::within(const Rect& area) const {
    using height_source::count_before;
    const int left = count_before(x, columns, step, area.x);
    const int top = count_before(z, rows, step, area.y);
    return {x + left * step, z + top * step, count_before(x, columns, step, std::int64_t{area.x} + area.width) - left,
            count_before(z, rows, step, std::int64_t{area.y} + area.height) - top, step};
}

HeightSource::HeightSource(const Layout& given) : layout(given) {
    const auto [width, height] = given.size;
    if (given.size != Size{} && (std::min(width, height) < 2 || std::max(width, height) > most_height_samples))
        fail("heights need 2 to {} samples each way, not {} by {}", most_height_samples, width, height);
    if (!(given.spacing.x >= 1e-9F && given.spacing.y >= 1e-9F && given.spacing.x + given.spacing.y <= 2e9F))
        fail("the spacing of heights must be from 1e-9 to 1e9, not {}", to_string(given.spacing));
}

void HeightSource::read(const HeightRegion& region, std::span<float> heights) const {
    if (region.step < 1 || region.columns < 0 || region.rows < 0 || heights.size() != region.count())
        fail("HeightSource.read: needs a step of 1 or more, and room for just the region's heights");
    const HeightRegion inside =
        layout.endless() ? region : region.within({0, 0, layout.size.width, layout.size.height});
    if (inside.count() == region.count() && !heights.empty()) {
        fill(region, heights);
        return;
    }
    std::ranges::fill(heights, height_hole);
    if (inside.count() == 0) return;
    std::vector<float> part(inside.count());
    fill(inside, part);
    place_heights(inside, part, region, heights);
}

std::vector<float> HeightSource::read(const HeightRegion& region) const {
    std::vector<float> heights(region.columns < 0 || region.rows < 0 ? 0 : region.count());
    read(region, heights);
    return heights;
}

SharedHeights grid_heights(Raster<float> heights, const Vec2& spacing, bool relative) {
    HeightSource::Layout layout{heights.size(), spacing, largest_height, -largest_height, true, relative};
    for (float& height : heights.pixels()) {
        if (!std::isfinite(height)) {
            height = height_hole;
            continue;
        }
        if (std::abs(height) > largest_height) fail("the height {} is beyond the limit of {}", height, largest_height);
        layout.lowest = std::min(layout.lowest, height);
        layout.highest = std::max(layout.highest, height);
    }
    if (layout.lowest > layout.highest) fail("it has no heights, only holes");
    return std::make_shared<height_source::GridHeights>(layout, std::move(heights));
}

void place_heights(const HeightRegion& part, std::span<const float> from, const HeightRegion& whole,
                   std::span<float> to) {
    const int left = (part.x - whole.x) / whole.step;
    const int top = (part.z - whole.z) / whole.step;
    for (int row = 0; row < part.rows; ++row)
        std::copy_n(&from[part.index(0, row)], part.columns, &to[whole.index(left, top + row)]);
}

}  // namespace dio
