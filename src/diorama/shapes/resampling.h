#pragma once

#include "diorama/asset/mesh.h"

/// Each throws unless it gets a valid mesh of triangles, and then changes nothing.
namespace dio {

inline constexpr std::size_t most_subdivided_triangles = std::size_t{1} << 24U;

enum class Subdivision : std::uint8_t {
    smooth,  ///< Rounds the shape off, by Loop's rules, and gives it new normals. Seams stay closed.
    flat,    ///< Keeps the shape.
};

/// Cuts each triangle into four, `levels` times over. Throws past most_subdivided_triangles.
void subdivide(Mesh& mesh, int levels = 1, Subdivision kind = Subdivision::smooth);

/// Removes triangles until `share` of them are left, 0 to 1, or until the surface would move by more than
/// `most_error` of the mesh's size. Seams of UVs and colors stay. Returns that error, as estimated.
float simplify(Mesh& mesh, float share, float most_error = 0.05F);

}  // namespace dio
