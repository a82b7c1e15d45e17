#include "diorama/trace/charts.h"

#include <tsl/robin_map.h>

#include <numeric>

#include "diorama/asset/mesh_tools.h"
#include "diorama/trace/joints.h"
#include "diorama/trace/packing.h"
#include "diorama/trace/sampler.h"

namespace dio::trace {
namespace {

/// Of the angle between a chart's triangles and its plane. At a little over 54.7 degrees, six charts cover a ball.
constexpr double least_chart_cosine = 0.55;

/// Grows charts from the largest triangles, each as far as its surface can be projected onto the first one's plane.
class ChartGrower {
public:
    /// `basis` takes the mesh to texels.
    ChartGrower(const Mesh& mesh, const glm::dmat3& basis)
        : mesh_(mesh), basis_(basis), joints_(smooth_joints(mesh)), taken_(mesh.triangle_count()) {
        std::vector<std::pair<double, std::uint32_t>> seeds(mesh.triangle_count());
        for (std::uint32_t at = 0; at < seeds.size(); ++at) seeds[at] = {-length(across(at)), at};
        std::ranges::sort(seeds);
        for (const auto& [area, seed] : seeds) {
            if (!taken_[seed]) grow(seed);
        }
    }

    std::vector<Chart> charts;
    std::vector<std::vector<std::uint32_t>> triangles;  ///< Of each chart.

private:
    using Corners = std::array<DVec3, 3>;

    [[nodiscard]] DVec3 across(std::uint32_t triangle) const {
        const auto [a, b, c] = mesh_.triangle(triangle);
        return cross(basis_ * DVec3(b - a), basis_ * DVec3(c - a));
    }

    void grow(std::uint32_t seed) {
        const DVec3 normal = normalize_or(across(seed), {0, 0, 1});
        const glm::dmat3 flatten = transpose(glm::dmat3(axes_around(normal))) * basis_;
        const DVec3 start = mesh_.triangle(seed)[0];
        Chart& chart = charts.emplace_back();
        std::vector<std::uint32_t>& members = triangles.emplace_back();
        heights_ = {};
        const auto offer = [&](std::uint32_t triangle) {
            if (taken_[triangle] || dot(normalize_or(across(triangle), normal), normal) < least_chart_cosine) return;
            Corners flat;
            std::ranges::transform(mesh_.triangle(triangle), flat.begin(),
                                   [&](const Vec3& corner) { return flatten * (DVec3(corner) - start); });
            if (!claim(flat)) return;
            taken_[triangle] = true;
            members.push_back(triangle);
            chart.insert(chart.end(), flat.begin(), flat.end());
        };
        offer(seed);
        for (std::size_t at = 0; at < 3 * members.size(); ++at) {
            if (const std::uint32_t joint = joints_[3 * members[at / 3] + at % 3]; joint != no_joint) offer(joint / 3);
        }
    }

    /// False if the chart has wound over itself there, as a spiral ramp does.
    bool claim(const Corners& flat) {
        constexpr double spacing = 2;
        const auto& [a, b, c] = flat;
        const auto steps = [&](const DVec3& edge) { return static_cast<int>(length(edge) / spacing) + 1; };
        const int rows = std::min(steps(b - a), 64);
        const int columns = std::min(steps(c - a), 64);
        claims_.clear();
        for (int at = 0; at < rows * columns; ++at) {
            glm::dvec2 share = (glm::dvec2(at % rows, at / rows) + 0.4) / glm::dvec2(rows, columns);
            if (share.x + share.y > 1) continue;
            const DVec3 point = a + (b - a) * share.x + (c - a) * share.y;
            const glm::i64vec2 cell = floor(clamp(glm::dvec2(point) / spacing, -1e9, 1e9));
            const auto key = static_cast<std::uint64_t>(cell.x * 0x7FFFFFFFLL + cell.y) * 0x9E3779B97F4A7C15U >> 8U;
            const auto found = heights_.find(key);
            if (found == heights_.end()) {
                claims_.emplace_back(key, point.z);
            } else if (std::abs(found->second - point.z) > 2.5 * spacing) {
                return false;
            }
        }
        heights_.insert(claims_.begin(), claims_.end());
        return true;
    }

    const Mesh& mesh_;
    glm::dmat3 basis_;
    std::vector<std::uint32_t> joints_;
    std::vector<bool> taken_;
    tsl::robin_map<std::uint64_t, double> heights_;
    std::vector<std::pair<std::uint64_t, double>> claims_;
};

Mesh with_charts(Mesh mesh, const ChartGrower& grown, Size size) {
    std::vector<std::uint32_t> sources;
    std::vector<std::uint32_t> latest(mesh.positions.size(), no_joint);
    std::vector<std::uint32_t> indices(3 * mesh.triangle_count());
    std::vector<Vec2> uvs;
    for (std::size_t chart = 0; chart < grown.charts.size(); ++chart) {
        const std::size_t first = sources.size();
        for (std::size_t at = 0; at < grown.charts[chart].size(); ++at) {
            const std::size_t corner = std::size_t{3} * grown.triangles[chart][at / 3] + at % 3;
            std::uint32_t& vertex = latest[mesh.vertex(corner)];
            if (vertex == no_joint || vertex < first) {
                vertex = static_cast<std::uint32_t>(sources.size());
                sources.push_back(mesh.vertex(corner));
                uvs.push_back((grown.charts[chart][at] + 0.5F) / Vec2(size.width, size.height));
            }
            indices[corner] = vertex;
        }
    }
    // The mesh stays as it is shown, and scene files do not hold what deforms it.
    mesh.influences = {};
    mesh.targets = {};
    select_vertices(mesh, sources);
    mesh.second_uvs = std::move(uvs);
    mesh.indices = std::move(indices);
    return mesh;
}

}  // namespace

Unwrapping unwrap(const Mesh& mesh, const Mat3& basis, double density, int largest_side) {
    const double room = largest_side - 2;
    density = std::min(density, room / std::sqrt(surface_area(mesh, basis)));
    for (std::uint32_t corner = 0; corner < 3 * mesh.triangle_count(); ++corner) {
        const Vec3 edge = mesh.positions[mesh.vertex(next_corner(corner))] - mesh.positions[mesh.vertex(corner)];
        density = std::min(density, 1.5 * room / length(DVec3(basis * edge)));
    }
    for (int attempt = 0;; ++attempt) {
        ChartGrower grown(mesh, glm::dmat3(basis) * density);
        const Size size = pack_charts(grown.charts);
        const int side = std::max(size.width, size.height);
        if (side <= largest_side || attempt == 5) return {with_charts(mesh, grown, size), size};
        density *= 0.95 * room / side;
    }
}

Unwrapping fit_image(const SharedMesh& mesh, double texels, int largest_side) {
    const Mesh& data = mesh->data();
    if (data.second_uvs.empty()) return {};
    Aabb box;
    double area = 0;
    for (std::size_t at = 0; at < data.triangle_count(); ++at) {
        std::array<DVec3, 3> uvs;
        for (std::size_t corner = 0; corner < 3; ++corner)
            box.add(uvs[corner] = DVec3(data.second_uvs[data.vertex(3 * at + corner)], 0));
        area += length(cross(uvs[1] - uvs[0], uvs[2] - uvs[0])) / 2;
    }
    const glm::dvec2 extent = box.size();
    // More than their box means that they overlap.
    if (!(area > 1e-10 && area < 1.01 * extent.x * extent.y && length(box.min) + length(box.max) < 1e3)) return {};
    const double density = std::min(std::sqrt(texels / area), (largest_side - 1) / std::max(extent.x, extent.y));
    const glm::dvec2 size = max(round(extent * density), 1.0) + 1.0;
    const glm::dvec2 scale = (size - 1.0) / size / extent;
    return {
        mesh, {static_cast<int>(size.x), static_cast<int>(size.y)}, scale, 0.5 / size - glm::dvec2(box.min) * scale};
}

}  // namespace dio::trace
