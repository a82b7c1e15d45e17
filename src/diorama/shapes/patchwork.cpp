#include "diorama/shapes/patchwork.h"

#include <algorithm>
#include <map>
#include <utility>

#include "diorama/core/box_tree.h"
#include "diorama/shapes/mesh_editing.h"
#include "diorama/shapes/vertex_mixing.h"

namespace dio {
namespace {

/// The weights of a triangle's corners at a point that lies in it, or very nearly.
Vec3 corner_weights(const Triangle& triangle, const DVec3& point) {
    const DVec3 a = DVec3(triangle[0]) - point;
    const DVec3 b = DVec3(triangle[1]) - point;
    const DVec3 c = DVec3(triangle[2]) - point;
    const DVec3 areas = glm::max(cross(b - a, c - a) * glm::dmat3(cross(b, c), cross(c, a), cross(a, b)), 0.0);
    const double total = areas.x + areas.y + areas.z;
    return total > 0 ? Vec3(areas / total) : Vec3(1, 0, 0);
}

}  // namespace

void Patchwork::add(std::span<const DVec3> corners, std::uint32_t triangle) {
    std::vector<std::uint32_t> loop;
    loop.reserve(corners.size());
    for (const DVec3& corner : corners) {
        const std::uint32_t point = welder_.add(corner);
        if (loop.empty() || point != loop.back()) loop.push_back(point);
    }
    if (loop.size() > 1 && loop.front() == loop.back()) loop.pop_back();
    if (loop.size() >= 3) pieces_.push_back({std::move(loop), triangle});
}

std::vector<Patchwork::Edge> Patchwork::open_edges() const {
    std::vector<Edge> edges;
    for (std::uint32_t piece = 0; piece < pieces_.size(); ++piece) {
        std::uint32_t from = pieces_[piece].corners.back();
        for (const std::uint32_t to : pieces_[piece].corners) edges.push_back({std::exchange(from, to), to, piece});
    }
    const auto line_of = [](const Edge& edge) {
        return std::uint64_t{std::min(edge.from, edge.to)} << 32U | std::max(edge.from, edge.to);
    };
    std::ranges::sort(edges, {}, line_of);
    std::vector<Edge> open;
    for (const Edge& edge : edges) {
        if (!open.empty() && open.back().from == edge.to && open.back().to == edge.from) {
            open.pop_back();
        } else if (edge.from != edge.to) {
            open.push_back(edge);
        }
    }
    return open;
}

std::size_t Patchwork::sew() {
    const std::vector<Edge> open = open_edges();
    if (open.empty()) return 0;
    const std::vector<DVec3>& points = welder_.points();
    std::vector<BoxTree::Item> loose;
    std::vector<bool> listed(points.size());
    for (const Edge& edge : open) {
        if (!listed[edge.from]) loose.push_back({points[edge.from], edge.from});
        listed[edge.from] = true;
    }
    const BoxTree tree(loose, 4, [&](BoxTree::Run run) {
        BoxTree::Box box;
        for (std::uint32_t at = run.first; at < run.end; ++at) box.add({loose[at].center, loose[at].center});
        return box;
    });

    const double reach = 2 * tolerance_;
    for (const Edge& edge : open) {
        std::vector<std::uint32_t>& corners = pieces_[edge.piece].corners;
        const DVec3 step = points[edge.to] - points[edge.from];
        std::vector<std::pair<double, std::uint32_t>> between;
        const float whole = 1;
        tree.visit(points[edge.from], step, static_cast<float>(2 * reach), whole, [&](BoxTree::Run run) {
            for (std::uint32_t at = run.first; at < run.end; ++at) {
                const std::uint32_t point = loose[at].id;
                const DVec3 offset = points[point] - points[edge.from];
                const double along = dot(offset, step) / dot(step, step);
                if (along > 0 && along < 1 && distance(offset, step * along) <= reach && point != edge.to)
                    between.emplace_back(along, point);
            }
        });
        if (between.empty()) continue;
        std::ranges::sort(between);
        std::size_t place = 0;
        while (corners[place] != edge.from || corners[(place + 1) % corners.size()] != edge.to) ++place;
        for (const auto& [along, point] : between)
            corners.insert(corners.begin() + static_cast<std::ptrdiff_t>(++place), point);
        pieces_[edge.piece].sewn = true;
    }
    return open_edges().size();
}

void Patchwork::close_gaps() {
    std::multimap<std::uint32_t, Edge> arriving;
    for (const Edge& edge : open_edges()) arriving.emplace(edge.to, edge);
    while (!arriving.empty()) {
        // As many open edges leave a point as arrive at it, so a walk backward comes home.
        Piece cover{{}, pieces_[arriving.begin()->second.piece].triangle};
        for (auto edge = arriving.begin(); edge != arriving.end();) {
            cover.corners.push_back(edge->first);
            const std::uint32_t next = edge->second.from;
            arriving.erase(edge);
            edge = next == cover.corners.front() ? arriving.end() : arriving.find(next);
        }
        pieces_.push_back(std::move(cover));
    }
}

Mesh Patchwork::to_mesh(Mesh source) const {
    std::vector<Vec3> positions;
    std::vector<VertexMix> mixes;
    std::vector<std::uint32_t> indices;
    for (const Piece& piece : pieces_) {
        const Triangle triangle = source.triangle(piece.triangle);
        const std::uint32_t* vertices = &source.indices[std::size_t{3} * piece.triangle];
        const auto add_vertex = [&](const DVec3& point) {
            positions.emplace_back(point);
            mixes.push_back({{vertices[0], vertices[1], vertices[2]}, corner_weights(triangle, point)});
        };
        const auto first = static_cast<std::uint32_t>(positions.size());
        const auto count = static_cast<std::uint32_t>(piece.corners.size());
        DVec3 center(0);
        for (const std::uint32_t point : piece.corners) {
            add_vertex(welder_.points()[point]);
            center += welder_.points()[point] / static_cast<double>(count);
        }
        if (piece.sewn) {
            // A fan from a corner would have triangles with no area.
            add_vertex(center);
            for (std::uint32_t at = 0; at < count; ++at)
                indices.insert(indices.end(), {first + count, first + at, first + (at + 1) % count});
        } else {
            for (std::uint32_t at = 2; at < count; ++at)
                indices.insert(indices.end(), {first, first + at - 1, first + at});
        }
    }
    mix_vertices(source, mixes);
    source.positions = std::move(positions);
    source.indices = std::move(indices);
    weld(source, 0);
    return source;
}

}  // namespace dio
