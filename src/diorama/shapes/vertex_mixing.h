#pragma once

#include <span>

#include "diorama/asset/mesh.h"

namespace dio {

/// A vertex as a weighted sum of three others.
struct VertexMix {
    std::array<std::uint32_t, 3> vertices;
    Vec3 weights;
};

/// Replaces the vertices with mixes of them. Indices are left to the caller.
void mix_vertices(Mesh& mesh, std::span<const VertexMix> mixes);

/// Turns a mesh into an indexed list of primitives. Throws if it is not valid.
void make_list(Mesh& mesh);
/// The same, and throws, naming the tool, unless it has triangles.
void make_triangle_list(Mesh& mesh, std::string_view tool);

/// Keeps only the vertices that the indices use.
void drop_unused_vertices(Mesh& mesh);

/// The corner that follows one in its triangle.
[[nodiscard]] constexpr std::size_t next_corner(std::size_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

/// One value of any list of vertex data, as numbers.
template <class Datum>
[[nodiscard]] auto as_numbers(const Datum& datum) {
    return std::bit_cast<Vector<sizeof(Datum) / sizeof(float), float>>(datum);
}

}  // namespace dio
