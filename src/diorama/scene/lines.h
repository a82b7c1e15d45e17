#pragma once

#include "diorama/scene/type.h"

namespace dio {

/// Dots. Their size and shape are the material's `point_size` and `point_shape`.
struct Points {
    std::vector<Vec3> points{};
    std::vector<Color> colors{};  ///< None, or one for each point. They multiply the material's.

    static void describe(PropertyList<Points>& list);
};

enum class LinePath : std::uint8_t {
    straight,
    spline,    ///< A Catmull-Rom curve through the points.
    segments,  ///< A line for each two points.
};
constexpr auto enum_names(LinePath /*tag*/) {
    return std::to_array<std::string_view>({"straight", "spline", "segments"});
}

/// A line through points. Its width and dashes are the material's `line_width`, `dash` and `gap`.
struct Lines {
    std::vector<Vec3> points{};
    std::vector<Color> colors{};  ///< None, or one for each point. They multiply the material's.
    LinePath path = LinePath::straight;
    bool closed = false;
    int divisions = 16;  ///< Of a spline, between two points; 1 to 1024.

    static void describe(PropertyList<Lines>& list);
};

[[nodiscard]] Mesh make_mesh(const Points& points);
[[nodiscard]] Mesh make_mesh(const Lines& lines);

}  // namespace dio
