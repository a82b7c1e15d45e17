#pragma once

#include "diorama/asset/mesh.h"

namespace dio {

struct TriangleSide {
    std::uint32_t low;  ///< Its ends, each as one vertex that stands for all at its place.
    std::uint32_t high;
    std::uint32_t triangle;
    int direction;  ///< 1 if the triangle runs from low to high, else -1.
};

/// The sides of all triangles, with those of one edge next to each other.
[[nodiscard]] std::vector<TriangleSide> sides_of(const Mesh& mesh);

/// The edges at which the triangles end or bend sharply, as lines.
[[nodiscard]] Mesh creases_of(const Mesh& triangles);

/// The edges of a mesh of triangles, each once, as lines.
[[nodiscard]] Mesh edges_of(const Mesh& triangles);

/// Two triangles of no area for each of a mesh's lines, which a vertex shader widens on screen.
/// Each vertex has the line's other end in its tangent, whose W is the corner: 1 or 2 at the
/// start and 3 or 4 at the end. The X of its second UV is the distance along the lines so far.
[[nodiscard]] Mesh ribbons_of(const Mesh& lines);

}  // namespace dio
