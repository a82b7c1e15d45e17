#pragma once

#include <vector>

#include "diorama/core/math.h"

namespace dio {

inline constexpr std::size_t most_spline_points = 10'000'000;

/// Points of a smooth curve through the given ones: each of those, and `divisions - 1` more in each
/// span. A closed curve does not repeat its first point. It is a centripetal Catmull-Rom spline,
/// which makes no loop or cusp within a span. N is 2, 3 or 4. Throws past most_spline_points.
template <glm::length_t N>
[[nodiscard]] std::vector<Vector<N, float>> spline_through(const std::vector<Vector<N, float>>& points, int divisions,
                                                           bool closed = false);

}  // namespace dio
