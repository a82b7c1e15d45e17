#pragma once

#include "diorama/asset/mesh.h"

namespace dio {

/// The edges of a mesh of triangles, each once, as lines.
[[nodiscard]] Mesh edges_of(const Mesh& triangles);

/// Two triangles of no area for each of a mesh's lines, which a vertex shader widens on screen.
/// Each vertex has the line's other end in its tangent, whose W is the corner: 1 or 2 at the
/// start and 3 or 4 at the end. The X of its second UV is the distance along the lines so far.
[[nodiscard]] Mesh ribbons_of(const Mesh& lines);

}  // namespace dio
