#include "diorama/shapes/lattice.h"

#include "diorama/asset/mesh_tools.h"
#include "diorama/shapes/mesh_editing.h"

namespace dio {

void check_vertex_count(std::size_t count) {
    if (count > most_shape_vertices)
        fail("it would have {} vertices, and the limit is {}; use fewer divisions", count, most_shape_vertices);
}

void append_lattice(Mesh& mesh, int columns, int rows, const FunctionRef<SurfacePoint(int column, int row)>& point_at) {
    if (columns < 1 || rows < 1) return;
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    const auto stride = static_cast<std::uint32_t>(columns + 1);
    const std::size_t count = first + std::size_t{stride} * (rows + 1);
    check_vertex_count(count);
    mesh.positions.resize(count);
    mesh.normals.resize(count);
    mesh.uvs.resize(count);
    const auto add_triangle = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        const std::vector<Vec3>& at = mesh.positions;
        if (at[a] == at[b] || at[b] == at[c] || at[c] == at[a]) return;
        for (const std::uint32_t vertex : {a, b, c}) mesh.indices.push_back(vertex);
    };
    if (first == 0) mesh.indices.reserve(std::size_t{6} * columns * rows);
    std::uint32_t here = first;
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column, ++here) {
            const SurfacePoint point = point_at(column, row);
            mesh.positions[here] = point.position;
            mesh.normals[here] = point.normal;
            mesh.uvs[here] = point.uv;
            if (row == 0 || column == 0) continue;
            add_triangle(here - stride - 1, here - 1, here - stride);
            add_triangle(here - stride, here - 1, here);
        }
    }
}

Mesh with_facing(Mesh mesh, bool smooth, bool inside) {
    if (!smooth) compute_normals(mesh, 0);
    if (inside) {
        flip(mesh);
        for (Vec2& uv : mesh.uvs) uv.x = 1 - uv.x;
    }
    return mesh;
}

void add_back(Mesh& mesh) { append(mesh, with_facing(mesh, true, true)); }

}  // namespace dio
