#pragma once

#include <span>

#include "diorama/asset/mesh.h"

/// Unless noted, these take valid meshes and leave all but Topology::triangles alone.
namespace dio {

/// Turns strips, fans and loops into plain lists of triangles or lines.
void unroll(Mesh& mesh);

/// Gives the mesh smooth normals, with sharp edges where faces meet at more than `crease_degrees`.
/// Vertices on sharp edges are split. Faces are smoothed together only where they share vertices.
void compute_normals(Mesh& mesh, float crease_degrees = 45);

/// Whether a vector has a finite length above zero.
[[nodiscard]] inline bool is_direction(const Vec3& vector) { return dot(vector, vector) > 0 && is_finite(vector); }
/// Scales the normals of any topology to unit length. One that is no direction becomes that of a triangle that uses it.
void repair_normals(Mesh& mesh);

/// Moves the vertices of any topology, with their normals and tangents. A mirrored mesh still faces outward.
void transform(Mesh& mesh, const Affine& affine);

/// Turns the mesh inside out: normals and winding both.
void flip(Mesh& mesh);

/// Replaces the vertices with the listed ones, which may repeat. Indices are left to the caller.
void select_vertices(Mesh& mesh, std::span<const std::uint32_t> vertices);

/// Appends triangles that cover a polygon, which may be concave, keeping its winding.
/// There are always two fewer than it has corners.
void triangulate(std::span<const Vec3> positions, std::span<const std::uint32_t> polygon,
                 std::vector<std::uint32_t>& indices);

/// The edges of a box, as lines.
[[nodiscard]] Mesh wire_box(const Aabb& box);

[[nodiscard]] double surface_area(const Mesh& mesh, const Mat3& basis = Mat3(1));
/// Of a closed mesh; negative if it is inside out.
[[nodiscard]] double signed_volume(const Mesh& mesh);
/// The box around the transformed vertices that are drawn, in any topology.
[[nodiscard]] Aabb tight_bounds(const Mesh& mesh, const Affine& affine);

}  // namespace dio
