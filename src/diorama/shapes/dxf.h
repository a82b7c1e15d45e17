#pragma once

#include <filesystem>

#include "diorama/shapes/outline.h"

namespace dio {

/// The closed contours of a DXF drawing in text form, seen from +Z, in the drawing's own units. It reads
/// lines, polylines, arcs, circles, ellipses, splines and inserted blocks, and joins those whose ends meet.
/// Lines that close nothing are left out with a warning. Fails if there is no contour.
[[nodiscard]] Result<std::vector<Contour>> load_dxf_contours(const std::filesystem::path& file);

}  // namespace dio
