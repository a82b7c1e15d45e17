#pragma once

#include "support/support.h"

namespace dio {

inline const Font dejavu{.file = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"};

// From that font's tables, in ems. Its capital I is one rectangle.
inline constexpr double dejavu_unit = 1.0 / 2048;
inline constexpr double dejavu_ascent = 1901 * dejavu_unit;
inline constexpr double dejavu_line = (1901 + 483) * dejavu_unit;
inline constexpr double i_advance = 604 * dejavu_unit;
inline constexpr double i_left = 201 * dejavu_unit;
inline constexpr double i_width = 202 * dejavu_unit;
inline constexpr double i_height = 1493 * dejavu_unit;

/// In pixels, of white on black.
inline double ink_area(const Image& image) {
    double sum = 0;
    for (const Rgba8 pixel : image.pixels()) sum += pixel.g / 255.0;
    return sum;
}

/// Red, green, blue and white, in two rows.
inline SharedImage four_colors() {
    Image image({2, 2}, to_rgba8(colors::white));
    image.at(0, 0) = to_rgba8(colors::red);
    image.at(1, 0) = to_rgba8(colors::green);
    image.at(0, 1) = to_rgba8(colors::blue);
    return share(image);
}

}  // namespace dio
