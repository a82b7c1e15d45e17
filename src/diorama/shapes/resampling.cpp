#include "diorama/shapes/resampling.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <map>

#include "diorama/asset/mesh_tools.h"
#include "diorama/core/fail.h"
#include "diorama/shapes/mesh_editing.h"
#include "diorama/shapes/sides.h"
#include "diorama/shapes/vertex_mixing.h"
#include "diorama/shapes/welder.h"

namespace dio {
namespace {

/// Numbers the edges of triangles, whichever way they run.
struct EdgeTable {
    std::vector<std::array<std::uint32_t, 2>> ends;
    std::vector<std::uint32_t> of_corner;  ///< The edge from each corner to the next.

    explicit EdgeTable(std::span<const std::uint32_t> corners) {
        std::vector<std::pair<std::array<std::uint32_t, 2>, std::uint32_t>> sorted;
        sorted.reserve(corners.size());
        for (std::uint32_t corner = 0; corner < corners.size(); ++corner) {
            const auto [low, high] = std::minmax(corners[corner], corners[next_corner(corner)]);
            sorted.push_back({{low, high}, corner});
        }
        std::ranges::sort(sorted);
        of_corner.resize(corners.size());
        for (const auto& [edge, corner] : sorted) {
            if (ends.empty() || ends.back() != edge) ends.push_back(edge);
            of_corner[corner] = static_cast<std::uint32_t>(ends.size() - 1);
        }
    }
};

/// Where Loop's rules move each corner, and put the middle of the edge that leaves it. They work on
/// places rather than vertices, so that the two sides of a seam move alike.
class LoopRules {
public:
    explicit LoopRules(const Mesh& mesh) : corners_(places_of(mesh)), edges_(corners_), wings_(edges_.ends.size()) {
        const std::vector<DVec3>& at = welder_.points();
        for (std::size_t corner = 0; corner < corners_.size(); ++corner)
            wings_[edges_.of_corner[corner]].add(at[corners_[next_corner(next_corner(corner))]]);
        neighbors_.resize(at.size());
        rim_neighbors_.resize(at.size());
        for (std::size_t edge = 0; edge < wings_.size(); ++edge) {
            const auto [a, b] = edges_.ends[edge];
            std::vector<Sum>& sums = wings_[edge].count == 2 ? neighbors_ : rim_neighbors_;
            sums[a].add(at[b]);
            sums[b].add(at[a]);
        }
    }

    [[nodiscard]] DVec3 moved(std::size_t corner) const {
        const std::uint32_t place = corners_[corner];
        const DVec3& point = welder_.points()[place];
        if (const Sum& rim = rim_neighbors_[place]; rim.count > 0)
            return rim.count == 2 ? point * 0.75 + rim.total / 8.0 : point;
        const Sum& ring = neighbors_[place];
        const double keep = 0.375 + std::cos(2 * std::numbers::pi / ring.count) / 4;
        return lerp(point, ring.total / ring.count, 0.625 - keep * keep);
    }

    [[nodiscard]] DVec3 middle(std::size_t corner) const {
        const std::uint32_t edge = edges_.of_corner[corner];
        const DVec3 ends = welder_.points()[edges_.ends[edge][0]] + welder_.points()[edges_.ends[edge][1]];
        return wings_[edge].count == 2 ? ends * 0.375 + wings_[edge].total / 8.0 : ends / 2.0;
    }

private:
    struct Sum {
        DVec3 total{0};
        double count = 0;

        void add(const DVec3& point) {
            total += point;
            ++count;
        }
    };

    std::vector<std::uint32_t> places_of(const Mesh& mesh) {
        const std::vector<std::uint32_t> places = welder_.add(mesh.positions);
        std::vector<std::uint32_t> corners = mesh.indices;
        for (std::uint32_t& corner : corners) corner = places[corner];
        return corners;
    }

    Welder welder_{0};
    std::vector<std::uint32_t> corners_;
    EdgeTable edges_;
    std::vector<Sum> wings_;  ///< For each edge, the corners that lie across from it.
    std::vector<Sum> neighbors_;
    std::vector<Sum> rim_neighbors_;
};

void subdivide_once(Mesh& mesh, Subdivision kind) {
    const EdgeTable edges(mesh.indices);
    const auto count = static_cast<std::uint32_t>(mesh.positions.size());
    std::optional<LoopRules> rules;
    if (kind == Subdivision::smooth) rules.emplace(mesh);

    std::vector<VertexMix> mixes;
    mixes.reserve(count + edges.ends.size());
    for (std::uint32_t vertex = 0; vertex < count; ++vertex) mixes.push_back({{vertex, vertex, vertex}, {1, 0, 0}});
    for (const auto& [a, b] : edges.ends) mixes.push_back({{a, b, b}, {0.5F, 0.5F, 0}});
    mix_vertices(mesh, mixes);

    std::vector<std::uint32_t> indices;
    indices.reserve(4 * mesh.indices.size());
    const auto middle = [&](std::size_t corner) { return count + edges.of_corner[corner]; };
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        const std::size_t next = next_corner(corner);
        Vec3& position = mesh.positions[mesh.indices[corner]];
        if (rules) position = rules->moved(corner);
        // A plain mean comes out the same from both sides of a seam.
        mesh.positions[middle(corner)] =
            rules ? Vec3(rules->middle(corner)) : position / 2.0F + mesh.positions[mesh.indices[next]] / 2.0F;
        indices.insert(indices.end(), {mesh.indices[corner], middle(corner), middle(next_corner(next))});
        if (corner % 3 == 0) indices.insert(indices.end(), {middle(corner), middle(corner + 1), middle(corner + 2)});
    }
    mesh.indices = std::move(indices);
}

/// Computes normals that are smooth across seams too.
void renew_normals(Mesh& mesh, float crease_degrees) {
    Mesh bare{.positions = mesh.positions, .indices = mesh.indices};
    const std::vector<std::uint32_t> places = Welder(0).add(mesh.positions);
    for (std::size_t vertex = 0; vertex < places.size(); ++vertex)
        bare.positions[places[vertex]] = mesh.positions[vertex];
    for (std::uint32_t& index : bare.indices) index = places[index];
    compute_normals(bare, crease_degrees);

    // One vertex for each pair of an old vertex and a normal.
    const bool had_tangents = !mesh.tangents.empty();
    mesh.tangents.clear();
    std::vector<std::uint32_t> sources;
    std::vector<Vec3> normals;
    tsl::robin_pg_map<std::uint64_t, std::uint32_t> pairs;
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        const auto [entry, added] =
            pairs.try_emplace(std::uint64_t{mesh.indices[corner]} << 32U | bare.indices[corner], sources.size());
        if (added) {
            sources.push_back(mesh.indices[corner]);
            normals.push_back(bare.normals[bare.indices[corner]]);
        }
        mesh.indices[corner] = entry->second;
    }
    select_vertices(mesh, sources);
    mesh.normals = std::move(normals);
    if (had_tangents && !mesh.uvs.empty()) compute_tangents(mesh);
}

/// The pole of a ball and the tip of a cone have a vertex for each triangle. To the simplifier these are
/// seams, which pin the whole ring around them, so it gets one vertex in their place.
class Poles {
public:
    explicit Poles(const Mesh& mesh) : joined(mesh.indices) {
        JoinedNumbers fans(mesh.positions.size());
        const std::vector<std::uint32_t>& at = mesh.indices;
        for_each_edge_pair(mesh, [&](std::size_t corner, std::size_t other) {
            if (at[corner] == at[next_corner(other)]) fans.join(at[next_corner(corner)], at[other]);
            if (at[next_corner(corner)] == at[other]) fans.join(at[corner], at[next_corner(other)]);
        });
        for (std::uint32_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            if (const auto first = static_cast<std::uint32_t>(fans.group(vertex)); first != vertex)
                others_[first].push_back(vertex);
        }
        // Two vertices are the end of an ordinary seam.
        std::erase_if(others_, [](const auto& pole) { return pole.second.size() < 2; });
        for (std::uint32_t& index : joined) {
            if (const auto first = static_cast<std::uint32_t>(fans.group(index)); others_.contains(first))
                index = first;
        }
    }

    /// Gives each corner at a pole the vertex that is most like the rest of its triangle.
    void part(Mesh& mesh) const {
        for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
            const auto pole = others_.find(mesh.indices[corner]);
            if (pole == others_.end()) continue;
            const std::uint32_t a = mesh.indices[next_corner(corner)];
            const std::uint32_t b = mesh.indices[next_corner(next_corner(corner))];
            const auto unlikeness = [&](std::uint32_t vertex) {
                const auto gap = [&](const auto& data) {
                    return data.empty() ? 0.0F : distance(data[vertex], (data[a] + data[b]) / 2.0F);
                };
                return gap(mesh.uvs) + gap(mesh.normals);
            };
            const std::uint32_t best = std::ranges::min(pole->second, {}, unlikeness);
            if (unlikeness(best) < unlikeness(pole->first)) mesh.indices[corner] = best;
        }
    }

    std::vector<std::uint32_t> joined;  ///< The mesh's indices, with one vertex for each pole.

private:
    std::map<std::uint32_t, std::vector<std::uint32_t>> others_;  ///< By a pole's first vertex.
};

/// Gives a back to each triangle whose vertices have one behind them.
void restore_back(std::vector<std::uint32_t>& indices, std::span<const std::uint32_t> behind) {
    const std::size_t count = indices.size();
    for (std::size_t first = 0; first < count; first += 3) {
        const std::array back{behind[indices[first]], behind[indices[first + 2]], behind[indices[first + 1]]};
        if (std::ranges::count(back, MeshSides::none) == 0) indices.insert(indices.end(), back.begin(), back.end());
    }
}

/// Cuts the back from a two-sided mesh. Empty for any other.
Mesh take_back(Mesh& mesh) {
    MeshSides sides(mesh);
    if (sides.back.empty()) return {};
    Mesh back = mesh;
    back.indices = std::move(sides.back);
    mesh.indices = std::move(sides.front);
    drop_unused_vertices(back);
    drop_unused_vertices(mesh);
    return back;
}

float collapse_edges(Mesh& mesh, std::size_t corners, float most_error) {
    weld(mesh, 0);
    if (mesh.indices.size() <= corners) return 0;
    float error = 0;
    // The back follows the front, so that the two stay in one place.
    MeshSides sides(mesh);
    const std::size_t wanted = corners / 3 * sides.front.size() / mesh.indices.size() * 3;
    mesh.indices = std::move(sides.front);
    const Poles poles(mesh);
    // The simplifier pins a vertex that shares its place with an unused one, so it gets only those in use.
    std::vector<std::uint32_t> used(mesh.positions.size());
    Mesh bare{.positions = mesh.positions, .indices = poles.joined};
    drop_unused_vertices(bare);
    for (std::size_t corner = 0; corner < bare.indices.size(); ++corner)
        used[bare.indices[corner]] = poles.joined[corner];
    mesh.indices.resize(meshopt_simplify(mesh.indices.data(), bare.indices.data(), bare.indices.size(),
                                         &bare.positions[0].x, bare.positions.size(), sizeof(Vec3), wanted, most_error,
                                         0, &error));
    for (std::uint32_t& index : mesh.indices) index = used[index];
    poles.part(mesh);
    restore_back(mesh.indices, sides.behind);
    drop_unused_vertices(mesh);
    return error;
}

}  // namespace

void subdivide(Mesh& mesh, int levels, Subdivision kind) {
    if (levels < 0) fail("subdivide: levels must be at least 0, not {}", levels);
    make_triangle_list(mesh, "subdivide");
    if (levels == 0 || mesh.indices.empty()) return;
    if (std::pow(4.0, levels) * static_cast<double>(mesh.triangle_count()) > most_subdivided_triangles)
        fail("subdivide: {} levels would make more than {} triangles", levels, most_subdivided_triangles);
    const auto refine = [&](Mesh& side) {
        for (int level = 0; level < levels; ++level) subdivide_once(side, kind);
        if (kind == Subdivision::smooth) renew_normals(side, 180);
    };
    Mesh back = kind == Subdivision::smooth ? take_back(mesh) : Mesh{};
    refine(mesh);
    if (back.indices.empty()) return;
    refine(back);
    append(mesh, std::move(back));
}

float simplify(Mesh& mesh, float share, float most_error) {
    if (!(share >= 0 && share <= 1)) fail("simplify: the share must be 0 to 1, not {}", share);
    if (!(most_error >= 0)) fail("simplify: most_error must be at least 0, not {}", most_error);
    make_triangle_list(mesh, "simplify");
    const std::size_t corners =
        3 * static_cast<std::size_t>(double{share} * static_cast<double>(mesh.triangle_count()));
    Mesh bare = mesh;
    const float error = collapse_edges(mesh, corners, most_error);
    if (mesh.indices.size() <= corners || mesh.normals.empty()) return error;

    // Sharp edges pin their vertices, and in a faceted mesh that is all of them.
    bare.normals.clear();
    bare.tangents.clear();
    const float bare_error = collapse_edges(bare, corners, most_error);
    if (bare.indices.size() > mesh.indices.size() * 9 / 10) return error;
    Mesh back = take_back(bare);
    renew_normals(bare, 30);
    if (!back.indices.empty()) {
        renew_normals(back, 30);
        append(bare, std::move(back));
    }
    if (!mesh.tangents.empty() && !bare.uvs.empty()) compute_tangents(bare);
    mesh = std::move(bare);
    return bare_error;
}

}  // namespace dio
