#include "diorama/terrain/relief.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"

namespace dio::land {
namespace {

constexpr int framed_samples = 2049;

SharedHeights source_of(const Terrain& terrain) {
    if (terrain.source) return terrain.source;
    if (!terrain.file.empty()) return or_throw(load_heights(terrain.file, terrain.raw));
    if (terrain.image) return image_heights(*terrain.image);
    return terrain.fractal ? fractal_heights(*terrain.fractal) : landscape_heights(terrain.seed);
}

float height_scale_of(const Terrain& terrain, const HeightSource::Layout& layout, const Vec2& spacing) {
    if (terrain.height_scale) return *terrain.height_scale;
    const Vec2 extent = spacing * (layout.endless() ? Vec2(256) : Vec2(layout.size.width, layout.size.height));
    const float width = std::max(extent.x, extent.y);
    if (layout.relative) return width / 8;
    const float range = layout.highest - layout.lowest;
    if (terrain.source || terrain.file.empty() || !layout.tight || range <= width) return 1;
    warn(
        "{}: its heights span {} and its width only {}, so they are taken for other units and scaled by {:.3g}; "
        "set height_scale to choose",
        on_one_line(terrain.file.string()), range, width, width / 8 / range);
    return width / 8 / range;
}

/// The plane of one triangle, in samples.
struct Facet {
    glm::dvec2 corner;
    double height;
    glm::dvec2 slope;

    Facet(const SampleWindow& window, const glm::ivec2& cell, const glm::dvec2& place) {
        const glm::dvec2 in = place - glm::dvec2(cell);
        const bool even = (cell.x + cell.y) % 2 == 0;
        // The corner with the right angle.
        const bool east = even ? in.x > in.y : in.x + in.y > 1;
        const glm::ivec2 at = cell + glm::ivec2(east ? 1 : 0, east == even ? 0 : 1);
        corner = at;
        height = window.at(at.x, at.y);
        slope = {double{window.at(cell.x + 1, at.y)} - window.at(cell.x, at.y),
                 double{window.at(at.x, cell.y + 1)} - window.at(at.x, cell.y)};
    }

    [[nodiscard]] double height_at(const glm::dvec2& place) const { return height + dot(slope, place - corner); }
};

/// Narrows a span of distances along a line to where the line is between two values.
void clip_span(glm::dvec2& span, double origin, double way, double low, double high) {
    if (way == 0) {
        if (origin < low || origin > high) span.y = -1;
        return;
    }
    span = {std::max(span.x, ((way > 0 ? low : high) - origin) / way),
            std::min(span.y, ((way > 0 ? high : low) - origin) / way)};
}

/// The next distance after `along` at which a line crosses a side or a diagonal of the cells.
double next_crossing(const glm::dvec2& origin, const glm::dvec2& way, double along) {
    double nearest = infinity;
    for (const glm::dvec2 across : {glm::dvec2(1, 0), {0, 1}, {0.5, 0.5}, {0.5, -0.5}}) {
        const double rate = dot(way, across);
        const double at = dot(origin + way * along, across) * (rate < 0 ? -1 : 1);
        if (rate != 0) nearest = std::min(nearest, along + (std::floor(at + 1e-6) + 1 - at) / std::abs(rate));
    }
    return nearest;
}

}  // namespace

Vec4 Zones::shares(float height, float level) const {
    const float up = (height - snow_line) / snow_band;
    const float steep = rock_level - level;
    const float rock = std::clamp(0.5F + steep * 12 + std::max(up * 0.9F + 2.2F, 0.0F), 0.0F, 1.0F);
    const float sand = std::clamp(0.5F + (sand_line - height) / sand_band, 0.0F, 1.0F);
    const float snow = std::clamp(0.5F + (up - std::max(steep, 0.0F) * 7) * 4, 0.0F, 1.0F);
    return {Vec3((1 - sand) * (1 - rock), rock, sand * (1 - rock)) * (1 - snow), snow};
}

void SampleWindow::read(const HeightSource& source, const HeightRegion& wanted) {
    region = {.columns = 0, .rows = 0};
    heights.resize(wanted.count());
    source.read(wanted, heights);
    region = wanted;
}

Relief::Relief(const Terrain& terrain) : heights(source_of(terrain)) {
    if (terrain.edges == TerrainEdges::finite && heights->layout.endless())
        heights = cropped(heights, {-framed_samples / 2, -framed_samples / 2, framed_samples, framed_samples});
    const HeightSource::Layout own = heights->layout;
    const bool is_image =
        !terrain.source && (terrain.file.empty() ? terrain.image != nullptr : !is_height_file(terrain.file));
    if (terrain.edges == TerrainEdges::endless || (terrain.edges == TerrainEdges::automatic && is_image))
        heights = wrapped(heights);
    if (terrain.smooth) heights = smoothed(heights);
    spacing = terrain.spacing.value_or(own.spacing);
    heights = scaled(heights, height_scale_of(terrain, own, spacing), terrain.base, spacing);

    const bool endless = heights->layout.endless();
    frame = own.endless() ? Rect{-framed_samples / 2, -framed_samples / 2, framed_samples, framed_samples}
                          : Rect{0, 0, own.size.width, own.size.height};
    const glm::dvec2 cells(frame.width - 1, frame.height - 1);
    corner = own.endless() ? glm::dvec2(0) : -cells * spacing / 2.0;
    uv_span = own.endless() ? glm::dvec2(256) : cells + (endless ? 1.0 : 0.0);
    first_ = glm::dvec2(endless ? -farthest_sample : 0);
    last_ = endless ? glm::dvec2(farthest_sample) : cells;
    view_samples =
        terrain.view_distance > 0 ? std::min(terrain.view_distance / std::min(spacing.x, spacing.y), 1e6) : 4096;
    measure();

    const GroundCover cover = terrain.cover.value_or(GroundCover{});
    const auto range = static_cast<float>(std::max(box.size().y, 0.05 * std::min(box.size().x, box.size().z)));
    const float shore = std::max(0.0024F * static_cast<float>(box.size().y), 1e-6F);
    const auto lowest = static_cast<float>(box.min.y);
    // Land that never dips under zero, or never rises over it, has no shore.
    const bool has_shore = box.min.y < 0 && box.max.y > 4 * shore;
    zones = {cover.sand_line.value_or(has_shore ? shore : lowest - range), shore,
             cover.snow_line.value_or(lowest + 0.66F * range), std::max(0.11F * range, 1e-6F),
             std::cos(radians(cover.rock_slope))};
}

void Relief::measure() {
    const HeightSource::Layout& layout = heights->layout;
    float lowest = layout.lowest;
    float highest = layout.highest;
    if (!layout.tight) {
        const int step =
            static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max(frame.width, frame.height) + 126) / 128));
        lowest = highest = height_hole;
        for (const float height : heights->read(HeightRegion{frame.x, frame.y, 129, 129, step}.within(frame))) {
            lowest = std::fmin(lowest, height);
            highest = std::fmax(highest, height);
        }
        if (std::isnan(lowest)) lowest = highest = 0;
    }
    box = {to_meters({frame.x, frame.y}, lowest),
           to_meters({frame.x + frame.width - 1, frame.y + frame.height - 1}, highest)};
}

glm::ivec2 Relief::cell_of(const glm::dvec2& place) const { return glm::clamp(glm::floor(place), first_, last_ - 1.0); }

void Relief::read_around(std::span<const glm::dvec2> places, SampleWindow& window) const {
    glm::dvec2 low(infinity);
    glm::dvec2 high(-infinity);
    for (const glm::dvec2& place : places) {
        if (!is_finite(place)) return;
        low = glm::min(low, place);
        high = glm::max(high, place);
    }
    const glm::ivec2 first = cell_of(low) - 1;
    const glm::ivec2 size = cell_of(high) + 3 - first;
    const HeightRegion region{first.x, first.y, size.x, size.y};
    if (region.count() <= 16 * places.size()) window.read(*heights, region);
}

std::optional<SurfacePoint> Relief::surface_at(const glm::dvec2& place, SampleWindow& window) const {
    if (!is_finite(place) || distance(glm::clamp(place, first_, last_), place) > 1e-4) return std::nullopt;
    const glm::ivec2 cell = cell_of(place);
    const HeightRegion needed{cell.x - 1, cell.y - 1, 4, 4};
    const HeightRegion& held = window.region;
    if (needed.x < held.x || needed.z < held.z || needed.x + 4 > held.x + held.columns ||
        needed.z + 4 > held.z + held.rows)
        window.read(*heights, needed);
    const double height = Facet(window, cell, place).height_at(place);
    if (std::isnan(height)) return std::nullopt;
    const Vec2 in(place - glm::dvec2(cell));
    const auto slope_in = [&](int row) {
        return glm::mix(window.slope(cell.x, row), window.slope(cell.x + 1, row), in.x);
    };
    const Vec2 slope = glm::mix(slope_in(cell.y), slope_in(cell.y + 1), in.y) / Vec2(spacing);
    return SurfacePoint{height, normalize_or(Vec3(-slope.x, 1, -slope.y), {0, 1, 0})};
}

std::optional<FigureHit> Relief::cast(const Ray& ray, double reach) const {
    const glm::dvec2 origin = to_samples(ray.origin);
    const glm::dvec2 way = glm::dvec2(ray.direction.x, ray.direction.z) / spacing;
    if (!is_finite(origin + way + ray.origin.y)) return std::nullopt;
    const HeightSource::Layout& layout = heights->layout;
    const double margin = 1e-3 * (1 + std::abs(layout.lowest) + std::abs(layout.highest));
    glm::dvec2 span(0, std::min(reach, 1e30));
    clip_span(span, origin.x, way.x, first_.x, last_.x);
    clip_span(span, origin.y, way.y, first_.y, last_.y);
    clip_span(span, ray.origin.y, ray.direction.y, layout.lowest - margin, layout.highest + margin);
    const double pace = length(way);
    if (layout.endless() && pace > 0) span.y = std::min(span.y, view_samples / pace);

    SampleWindow window;
    double read_until = -1;
    for (double along = span.x; along < span.y;) {
        const double end = std::min(next_crossing(origin, way, along), span.y);
        if (end <= along) break;
        if (end > read_until) {
            read_until = pace > 0 ? std::min(end + 4 / pace, span.y) : span.y;
            const glm::dvec2 from = origin + way * along;
            const glm::dvec2 to = origin + way * read_until;
            const glm::ivec2 low = cell_of(glm::min(from, to));
            const glm::ivec2 size = cell_of(glm::max(from, to)) + 2 - low;
            window.read(*heights, {low.x, low.y, size.x, size.y});
        }
        const glm::dvec2 middle = origin + way * ((along + end) / 2);
        const glm::ivec2 low(window.region.x, window.region.z);
        const Facet facet(
            window, glm::clamp(cell_of(middle), low, low + glm::ivec2(window.region.columns, window.region.rows) - 2),
            middle);
        const double gap = ray.at(along).y - facet.height_at(origin + way * along);
        const double hit = along - gap / (ray.direction.y - dot(facet.slope, way));
        const double slack = 1e-5 * std::min(end - along, 1.0) + 1e-12 * along;
        if (hit >= std::max(along - slack, 0.0) && hit <= end + slack) {
            const glm::dvec2 slope = facet.slope / spacing;
            return FigureHit{hit, Vec3(normalize(DVec3(-slope.x, 1, -slope.y)))};
        }
        along = end;
    }
    return std::nullopt;
}

}  // namespace dio::land
