#include "diorama/asset/detail_levels.h"

#include <meshoptimizer.h>

#include <algorithm>

#include "diorama/asset/mesh_comparison.h"
#include "diorama/asset/mesh_tools.h"

namespace dio {
namespace {

/// A level of a larger mesh is compared with the level before it, and their errors are added.
constexpr std::size_t largest_direct_reference = 8192;

/// Gives the mesh these indices, and only the vertices that they use, in the order of first use.
Mesh with_indices(Mesh mesh, std::vector<std::uint32_t> indices) {
    constexpr std::uint32_t unused = ~0U;
    std::vector<std::uint32_t> renumbered(mesh.positions.size(), unused);
    std::vector<std::uint32_t> used;
    for (std::uint32_t& index : indices) {
        if (renumbered[index] == unused) {
            renumbered[index] = static_cast<std::uint32_t>(used.size());
            used.push_back(index);
        }
        index = renumbered[index];
    }
    select_vertices(mesh, used);
    mesh.indices = std::move(indices);
    return mesh;
}

/// The positions in a pose in which each joint and morph target has moved a little, and each in its own way. Nothing
/// that bends lies flat in it, so simplifying it keeps the vertices of an elbow in a straight arm.
std::vector<Vec3> bent_positions(const Mesh& mesh) {
    const float extent = meshopt_simplifyScale(&mesh.positions[0].x, mesh.positions.size(), sizeof(Vec3));
    std::vector<Vec3> bent = mesh.positions;
    for (std::size_t vertex = 0; vertex < mesh.influences.size(); ++vertex) {
        for (std::size_t at = 0; at < most_influences; ++at) {
            const Vec3 way = glm::sin(Vec3(1.7F, 2.9F, 4.3F) * static_cast<float>(mesh.influences[vertex].joints[at]));
            bent[vertex] += way * (mesh.influences[vertex].weights[at] * extent / 16);
        }
    }
    for (const MorphTarget& target : mesh.targets) {
        for (std::size_t vertex = 0; vertex < target.positions.size(); ++vertex)
            bent[vertex] += target.positions[vertex] / static_cast<float>(mesh.targets.size());
    }
    return bent;
}

/// Joins vertices that differ only by rounding, such as those at a sphere's pole.
Mesh welded(Mesh mesh) {
    const float extent = meshopt_simplifyScale(&mesh.positions[0].x, mesh.positions.size(), sizeof(Vec3));
    const auto snap = [](std::vector<Vec3>& stream, float step) {
        if (!std::isnormal(step)) return;
        for (Vec3& value : stream) value = glm::round(value / step) * step + 0.0F;
    };
    snap(mesh.positions, std::exp2(std::floor(std::log2(extent)) - 20));
    snap(mesh.normals, 1.0F / 4096);

    std::vector<meshopt_Stream> streams;
    for_each_stream(mesh, [&](std::string_view, const auto& stream) {
        if (!stream.empty()) streams.push_back({stream.data(), sizeof(stream[0]), sizeof(stream[0])});
    });
    const std::vector<Vec3> bent =
        mesh.influences.empty() && mesh.targets.empty() ? std::vector<Vec3>() : bent_positions(mesh);
    if (!bent.empty()) streams.push_back({bent.data(), sizeof(Vec3), sizeof(Vec3)});
    std::vector<std::uint32_t> indices(mesh.corner_count());
    for (std::size_t corner = 0; corner < indices.size(); ++corner) indices[corner] = mesh.vertex(corner);
    meshopt_generateShadowIndexBufferMulti(indices.data(), indices.data(), indices.size(), mesh.positions.size(),
                                           streams.data(), streams.size());
    return with_indices(std::move(mesh), std::move(indices));
}

/// The `pinned` vertices stay.
Mesh simplified(const Mesh& mesh, std::size_t triangles, std::span<const std::uint32_t> pinned = {}) {
    std::vector<std::uint32_t> indices(mesh.indices.size());
    std::vector<Vec3> bent = bent_positions(mesh);
    // Version 0.18 of meshoptimizer takes no list of locks, but keeps a position that three vertices share.
    for (const std::uint32_t vertex : pinned) bent.insert(bent.end(), 2, Vec3(bent[vertex]));
    indices.resize(meshopt_simplify(indices.data(), mesh.indices.data(), mesh.indices.size(), &bent[0].x, bent.size(),
                                    sizeof(Vec3), triangles * 3, 1, meshopt_SimplifyLockBorder, nullptr));
    meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), mesh.positions.size());
    return with_indices(mesh, std::move(indices));
}

/// The best of several tries, each of which keeps the vertices where those before it erred most. The simplifier sees
/// only one pose, and so drops a few vertices that others need; those few would set the error of the whole level.
Mesh simplified_in_rounds(const Mesh& mesh, std::size_t triangles, const MeshComparison& comparison,
                          const std::stop_token& stop) {
    constexpr int rounds = 8;
    Mesh best = simplified(mesh, triangles);
    const std::size_t most_triangles = best.triangle_count() * 21 / 20;
    auto [least_error, pinned] = comparison.flaws_of(best);
    for (int round = 1; round < rounds && !stop.stop_requested(); ++round) {
        Mesh simpler = simplified(mesh, triangles, pinned);
        if (simpler.triangle_count() > most_triangles) break;
        const auto [error, vertices] = comparison.flaws_of(simpler);
        pinned.insert(pinned.end(), vertices.begin(), vertices.end());
        if (error >= least_error) continue;
        least_error = error;
        best = std::move(simpler);
    }
    return best;
}

}  // namespace

std::vector<DetailLevel> build_detail_levels(const Mesh& mesh, const std::stop_token& stop) {
    constexpr std::size_t fewest_triangles = 6;
    std::vector<DetailLevel> levels;
    if (mesh.usage != MeshUsage::fixed || mesh.triangle_count() <= fewest_triangles + 2) return levels;

    DetailLevel reference{welded(mesh), {}};
    std::optional<MeshComparison> comparison;
    std::size_t triangles = mesh.triangle_count();
    while (levels.size() < most_detail_levels && triangles > fewest_triangles && !stop.stop_requested()) {
        const Mesh& source = reference.mesh->data();
        const bool large = source.triangle_count() > largest_direct_reference;
        const std::size_t wanted = large ? triangles / 3 : triangles * (triangles > 128 ? 3 : 4) / 6;
        if (!comparison) comparison.emplace(source, stop);
        // Small meshes are simplified within a frame, and small levels are cheap to draw anyway.
        const bool in_rounds = !large && wanted > 200 && !(source.influences.empty() && source.targets.empty());
        Mesh simpler = in_rounds ? simplified_in_rounds(source, wanted, *comparison, stop)
                                 : simplified(source, std::max(wanted, fewest_triangles));
        if (simpler.triangle_count() < 4 || simpler.triangle_count() > triangles * 9 / 10 || stop.stop_requested())
            break;
        triangles = simpler.triangle_count();

        if (!large) comparison->fit(simpler);
        const DetailError added = comparison->error_of(simpler);
        const DetailError before = levels.empty() ? DetailError{} : levels.back().error;
        levels.push_back({std::move(simpler),
                          {std::max(reference.error.plain + added.plain, before.plain),
                           std::max(reference.error.textured + added.textured, before.textured)}});
        if (large) {
            comparison.reset();
            reference = levels.back();
        }
    }
    return levels;
}

}  // namespace dio
