#pragma once

#include "diorama/asset/mesh.h"
#include "diorama/core/function_ref.h"

namespace dio {

/// No shape has more.
inline constexpr std::size_t most_shape_vertices = 8'500'000;

struct SurfacePoint {
    Vec3 position;
    Vec3 normal;
    Vec2 uv;
};

/// Throws if a shape of this many vertices is past the limit.
void check_vertex_count(std::size_t count);

/// Appends a surface of `columns` by `rows` tiles. Seen from its front, columns run to the right and
/// rows run down. Triangles with two corners in one place are left out, so a row may shrink to a
/// pole, or repeat to make a crease.
void append_lattice(Mesh& mesh, int columns, int rows, FunctionRef<SurfacePoint(int column, int row)> point_at);

}  // namespace dio
