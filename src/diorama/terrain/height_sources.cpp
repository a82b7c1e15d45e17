#include "diorama/terrain/height_sources.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/property_list.h"
#include "diorama/terrain/noise.h"

namespace dio {
namespace land {
namespace {

using Layout = HeightSource::Layout;

template <class Fill>
class FilledHeights final : public HeightSource {
public:
    FilledHeights(const Layout& given, Fill function) : HeightSource(given), function_(std::move(function)) {}

private:
    void fill(const HeightRegion& region, std::span<float> heights) const override { function_(region, heights); }

    Fill function_;
};

template <class Fill>
SharedHeights filled_by(const Layout& layout, Fill fill) {
    return std::make_shared<FilledHeights<Fill>>(layout, std::move(fill));
}

/// Replaces each with `change(height, x, z)`, or with a hole if that is out of range.
template <class Change>
void change_each(const HeightRegion& region, std::span<float> heights, Change change) {
    for (int row = 0; row < region.rows; ++row) {
        for (int column = 0; column < region.columns; ++column) {
            float& height = heights[region.index(column, row)];
            height = change(height, region.x + column * region.step, region.z + row * region.step);
            if (!(std::abs(height) <= largest_height)) height = height_hole;
        }
    }
}

const Layout& layout_of(const SharedHeights& source) {
    if (!source) fail("a filter of heights needs a source");
    return source->layout;
}

Layout loosened(Layout layout) {
    layout.tight = false;
    return layout;
}

/// Noise is worked out for this many samples at once, an octave at a time, so that the compiler can use SIMD.
constexpr std::size_t lane_count = 16;
template <class T>
using Lanes = std::array<T, lane_count>;

struct Places {
    Lanes<double> x{};
    Lanes<double> z{};
};

/// `function(places)` gets columns and rows.
template <class Function>
SharedHeights computed_in_lanes(const Layout& layout, Function function) {
    return filled_by(layout, [function](const HeightRegion& region, std::span<float> heights) {
        Places places;
        glm::ivec2 next(0);
        for (std::size_t first = 0; first < heights.size(); first += lane_count) {
            const std::size_t count = std::min(lane_count, heights.size() - first);
            for (std::size_t at = 0; at < count; ++at) {
                places.x[at] = region.x + next.x * region.step;
                places.z[at] = region.z + next.y * region.step;
                next = next.x + 1 < region.columns ? next + glm::ivec2(1, 0) : glm::ivec2(0, next.y + 1);
            }
            std::copy_n(function(places).begin(), count, &heights[first]);
        }
    });
}

/// The sum of octaves, from -1 to 1 times the sum of their weights.
Lanes<float> octaves_at(Places places, double wavelength, std::uint32_t seed, int octaves, float persistence,
                        float ridges) {
    Lanes<float> sums{};
    double scale = 1 / wavelength;
    float weight = 1;
    for (int octave = 0; octave < octaves; ++octave, ++seed, weight *= persistence, scale = 1) {
        for (std::size_t at = 0; at < lane_count; ++at) {
            const glm::dvec2 place = glm::dvec2(places.x[at], places.z[at]) * scale + 0.4;
            const float value = perlin(place.x, place.y, seed).value;
            const float crest = 1 - 1.5F * std::abs(value);
            sums[at] += weight * glm::mix(value, (crest * crest - 0.58F) * 1.3F, ridges);
            places.x[at] = next_octave(place).x;
            places.z[at] = next_octave(place).y;
        }
    }
    return sums;
}

/// 0 to about 1.5. Each octave is drawn downhill by those before it, and fades in their hollows, as if eroded.
Lanes<float> crests_at(const Places& places, double wavelength, std::uint32_t seed) {
    Lanes<float> sums{};
    Lanes<float> weights{};
    Lanes<float> east{};
    Lanes<float> south{};
    weights.fill(1);
    double frequency = 1;
    for (std::uint32_t octave = 0; octave < 8; ++octave, frequency *= 2.07) {
        const double scale = 1 / wavelength;
        for (std::size_t at = 0; at < lane_count; ++at) {
            const Noise noise =
                perlin((places.x[at] * scale + 0.45 + east[at]) * frequency + 0.37 * octave,
                       (places.z[at] * scale + 0.45 + south[at]) * frequency + 0.71 * octave, seed + octave);
            const float crest = 1 - 1.6F * std::sqrt(noise.value * noise.value + 0.0004F);
            sums[at] += weights[at] * crest * crest;
            east[at] -= 0.22F * weights[at] * noise.value * noise.slope.x;
            south[at] -= 0.22F * weights[at] * noise.value * noise.slope.y;
            // The lesser of 1 and 0.35 + the sum.
            weights[at] *= 0.47F * (1.35F + sums[at] - std::abs(sums[at] - 0.65F)) / 2;
        }
    }
    return sums;
}

/// Around the island's center, with samples 2 m apart.
Lanes<float> landscape_at(Places places, std::uint32_t seed) {
    for (std::size_t at = 0; at < lane_count; ++at) {
        places.x[at] = 2 * (places.x[at] - 1024);
        places.z[at] = 2 * (places.z[at] - 1024);
    }
    const auto rise = [](float from, float to, float at) {
        return glm::smoothstep(0.0F, 1.0F, (at - from) * (1 / (to - from)));
    };
    const Lanes<float> sways = octaves_at(places, 830, seed, 1, 0, 0);
    const Lanes<float> swells = octaves_at(places, 380, seed + 1, 6, 0.42F, 0);
    Lanes<float> heights = crests_at(places, 1050, seed + 8);
    for (std::size_t at = 0; at < lane_count; ++at) {
        const Vec2 place(places.x[at], places.z[at]);
        const float radius = length(place);
        const float sway = sways[at];
        const float hills = 46 * swells[at];
        const float range = rise(260, 1150, radius + 420 * sway) * (1 - rise(1150, 1950, radius + 250 * sway));
        const float northern = 0.62F + 0.38F * rise(-900, 700, -place.y - 0.3F * place.x);
        float height =
            11 + hills * (0.3F + 0.7F * rise(30, 380, radius)) + 340 * range * northern * (0.08F + heights[at]);
        const float from_lake = length((place - Vec2(35, -175)) * Vec2(0.7F, 1));
        height = glm::mix(hills * 0.15F - 14, height, rise(50, 225, from_lake + 2.5F * hills));
        height = glm::mix(4 + hills * 0.12F, height, rise(10, 110, radius));
        const float from_coast = radius + (300 * sway + 9 * hills) * (1 - rise(1750, 2040, radius));
        heights[at] = glm::mix(height, hills * 0.1F - 32, rise(1560, 2040, from_coast));
    }
    return heights;
}

}  // namespace
}  // namespace land

using land::filled_by;
using land::layout_of;

void Fractal::describe(PropertyList<Fractal>& list) {
    list.name("Fractal", "Perlin's noise in octaves.");
    list.add("seed", &Fractal::seed, "Each gives other heights.");
    list.add("wavelength", &Fractal::wavelength, "Samples across the largest features.",
             {.at_least = 1, .at_most = 1e6});
    list.add("amplitude", &Fractal::amplitude, "Meters above and below zero.", {.at_least = 0, .at_most = 1e6});
    list.add("octaves", &Fractal::octaves, "Each adds features of half the size.", {.at_least = 1, .at_most = 16});
    list.add("persistence", &Fractal::persistence, "The height of each octave over that of the one before.",
             {.at_least = 0, .at_most = 1});
    list.add("ridges", &Fractal::ridges, "0 for rolling hills, 1 for sharp crests.", {.at_least = 0, .at_most = 1});
    list.add("samples", &Fractal::samples, "Each way; 0 for endless.", {.at_least = 0, .at_most = most_height_samples});
}

SharedHeights fractal_heights(const Fractal& fractal) {
    check_properties(fractal);
    float weights = 0;
    for (int octave = 0; octave < fractal.octaves; ++octave) weights = 1 + weights * fractal.persistence;
    return land::computed_in_lanes(
        {.size = {fractal.samples, fractal.samples}, .lowest = -fractal.amplitude, .highest = fractal.amplitude},
        [fractal, weights](const land::Places& places) {
            auto heights = land::octaves_at(places, fractal.wavelength, static_cast<std::uint32_t>(fractal.seed) * 16,
                                            fractal.octaves, fractal.persistence, fractal.ridges);
            // The octaves hardly ever peak together.
            for (float& height : heights) height = fractal.amplitude * std::clamp(1.7F * height / weights, -1.0F, 1.0F);
            return heights;
        });
}

SharedHeights landscape_heights(int seed) {
    return land::computed_in_lanes({.size = {2049, 2049}, .spacing = Vec2(2), .lowest = -100, .highest = 1000},
                                   [seed](const land::Places& places) {
                                       return land::landscape_at(places, static_cast<std::uint32_t>(seed) * 16 + 1);
                                   });
}

SharedHeights function_heights(std::function<float(int, int)> function, Size size) {
    if (!function) fail("function_heights: the function is empty");
    return filled_by(
        {.size = size}, [function = std::move(function)](const HeightRegion& region, std::span<float> heights) {
            land::change_each(region, heights, [&](float /*old*/, int x, int z) { return function(x, z); });
        });
}

SharedHeights wrapped(SharedHeights source) {
    HeightSource::Layout layout = layout_of(source);
    if (layout.endless()) return source;
    const Size period = std::exchange(layout.size, {});
    return filled_by(layout,
                     [source = std::move(source), period](const HeightRegion& region, std::span<float> heights) {
                         const auto within = [](int place, int size) { return (place % size + size) % size; };
                         std::vector<float> piece;
                         HeightRegion own;
                         for (int row = 0; row < region.rows; row += own.rows) {
                             for (int column = 0; column < region.columns; column += own.columns) {
                                 const int x = region.x + column * region.step;
                                 const int z = region.z + row * region.step;
                                 own = HeightRegion{within(x, period.width), within(z, period.height),
                                                    region.columns - column, region.rows - row, region.step}
                                           .within({0, 0, period.width, period.height});
                                 piece.resize(own.count());
                                 source->read(own, piece);
                                 place_heights({x, z, own.columns, own.rows, own.step}, piece, region, heights);
                             }
                         }
                     });
}

SharedHeights cropped(SharedHeights source, const Rect& area) {
    HeightSource::Layout layout = land::loosened(layout_of(source));
    if (area.width < 2 || std::min(area.x, area.y) < -(1 << 29) || std::max(area.x, area.y) > 1 << 29)
        fail("cropped: needs 2 samples each way, within 2^29 of the first");
    layout.size = {area.width, area.height};
    return filled_by(layout, [source = std::move(source), area](HeightRegion region, std::span<float> heights) {
        region.x += area.x;
        region.z += area.y;
        source->read(region, heights);
    });
}

SharedHeights smoothed(SharedHeights source) {
    const HeightSource::Layout layout = land::loosened(layout_of(source));
    return filled_by(layout, [source = std::move(source)](const HeightRegion& region, std::span<float> heights) {
        const std::vector<float> middle = source->read(region);
        std::vector<float> beside(middle.size());
        std::ranges::copy(middle, heights.begin());
        for (const auto& [x, z] : {std::pair(-1, -1), {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}) {
            source->read({region.x + x, region.z + z, region.columns, region.rows, region.step}, beside);
            const float weight = x * z == 0 ? 1.0F / 8 : 1.0F / 16;
            for (std::size_t at = 0; at < middle.size(); ++at)
                heights[at] += std::isnan(beside[at]) ? 0 : (beside[at] - middle[at]) * weight;
        }
    });
}

SharedHeights mapped(SharedHeights source, std::function<float(float, int, int)> function) {
    const HeightSource::Layout layout{layout_of(source).size, source->layout.spacing};
    if (!function) fail("mapped: the function is empty");
    return filled_by(layout, [source = std::move(source), function = std::move(function)](const HeightRegion& region,
                                                                                          std::span<float> heights) {
        source->read(region, heights);
        land::change_each(region, heights, [&](float height, int x, int z) {
            return std::isnan(height) ? height : function(height, x, z);
        });
    });
}

SharedHeights combined(SharedHeights first, SharedHeights second, std::function<float(float, float)> function) {
    const HeightSource::Layout layout{layout_of(first).size, first->layout.spacing};
    if (!second || !function) fail("combined: needs two sources and a function");
    return filled_by(layout, [first = std::move(first), second = std::move(second), function = std::move(function)](
                                 const HeightRegion& region, std::span<float> heights) {
        first->read(region, heights);
        const std::vector<float> others = second->read(region);
        land::change_each(region, heights, [&, other = others.data()](float height, int /*x*/, int /*z*/) mutable {
            return function(height, *other++);
        });
    });
}

SharedHeights scaled(SharedHeights source, float scale, float offset, const Vec2& spacing) {
    const HeightSource::Layout& own = layout_of(source);
    const Vec2 ends = glm::clamp(Vec2(own.lowest, own.highest) * scale + offset, -largest_height, largest_height);
    const HeightSource::Layout layout{own.size, spacing, std::min(ends.x, ends.y), std::max(ends.x, ends.y), own.tight};
    return filled_by(layout,
                     [source = std::move(source), scale, offset](const HeightRegion& region, std::span<float> heights) {
                         source->read(region, heights);
                         for (float& height : heights)
                             height = std::clamp(height * scale + offset, -largest_height, largest_height);
                     });
}

}  // namespace dio
