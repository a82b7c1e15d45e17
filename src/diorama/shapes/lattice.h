#pragma once

#include "diorama/asset/mesh.h"
#include "diorama/core/fail.h"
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
void append_lattice(Mesh& mesh, int columns, int rows, const FunctionRef<SurfacePoint(int column, int row)>& point_at);

/// Applies the `smooth` and `inside` fields that round shapes share.
[[nodiscard]] Mesh with_facing(Mesh mesh, bool smooth, bool inside);
/// Adds a back, on which a texture reads rightly too.
void add_back(Mesh& mesh);

/// Throws unless a property has 2 to `most` rows, all of the same 2 to `most` values.
template <class Value>
void check_rows(std::string_view property, const std::vector<std::vector<Value>>& rows, std::size_t most) {
    if (rows.size() < 2 || rows.size() > most) fail("{} needs 2 to {} rows, and has {}", property, most, rows.size());
    const std::size_t count = rows[0].size();
    if (count < 2 || count > most) fail("{} needs 2 to {} values in a row, and has {}", property, most, count);
    for (std::size_t row = 1; row < rows.size(); ++row) {
        if (rows[row].size() != count)
            fail("{}: row {} has {} values, but row 0 has {}", property, row, rows[row].size(), count);
    }
}

}  // namespace dio
