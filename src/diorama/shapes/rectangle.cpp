#include "diorama/shapes/rectangle.h"

namespace dio {

void append_rectangle(Mesh& mesh, const Vec3& center, const Vec3& right, const Vec3& up, int columns, int rows) {
    const Vec3 normal = normalize_or(cross(DVec3(right), DVec3(up)), {0, 0, 1});
    const auto stride = static_cast<std::uint32_t>(columns + 1);
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            const auto here = static_cast<std::uint32_t>(mesh.positions.size());
            const Vec2 uv = Vec2(column, row) / Vec2(columns, rows);
            mesh.positions.push_back(center + right * (2 * uv.x - 1) + up * (1 - 2 * uv.y));
            mesh.normals.push_back(normal);
            mesh.uvs.push_back(uv);
            if (row == rows || column == columns) continue;
            mesh.indices.insert(mesh.indices.end(),
                                {here, here + stride, here + 1, here + 1, here + stride, here + stride + 1});
        }
    }
}

}  // namespace dio
