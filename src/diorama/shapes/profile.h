#pragma once

#include <span>
#include <vector>

#include "diorama/core/math.h"

namespace dio {

struct ProfilePoint {
    Vec2 position;
    Vec2 normal;
    float along;  ///< 0 to 1, for textures.
};

/// A flat line that is revolved or swept into a surface. Its front is on its right, so one that runs
/// counter-clockwise faces outward. A crease is a position that comes twice.
using Profile = std::vector<ProfilePoint>;

/// Through the points, with creases where it turns by more than `crease_degrees`.
[[nodiscard]] Profile open_profile(std::span<const Vec2> points, float crease_degrees);
/// The same, and back to the first point.
[[nodiscard]] Profile closed_profile(std::span<const Vec2> points, float crease_degrees);
[[nodiscard]] Profile line_profile(const Vec2& from, const Vec2& to, int segments = 1);
/// Degrees count from +X toward +Y.
[[nodiscard]] Profile arc_profile(const Vec2& center, float radius, double from, double to, int segments);

/// The cosine and sine of an angle. They are exact at quarter turns, so that seams and poles close.
[[nodiscard]] Vec2 unit_circle(double angle_degrees);

}  // namespace dio
