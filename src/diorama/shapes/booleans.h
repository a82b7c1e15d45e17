#pragma once

#include "diorama/asset/mesh.h"

/// Solid modelling. Each takes two closed meshes of triangles that face outward and do not pass through
/// themselves, and returns a closed mesh that keeps the normals, UVs and colors of both. Faces may touch or
/// lie in one plane: points count as one within a millionth of the largest coordinate. Each throws if a
/// mesh is invalid, open or inside out.
namespace dio {

/// What lies in either.
[[nodiscard]] Mesh unite(const Mesh& first, const Mesh& second);
/// What lies in the first and not in the second.
[[nodiscard]] Mesh subtract(const Mesh& first, const Mesh& second);
/// What lies in both.
[[nodiscard]] Mesh intersect(const Mesh& first, const Mesh& second);

}  // namespace dio
