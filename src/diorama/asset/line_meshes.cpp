#include "diorama/asset/line_meshes.h"

#include <algorithm>
#include <numeric>

#include "diorama/asset/mesh_tools.h"

namespace dio {

Mesh edges_of(const Mesh& triangles) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
    edges.reserve(triangles.corner_count());
    for (std::size_t corner = 0; corner < 3 * triangles.triangle_count(); ++corner) {
        const std::uint32_t from = triangles.vertex(corner);
        const std::uint32_t to = triangles.vertex(corner % 3 == 2 ? corner - 2 : corner + 1);
        edges.emplace_back(std::min(from, to), std::max(from, to));
    }
    std::ranges::sort(edges);
    edges.erase(std::ranges::unique(edges).begin(), edges.end());
    Mesh lines = triangles;
    lines.topology = Topology::lines;
    lines.indices.clear();
    for (const auto& [from, to] : edges) lines.indices.insert(lines.indices.end(), {from, to});
    return lines;
}

std::vector<TriangleSide> sides_of(const Mesh& mesh) {
    std::vector<std::uint32_t> order(mesh.positions.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::uint32_t at) {
        return std::tuple(mesh.positions[at].x, mesh.positions[at].y, mesh.positions[at].z);
    });
    std::vector<std::uint32_t> first_at_place(order.size());
    for (std::size_t at = 0; at < order.size(); ++at) {
        const bool repeats = at > 0 && mesh.positions[order[at]] == mesh.positions[order[at - 1]];
        first_at_place[order[at]] = repeats ? first_at_place[order[at - 1]] : order[at];
    }
    std::vector<TriangleSide> sides;
    sides.reserve(3 * mesh.triangle_count());
    for (std::size_t corner = 0; corner < 3 * mesh.triangle_count(); ++corner) {
        const std::uint32_t from = first_at_place[mesh.vertex(corner)];
        const std::uint32_t to = first_at_place[mesh.vertex(corner % 3 == 2 ? corner - 2 : corner + 1)];
        if (from != to)
            sides.push_back(
                {std::min(from, to), std::max(from, to), static_cast<std::uint32_t>(corner / 3), from < to ? 1 : -1});
    }
    std::ranges::sort(sides, {}, [](const TriangleSide& side) { return std::pair(side.low, side.high); });
    return sides;
}

Mesh creases_of(const Mesh& triangles) {
    const float least_cosine = std::cos(radians(25.0F));
    const auto normal_of = [&](const TriangleSide& side) {
        const auto [a, b, c] = triangles.triangle(side.triangle);
        return normalize_or(cross(b - a, c - a), Vec3(0));
    };
    std::vector<TriangleSide> sides = sides_of(triangles);
    std::erase_if(sides, [&](const TriangleSide& side) { return normal_of(side) == Vec3(0); });
    Mesh lines = triangles;
    lines.topology = Topology::lines;
    lines.indices.clear();
    for (std::size_t first = 0, end = 0; first < sides.size(); first = end) {
        const TriangleSide& side = sides[first];
        while (end < sides.size() && sides[end].low == side.low && sides[end].high == side.high) ++end;
        if (end - first != 2 || dot(normal_of(side), normal_of(sides[first + 1])) < least_cosine)
            lines.indices.insert(lines.indices.end(), {side.low, side.high});
    }
    return lines.indices.empty() ? Mesh{.topology = Topology::lines} : lines;
}

Mesh ribbons_of(const Mesh& lines) {
    std::vector<std::uint32_t> sources;
    std::vector<std::uint32_t> indices;
    std::vector<Vec4> ends;
    std::vector<Vec2> distances;
    double along = 0;
    for (std::size_t corner = 0; corner + 1 < lines.corner_count(); corner += 2) {
        const std::uint32_t from = lines.vertex(corner);
        const std::uint32_t to = lines.vertex(corner + 1);
        const Vec3 start = lines.positions[from];
        const Vec3 end = lines.positions[to];
        if (sources.empty() || lines.positions[sources.back()] != start) along = 0;
        const auto first = static_cast<std::uint32_t>(sources.size());
        indices.insert(indices.end(), {first, first + 2, first + 1, first + 1, first + 2, first + 3});
        sources.insert(sources.end(), {from, from, to, to});
        ends.insert(ends.end(), {Vec4(end, 1), Vec4(end, 2), Vec4(start, 3), Vec4(start, 4)});
        distances.insert(distances.end(), 2, Vec2(along, 0));
        along += distance(start, end);
        distances.insert(distances.end(), 2, Vec2(along, 0));
    }
    Mesh ribbons = lines;
    select_vertices(ribbons, sources);
    ribbons.topology = Topology::triangles;
    ribbons.indices = std::move(indices);
    ribbons.tangents = std::move(ends);
    ribbons.second_uvs = std::move(distances);
    return ribbons;
}

}  // namespace dio
