#pragma once

#include "diorama/scene/figure.h"
#include "diorama/terrain/terrain.h"

namespace dio::land {

/// Endless terrain ends this many samples from its first, so that all arithmetic on them fits an int.
inline constexpr double farthest_sample = 1 << 29;

/// Where a cover's kinds lie. shaders/terrain.glsl roughens the same borders with noise.
struct Zones {
    float sand_line = 0;
    float sand_band = 1;  ///< Meters over which sand gives way.
    float snow_line = 1;
    float snow_band = 1;
    float rock_level = 0;  ///< The normal's Y below which rock shows.

    /// Of grass, rock, sand and snow; they sum to 1. `level` is the normal's Y.
    [[nodiscard]] Vec4 shares(float height, float level) const;
};

/// Heights that have been read, kept for nearby queries.
struct SampleWindow {
    HeightRegion region{.columns = 0, .rows = 0};
    std::vector<float> heights;

    void read(const HeightSource& source, const HeightRegion& wanted);
    [[nodiscard]] float at(int x, int z) const { return heights[region.index(x - region.x, z - region.z)]; }
    /// Per sample, from the neighbors each way that are no holes.
    [[nodiscard]] Vec2 slope(int x, int z) const {
        const float middle = at(x, z);
        const auto along = [&](float before, float after) {
            if (std::isnan(before + after)) return std::isnan(after) ? middle - before : after - middle;
            return (after - before) / 2;
        };
        const Vec2 both(along(at(x - 1, z), at(x + 1, z)), along(at(x, z - 1), at(x, z + 1)));
        return {std::isnan(both.x) ? 0 : both.x, std::isnan(both.y) ? 0 : both.y};
    }
};

struct SurfacePoint {
    double height;
    Vec3 normal;
};

/// A terrain's shape in its node's space. Each cell is two triangles, whose diagonal runs from the northwest if the sum
/// of its column and row is even, and else from the northeast. Immutable.
class Relief {
public:
    /// Throws if the heights cannot be read.
    explicit Relief(const Terrain& terrain);

    [[nodiscard]] glm::dvec2 to_samples(const DVec3& point) const {
        return (glm::dvec2(point.x, point.z) - corner) / spacing;
    }
    [[nodiscard]] DVec3 to_meters(const glm::dvec2& place, double height) const {
        return {corner.x + place.x * spacing.x, height, corner.y + place.y * spacing.y};
    }
    /// Reads what all these places need, unless they lie too far apart for that to pay.
    void read_around(std::span<const glm::dvec2> places, SampleWindow& window) const;
    /// The place is in samples.
    [[nodiscard]] std::optional<SurfacePoint> surface_at(const glm::dvec2& place, SampleWindow& window) const;
    [[nodiscard]] std::optional<FigureHit> cast(const Ray& ray, double reach) const;

    SharedHeights heights;  ///< In meters.
    glm::dvec2 spacing{1};
    glm::dvec2 corner{0};   ///< The X and Z of sample 0, 0.
    Rect frame;             ///< The samples that `box` is around.
    glm::dvec2 uv_span{1};  ///< Samples from UV 0 to 1.
    double view_samples = 0;
    Aabb box;
    Zones zones;

private:
    void measure();
    /// Of the cells that exist, the nearest.
    [[nodiscard]] glm::ivec2 cell_of(const glm::dvec2& place) const;

    glm::dvec2 first_{0};  ///< The ends of the heights, in samples.
    glm::dvec2 last_{0};
};

}  // namespace dio::land
