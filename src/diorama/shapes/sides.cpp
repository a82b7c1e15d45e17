#include "diorama/shapes/sides.h"

#include <algorithm>
#include <numeric>

#include "diorama/shapes/vertex_mixing.h"
#include "diorama/shapes/welder.h"

namespace dio {
namespace {

/// Whether the triangles at two corners, which share an edge, lie on each other.
bool lie_back_to_back(const Mesh& mesh, std::size_t corner, std::size_t other) {
    const auto tip = [&](std::size_t at) { return mesh.positions[mesh.indices[next_corner(next_corner(at))]]; };
    const auto normal = [&](std::size_t at) {
        const auto [a, b, c] = mesh.triangle(at / 3);
        return normalize_or(cross(DVec3(b) - DVec3(a), DVec3(c) - DVec3(a)), DVec3(0));
    };
    return tip(corner) == tip(other) || dot(normal(corner), normal(other)) < -0.99999;
}

}  // namespace

void for_each_edge_pair(const Mesh& mesh, const FunctionRef<void(std::size_t corner, std::size_t other)>& visit) {
    // Of an edge that very many triangles share, only near ones are paired, to keep the time linear.
    constexpr std::size_t most_compared = 8;
    const std::vector<std::uint32_t> places = Welder(0).add(mesh.positions);
    const auto place = [&](std::size_t corner) { return places[mesh.indices[corner]]; };
    std::vector<std::pair<std::uint64_t, std::size_t>> edges;
    edges.reserve(mesh.indices.size());
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        const std::uint32_t from = place(corner);
        const std::uint32_t to = place(next_corner(corner));
        const std::uint32_t tip = place(next_corner(next_corner(corner)));
        if (from != to && to != tip && tip != from)
            edges.emplace_back(std::uint64_t{std::min(from, to)} << 32U | std::max(from, to), corner);
    }
    std::ranges::sort(edges);
    for (std::size_t at = 0; at < edges.size(); ++at) {
        const std::size_t end = std::min(edges.size(), at + most_compared);
        for (std::size_t other = at + 1; other < end && edges[other].first == edges[at].first; ++other) {
            if (place(edges[at].second) != place(edges[other].second)) visit(edges[at].second, edges[other].second);
        }
    }
}

JoinedNumbers::JoinedNumbers(std::size_t count) : lower_(count) {
    std::iota(lower_.begin(), lower_.end(), std::size_t{0});
}

std::size_t JoinedNumbers::group(std::size_t number) {
    for (; lower_[number] != number; number = lower_[number]) lower_[number] = lower_[lower_[number]];
    return number;
}

void JoinedNumbers::join(std::size_t a, std::size_t b) {
    const std::size_t first = group(a);
    const std::size_t second = group(b);
    lower_[std::max(first, second)] = std::min(first, second);
}

MeshSides::MeshSides(const Mesh& mesh) : behind(mesh.positions.size(), none) {
    JoinedNumbers surfaces(mesh.triangle_count());
    std::vector<std::pair<std::size_t, std::size_t>> folds;
    for_each_edge_pair(mesh, [&](std::size_t corner, std::size_t other) {
        if (lie_back_to_back(mesh, corner, other)) {
            folds.emplace_back(corner, other);
        } else {
            surfaces.join(corner / 3, other / 3);
        }
    });
    std::vector<bool> is_back(mesh.triangle_count());
    for (auto [corner, other] : folds) {
        if (surfaces.group(corner / 3) == surfaces.group(other / 3)) continue;
        if (surfaces.group(corner / 3) > surfaces.group(other / 3)) std::swap(corner, other);
        is_back[surfaces.group(other / 3)] = true;
        behind[mesh.indices[corner]] = mesh.indices[next_corner(other)];
        behind[mesh.indices[next_corner(corner)]] = mesh.indices[other];
    }
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner)
        (is_back[surfaces.group(corner / 3)] ? back : front).push_back(mesh.indices[corner]);
}

}  // namespace dio
