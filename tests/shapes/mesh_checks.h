#pragma once

#include <algorithm>
#include <map>

#include "support/support.h"

namespace dio {

/// Edges that no edge runs back along, between exactly the same positions.
inline int count_open_edges(const Mesh& mesh) {
    std::map<std::array<float, 6>, int> balance;
    for (std::size_t index = 0; index < mesh.triangle_count(); ++index) {
        const Triangle triangle = mesh.triangle(index);
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Vec3& a = triangle[corner];
            const Vec3& b = triangle[(corner + 1) % 3];
            ++balance[{a.x, a.y, a.z, b.x, b.y, b.z}];
            --balance[{b.x, b.y, b.z, a.x, a.y, a.z}];
        }
    }
    return static_cast<int>(std::ranges::count_if(balance, [](const auto& edge) { return edge.second > 0; }));
}

/// The least cosine between a triangle and the normal at its middle. Slivers have no direction to speak of.
inline double least_normal_agreement(const Mesh& mesh) {
    double least = 1;
    for (std::size_t index = 0; index < mesh.triangle_count(); ++index) {
        const auto [a, b, c] = mesh.triangle(index);
        const DVec3 across = cross(DVec3(b - a), DVec3(c - a));
        if (length(across) < 1e-4 * (distance(a, b) + distance(a, c))) continue;
        least =
            std::min(least, dot(normalize(across), DVec3(normalize(mesh.blend(mesh.normals, index, Vec3(1.0F / 3))))));
    }
    return least;
}

inline Mesh placed(Mesh mesh, const DVec3& position, const Vec3& angles = Vec3(0)) {
    transform(mesh, to_affine(position, rotation_from_angles(angles), Vec3(1)));
    return mesh;
}

}  // namespace dio
