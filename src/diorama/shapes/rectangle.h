#pragma once

#include "diorama/asset/mesh.h"

namespace dio {

/// Appends a rectangle of `columns` by `rows` tiles, with one texture across it. Seen from its
/// front, `right` and `up` lead from its center to its edges.
void append_rectangle(Mesh& mesh, const Vec3& center, const Vec3& right, const Vec3& up, int columns = 1, int rows = 1);

}  // namespace dio
