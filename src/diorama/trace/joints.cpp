#include "diorama/trace/joints.h"

#include <meshoptimizer.h>

#include "diorama/trace/sampler.h"

namespace dio::trace {

std::vector<std::uint32_t> smooth_joints(const Mesh& mesh) {
    const auto corners = static_cast<std::uint32_t>(3 * mesh.triangle_count());
    Aabb box;
    for (const Vec3& position : mesh.positions) box.add(position);
    // The two sides of a shape's seam may differ by rounding.
    const double grid = 3e5 / std::max(length(box.size()), 1e-30);
    std::vector<glm::ivec3> cells((mesh.positions.size() + 2) / 3 * 3, glm::ivec3(0));
    std::ranges::transform(mesh.positions, cells.begin(),
                           [&](const Vec3& position) { return (DVec3(position) - box.min) * grid + 0.37; });
    std::vector<std::uint32_t> places(cells.size());
    meshopt_generateVertexRemap(places.data(), nullptr, cells.size(), cells.data(), cells.size(), sizeof(glm::ivec3));

    std::vector<std::array<std::uint32_t, 3>> edges(corners);
    for (std::uint32_t corner = 0; corner < corners; ++corner) {
        const auto [low, high] = std::minmax(places[mesh.vertex(corner)], places[mesh.vertex(next_corner(corner))]);
        edges[corner] = {low, high, corner};
    }
    std::ranges::sort(edges);

    const auto normal = [&](std::uint32_t corner) {
        if (!mesh.normals.empty()) return normalize_or(mesh.normals[mesh.vertex(corner)], Vec3(0));
        const auto [a, b, c] = mesh.triangle(corner / 3);
        return Vec3(normalize_or(cross(DVec3(b - a), DVec3(c - a)), DVec3(0)));
    };
    const auto meets = [&](std::uint32_t corner, std::uint32_t other) {
        return places[mesh.vertex(corner)] == places[mesh.vertex(other)] && dot(normal(corner), normal(other)) > 0.92F;
    };
    std::vector<std::uint32_t> joints(corners, no_joint);
    for (std::size_t at = 0; at < edges.size(); ++at) {
        const auto [low, high, corner] = edges[at];
        for (std::size_t later = at + 1; later < std::min(at + 8, edges.size()) && joints[corner] == no_joint;
             ++later) {
            const std::uint32_t other = edges[later][2];
            if (edges[later][0] != low || edges[later][1] != high) break;
            if (joints[other] != no_joint || !meets(corner, next_corner(other)) || !meets(next_corner(corner), other))
                continue;
            joints[corner] = other;
            joints[other] = corner;
        }
    }
    return joints;
}

}  // namespace dio::trace
