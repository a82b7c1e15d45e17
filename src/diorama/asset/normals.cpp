#include <algorithm>
#include <numeric>

#include "diorama/asset/mesh_tools.h"
#include "diorama/core/parallel.h"

namespace dio {
namespace {

struct Face {
    Vec3 normal;  ///< Zero if the face has no area.
    float weight;
};

std::vector<Face> measure_faces(const Mesh& mesh) {
    std::vector<Face> faces(mesh.triangle_count());
    parallel_each(faces.size(), 16384, [&](std::size_t index) {
        const auto [a, b, c] = mesh.triangle(index);
        const DVec3 normal = cross(DVec3(b - a), DVec3(c - a));
        const double size = length(normal);
        faces[index] = size > 0 ? Face{normal / size, static_cast<float>(std::sqrt(size))} : Face{Vec3(0), 0};
    });
    return faces;
}

/// Gives each group of like-facing corners of the creased vertices a vertex and a normal of its own.
void split_creases(Mesh& mesh, std::span<const Face> faces, std::span<const std::uint8_t> creased, float least_cosine) {
    // Each creased vertex heads a chain of groups; a corner joins the first whose seed face it is near.
    struct Group {
        Vec3 seed{0};
        std::uint32_t next = 0;
    };
    constexpr int most_groups = 64;
    std::vector<Group> groups(mesh.positions.size());
    std::vector<std::uint32_t> sources(mesh.positions.size());
    std::iota(sources.begin(), sources.end(), 0U);
    std::vector<Vec3> sums = std::move(mesh.normals);
    mesh.normals.clear();
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        std::uint32_t& vertex = mesh.indices[corner];
        const Face& face = faces[corner / 3];
        if (creased[vertex] == 0 || face.weight == 0) continue;
        for (int tried = 1; groups[vertex].seed != Vec3(0) && dot(groups[vertex].seed, face.normal) < least_cosine;
             ++tried) {
            if (groups[vertex].next == 0 || tried == most_groups) {
                const auto added = static_cast<std::uint32_t>(groups.size());
                groups.push_back({Vec3(0), groups[vertex].next});
                groups[vertex].next = added;
                sources.push_back(sources[vertex]);
                sums.emplace_back(0);
            }
            vertex = groups[vertex].next;
        }
        if (groups[vertex].seed == Vec3(0)) {
            groups[vertex].seed = face.normal;
            sums[vertex] = Vec3(0);
        }
        sums[vertex] += face.normal * face.weight;
    }
    select_vertices(mesh, sources);
    for (Vec3& sum : sums) sum = normalize_or(sum, {0, 1, 0});
    mesh.normals = std::move(sums);
}

}  // namespace

void repair_normals(Mesh& mesh) {
    if (!std::ranges::all_of(mesh.normals, is_direction)) {
        unroll(mesh);
        for (std::size_t corner = 0; corner < 3 * mesh.triangle_count(); ++corner) {
            Vec3& normal = mesh.normals[mesh.vertex(corner)];
            if (is_direction(normal)) continue;
            const auto [a, b, c] = mesh.triangle(corner / 3);
            normal = cross(b - a, c - a);
        }
    }
    for (Vec3& normal : mesh.normals) {
        if (!(std::abs(dot(normal, normal) - 1) < 1e-4F)) normal = normalize_or(normal, {0, 1, 0});
    }
}

void compute_normals(Mesh& mesh, float crease_degrees) {
    unroll(mesh);
    if (mesh.topology != Topology::triangles) return;
    const std::vector<Face> faces = measure_faces(mesh);
    const std::size_t corners = faces.size() * 3;
    mesh.normals.assign(mesh.positions.size(), Vec3(0));
    for (std::size_t corner = 0; corner < corners; ++corner) {
        mesh.normals[mesh.vertex(corner)] += faces[corner / 3].normal * faces[corner / 3].weight;
    }
    parallel_each(mesh.normals.size(), 16384,
                  [&](std::size_t vertex) { mesh.normals[vertex] = normalize_or(mesh.normals[vertex], {0, 1, 0}); });

    // Faces that are all within half the crease angle of their mean are within all of it of each other.
    const float half_cosine = std::cos(radians(crease_degrees / 2)) - 1e-6F;
    std::vector<std::uint8_t> creased(mesh.positions.size());
    bool any = false;
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        const Face& face = faces[corner / 3];
        if (dot(mesh.normals[mesh.indices[corner]], face.normal) < half_cosine && face.weight > 0) {
            creased[mesh.indices[corner]] = 1;
            any = true;
        }
    }
    if (any && crease_degrees < 180) split_creases(mesh, faces, creased, std::cos(radians(crease_degrees)) - 1e-6F);
}

}  // namespace dio
