#pragma once

#include <functional>

#include "diorama/formats/height_files.h"

/// Sources of heights, and filters that make one source of others. They count in samples; Terrain gives those a size.
/// Functions are called from several threads at once, and must give the same answer each time. All throw on a null
/// source.
namespace dio {

/// Perlin's noise in octaves.
struct Fractal {
    int seed = 0;
    float wavelength = 400;     ///< Samples across the largest features; 1 to 1e6.
    float amplitude = 100;      ///< Meters that it stays within, above and below zero.
    int octaves = 8;            ///< Each adds features of half the size; 1 to 16.
    float persistence = 0.45F;  ///< The height of each octave over that of the one before; 0 to 1.
    float ridges = 0;           ///< 0 for rolling hills, 1 for sharp crests.
    int samples = 0;            ///< Each way; 0 for endless.

    static void describe(PropertyList<Fractal>& list);
};

/// Throws if a field is out of range.
[[nodiscard]] SharedHeights fractal_heights(const Fractal& fractal = {});
/// An island of 4 km, from about -40 to 600 m: mountains around a valley, with a meadow by a lake at its center.
[[nodiscard]] SharedHeights landscape_heights(int seed = 0);
/// The function gets a column and a row, and returns meters or `height_hole`. With no size it is endless.
[[nodiscard]] SharedHeights function_heights(std::function<float(int x, int z)> function, Size size = {});

/// Repeats a finite source without end. The first column follows the last, and so it should be made to tile.
[[nodiscard]] SharedHeights wrapped(SharedHeights source);
/// A rectangle of a source, as a finite one.
[[nodiscard]] SharedHeights cropped(SharedHeights source, const Rect& area);
/// Evens out the steps of 8-bit heights, over the eight samples around each.
[[nodiscard]] SharedHeights smoothed(SharedHeights source);
/// Each height in meters, as a function of the source's at that column and row. Holes stay holes.
[[nodiscard]] SharedHeights mapped(SharedHeights source, std::function<float(float height, int x, int z)> function);
/// Each height in meters, as a function of those of two sources, by default their sum. The first gives size and
/// spacing.
[[nodiscard]] SharedHeights combined(SharedHeights first, SharedHeights second,
                                     std::function<float(float, float)> function = std::plus<>());
/// Heights times `scale` plus `offset`, as meters, with `spacing` meters between the samples.
[[nodiscard]] SharedHeights scaled(SharedHeights source, float scale, float offset, const Vec2& spacing);

}  // namespace dio
