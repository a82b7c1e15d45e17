#include "diorama/asset/mesh_comparison.h"

#include <meshoptimizer.h>
#include <tsl/robin_map.h>

#include <algorithm>
#include <mutex>

#include "diorama/asset/deformation.h"
#include "diorama/core/parallel.h"

namespace dio {
namespace {

constexpr float unbounded = std::numeric_limits<float>::max();

struct Place {
    std::size_t triangle;
    Vec3 weights;
};

Vec3 position_at(const Mesh& mesh, const Place& place) {
    return mesh.blend(mesh.positions, place.triangle, place.weights);
}

Vec3 face_vector(const Mesh& mesh, std::size_t triangle) {
    const auto [a, b, c] = mesh.triangle(triangle);
    return cross(b - a, c - a);
}

Vec3 normal_at(const Mesh& mesh, const Place& place) {
    return normalize_or(mesh.normals.empty() ? face_vector(mesh, place.triangle)
                                             : mesh.blend(mesh.normals, place.triangle, place.weights),
                        Vec3(0));
}

Vec4 color_at(const Mesh& mesh, const Place& place) {
    Vec4 sum(0);
    for (int corner = 0; corner < 3; ++corner) {
        sum += std::bit_cast<Vec4>(mesh.colors[mesh.vertex(3 * place.triangle + corner)]) * place.weights[corner];
    }
    return sum;
}

Influences mixed_influences(const Mesh& mesh, std::size_t corner, const Vec3& weights) {
    Influences mixed;
    for (int at = 0; at < 3; ++at) add_influences(mesh.influences[mesh.vertex(corner + at)], weights[at], mixed);
    return mixed;
}

/// Each vertex once, and each triangle's center.
std::vector<Place> sample_places(const Mesh& mesh) {
    std::vector<Place> places;
    std::vector<bool> taken(mesh.positions.size());
    for (std::size_t triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
        if (face_vector(mesh, triangle) == Vec3(0)) continue;
        places.push_back({triangle, Vec3(1.0F / 3)});
        for (int corner = 0; corner < 3; ++corner) {
            auto seen = taken[mesh.vertex(3 * triangle + corner)];
            if (!seen) places.push_back({triangle, Mat3(1)[corner]});
            seen = true;
        }
    }
    return places;
}

/// The place on `mesh` with the least cost, which is never below its distance from `point`.
template <class Cost>
std::pair<Place, float> best_place(const Mesh& mesh, const TriangleTree& tree, const Vec3& point, float good_enough,
                                   const Cost& cost) {
    Place best{0, {1, 0, 0}};
    float least = unbounded;
    float reach = unbounded;
    tree.visit_near(point, reach, [&](std::uint32_t triangle) {
        const Place place{triangle, nearest_weights(point, mesh.triangle(triangle))};
        const float gap = distance(point, position_at(mesh, place));
        if (gap >= reach) return;
        const float total = std::max(gap, cost(place));
        if (total >= least) return;
        best = place;
        least = total;
        reach = total <= good_enough ? -1 : total;
    });
    return {best, least};
}

/// The greatest, over the samples of `from`, of the least cost on `to`.
template <class Cost>
float worst_cost(const Mesh& from, const Mesh& to, const TriangleTree& to_tree, const std::stop_token& stop,
                 const Cost& cost) {
    const std::vector<Place> places = sample_places(from);
    std::mutex mutex;
    float overall = 0;
    parallel_for(places.size(), 4096, [&](std::size_t first, std::size_t end) {
        if (stop.stop_requested()) return;
        float worst = 0;
        for (const Place& sample : std::span(places).subspan(first, end - first)) {
            const auto cost_here = [&](const Place& place) { return cost(sample, place); };
            worst = std::max(worst, best_place(to, to_tree, position_at(from, sample), worst, cost_here).second);
        }
        const std::scoped_lock lock(mutex);
        overall = std::max(overall, worst);
    });
    return overall;
}

/// A difference spread over a triangle looks like shading that moved by that share of the triangle's
/// size. Differences below what eight bits a channel show are free.
float shading_shift(const Mesh& reference, const Place& sample, const Mesh& simpler, const Place& place) {
    float difference = distance(normal_at(reference, sample), normal_at(simpler, place)) / 2;
    if (!reference.colors.empty())
        difference = std::max(difference, distance(color_at(reference, sample), color_at(simpler, place)));
    return std::max(difference - 1.0F / 255, 0.0F) * std::sqrt(length(face_vector(simpler, place.triangle)));
}

/// How far the two places can part when the mesh is deformed. A bone that turns by a radian moves a point by
/// its distance from the joint, which is taken to be half of the simpler triangle's length.
float deformation_shift(const Mesh& reference, const Place& sample, const Mesh& simpler, const Place& place) {
    float shift = 0;
    if (!reference.influences.empty()) {
        const Influences theirs = mixed_influences(reference, 3 * sample.triangle, sample.weights);
        const Influences ours = mixed_influences(simpler, 3 * place.triangle, place.weights);
        float shared = 0;
        for (std::size_t at = 0; at < most_influences && theirs.weights[at] > 0; ++at) {
            for (std::size_t other = 0; other < most_influences; ++other)
                shared +=
                    theirs.joints[at] == ours.joints[other] ? std::min(theirs.weights[at], ours.weights[other]) : 0;
        }
        const auto [a, b, c] = simpler.triangle(place.triangle);
        shift = (1 - shared) * std::max({distance(a, b), distance(b, c), distance(c, a)}) / 2;
    }
    // A few dozen of the frames of a vertex animation stand for all.
    const std::size_t step = reference.targets.size() / 64 + 1;
    for (std::size_t at = 0; at < reference.targets.size(); at += step) {
        if (reference.targets[at].positions.empty()) continue;
        shift =
            std::max(shift, distance(reference.blend(reference.targets[at].positions, sample.triangle, sample.weights),
                                     simpler.blend(simpler.targets[at].positions, place.triangle, place.weights)));
    }
    return shift;
}

/// How far the texture slides over the surface.
float texture_shift(const Mesh& reference, const Place& sample, const Mesh& simpler, const Place& place) {
    float shift = 0;
    for (const auto set : {&Mesh::uvs, &Mesh::second_uvs}) {
        if ((reference.*set).empty()) continue;
        const auto uv = [&](int corner) { return (reference.*set)[reference.vertex(3 * sample.triangle + corner)]; };
        const float size = length(face_vector(reference, sample.triangle));
        const float uv_size = std::abs(determinant(glm::mat2(uv(1) - uv(0), uv(2) - uv(0))));
        const float slip = distance(reference.blend(reference.*set, sample.triangle, sample.weights),
                                    simpler.blend(simpler.*set, place.triangle, place.weights));
        // Where a triangle has no extent in the texture, any slip may change its whole color.
        shift =
            std::max(shift, std::sqrt(size) * (uv_size > 0 ? slip / std::sqrt(uv_size) : std::min(slip * 1024, 1.0F)));
    }
    return shift;
}

float plain_shift(const Mesh& reference, const Place& sample, const Mesh& simpler, const Place& place) {
    return std::max(shading_shift(reference, sample, simpler, place),
                    deformation_shift(reference, sample, simpler, place));
}

float textured_shift(const Mesh& reference, const Place& sample, const Mesh& simpler, const Place& place) {
    return std::max(plain_shift(reference, sample, simpler, place), texture_shift(reference, sample, simpler, place));
}

/// Whether each vertex lies on an edge that only one triangle has.
std::vector<bool> find_border(std::span<const std::uint32_t> indices, std::size_t vertex_count) {
    tsl::robin_map<std::uint64_t, int> balance;
    for (std::size_t corner = 0; corner < indices.size(); ++corner) {
        const std::uint64_t from = indices[corner];
        const std::uint64_t to = indices[corner % 3 == 2 ? corner - 2 : corner + 1];
        balance[(std::min(from, to) << 32U) | (from ^ to)] += from < to ? 1 : -1;
    }
    std::vector<bool> border(vertex_count);
    for (const auto& [edge, count] : balance) {
        if (count != 0) border[edge >> 32U] = border[(edge >> 32U) ^ (edge & 0xFFFFFFFFU)] = true;
    }
    return border;
}

}  // namespace

MeshComparison::MeshComparison(const Mesh& reference, std::stop_token stop)
    : reference_(&reference), tree_(reference), stop_(std::move(stop)) {}

DetailError MeshComparison::error_of(const Mesh& simpler) const {
    const Mesh& reference = *reference_;
    const TriangleTree simpler_tree(simpler);
    const float bulge = worst_cost(simpler, reference, tree_, stop_, [](const Place&, const Place&) { return 0.0F; });
    const auto shading = [&](const Place& sample, const Place& place) {
        return plain_shift(reference, sample, simpler, place);
    };
    const float plain = std::max(bulge, worst_cost(reference, simpler, simpler_tree, stop_, shading));
    if (reference.uvs.empty() && reference.second_uvs.empty()) return {plain, plain};
    const auto all = [&](const Place& sample, const Place& place) {
        return textured_shift(reference, sample, simpler, place);
    };
    return {plain, std::max(plain, worst_cost(reference, simpler, simpler_tree, stop_, all))};
}

MeshComparison::Flaws MeshComparison::flaws_of(const Mesh& simpler) const {
    constexpr float nearly = 0.8F;
    const Mesh& reference = *reference_;
    const TriangleTree simpler_tree(simpler);
    std::vector<float> errors(reference.positions.size());
    Flaws flaws;
    for (const Place& sample : sample_places(reference)) {
        const auto cost = [&](const Place& place) { return textured_shift(reference, sample, simpler, place); };
        const float error =
            best_place(simpler, simpler_tree, position_at(reference, sample), nearly * flaws.error, cost).second;
        flaws.error = std::max(flaws.error, error);
        for (int corner = 0; corner < 3; ++corner) {
            float& known = errors[reference.vertex(3 * sample.triangle + corner)];
            if (sample.weights[corner] > 0) known = std::max(known, error);
        }
    }
    for (std::uint32_t vertex = 0; vertex < errors.size(); ++vertex) {
        if (errors[vertex] > nearly * flaws.error) flaws.vertices.push_back(vertex);
    }
    return flaws;
}

void MeshComparison::fit(Mesh& simpler) const {
    // Vertices that share a position move as one, or hard edges and seams would open.
    const std::size_t count = simpler.positions.size();
    std::vector<std::uint32_t> joined(simpler.indices.size());
    meshopt_generateShadowIndexBuffer(joined.data(), simpler.indices.data(), joined.size(), simpler.positions.data(),
                                      count, sizeof(Vec3), sizeof(Vec3));
    const std::vector<bool> border = find_border(joined, count);
    std::vector<Place> nearest(reference_->triangle_count());
    const auto center = [&](std::size_t triangle) { return position_at(*reference_, {triangle, Vec3(1.0F / 3)}); };

    for (int round = 0; round < 2; ++round) {
        const TriangleTree tree(simpler);
        parallel_each(nearest.size(), 4096, [&](std::size_t index) {
            nearest[index] = best_place(simpler, tree, center(index), 0, [](const Place&) { return 0.0F; }).first;
        });
        std::vector<Vec4> pulls(count, Vec4(0));
        for (std::size_t index = 0; index < nearest.size(); ++index) {
            const Place& place = nearest[index];
            const Vec3 gap = center(index) - position_at(simpler, place);
            const float weight = length(face_vector(*reference_, index));
            for (int corner = 0; corner < 3; ++corner) {
                pulls[joined[3 * place.triangle + corner]] += Vec4(gap, 1) * (weight * place.weights[corner]);
            }
        }
        std::vector<Vec3> moved = simpler.positions;
        for (std::size_t corner = 0; corner < joined.size(); ++corner) {
            const Vec4& pull = pulls[joined[corner]];
            if (border[joined[corner]] || pull.w <= 0) continue;
            const Vec3 target = simpler.positions[joined[corner]] + Vec3(pull) / pull.w;
            if (is_finite(target)) moved[simpler.indices[corner]] = target;
        }
        simpler.positions = std::move(moved);
    }
}

}  // namespace dio
