#pragma once

#include "diorama/asset/mesh.h"

namespace dio::trace {

inline constexpr std::uint32_t no_joint = ~std::uint32_t{0};

[[nodiscard]] inline std::uint32_t next_corner(std::uint32_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

/// For the edge that leaves each corner, the corner that the same edge leaves in the next triangle. There is none at
/// a rim or a crease, across which light need not be continuous.
[[nodiscard]] std::vector<std::uint32_t> smooth_joints(const Mesh& mesh);

}  // namespace dio::trace
