#pragma once

#include <span>

#include "diorama/asset/mesh.h"

/// Each throws if a mesh is not valid, and then changes nothing. See asset/mesh_tools.h for more.
namespace dio {

/// Reflects a mesh in a plane. It still faces outward.
void mirror(Mesh& mesh, const PlaneEquation& plane);

/// Moves vertices that lie within `tolerance` meters on each axis to one place, and makes one vertex of
/// those whose other data agree too. Drops unused vertices, and the triangles and lines that collapse.
/// Clear the normals first to weld across sharp edges.
void weld(Mesh& mesh, float tolerance = 1e-5F);

/// Adds another mesh of the same kind of primitive. Where only one has normals or tangents, the other
/// gets computed ones; missing colors are white, and other missing data zero.
void append(Mesh& mesh, Mesh other);
[[nodiscard]] Mesh merge(std::span<const Mesh> meshes);

/// Sets the tangents from the UVs, splitting vertices where a texture is mirrored. Computes normals if
/// there are none. Throws unless it is a mesh of triangles with UVs.
void compute_tangents(Mesh& mesh);

/// Parts the triangles, and moves each `meters` along its normal.
void explode(Mesh& mesh, float meters);

}  // namespace dio
