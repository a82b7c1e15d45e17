#include "diorama/asset/mesh_tools.h"

#include <numeric>

namespace dio {
namespace {

void make_indexed(Mesh& mesh) {
    if (!mesh.indices.empty()) return;
    mesh.indices.resize(mesh.positions.size());
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
}

void reverse_winding(Mesh& mesh) {
    unroll(mesh);
    for (Vec4& tangent : mesh.tangents) tangent.w = -tangent.w;
    if (mesh.topology != Topology::triangles) return;
    make_indexed(mesh);
    for (std::size_t at = 0; at + 2 < mesh.indices.size(); at += 3)
        std::swap(mesh.indices[at + 1], mesh.indices[at + 2]);
}

}  // namespace

void unroll(Mesh& mesh) {
    const Topology topology = mesh.topology;
    if (topology == Topology::triangles || topology == Topology::lines || topology == Topology::points) return;
    const std::size_t count = mesh.corner_count();
    std::vector<std::uint32_t> list;
    if (topology == Topology::line_strip || topology == Topology::line_loop) {
        mesh.topology = Topology::lines;
        for (std::size_t at = 1; at < count; ++at) list.insert(list.end(), {mesh.vertex(at - 1), mesh.vertex(at)});
        if (topology == Topology::line_loop && count > 1)
            list.insert(list.end(), {mesh.vertex(count - 1), mesh.vertex(0)});
    } else {
        mesh.topology = Topology::triangles;
        for (std::size_t at = 2; at < count; ++at) {
            const std::size_t first = topology == Topology::triangle_fan ? 0 : at - 2;
            const std::size_t odd = topology == Topology::triangle_strip ? at % 2 : 0;
            list.insert(list.end(), {mesh.vertex(first), mesh.vertex(at - 1 + odd), mesh.vertex(at - odd)});
        }
    }
    if (list.empty()) select_vertices(mesh, {});
    mesh.indices = std::move(list);
}

void flip(Mesh& mesh) {
    for (Vec3& normal : mesh.normals) normal = -normal;
    for (MorphTarget& target : mesh.targets) {
        for (Vec3& normal : target.normals) normal = -normal;
    }
    reverse_winding(mesh);
}

void transform(Mesh& mesh, const Affine& affine) {
    const Mat3 normal_basis = affine.normal_basis();
    for (MorphTarget& target : mesh.targets) {
        for (Vec3& offset : target.positions) offset = affine.basis * offset;
        for (std::size_t at = 0; at < std::min(target.normals.size(), mesh.normals.size()); ++at) {
            target.normals[at] = normalize_or(normal_basis * (mesh.normals[at] + target.normals[at]), Vec3(0)) -
                                 normalize_or(normal_basis * mesh.normals[at], Vec3(0));
        }
    }
    for (Vec3& position : mesh.positions) position = affine.apply(position);
    for (Vec3& normal : mesh.normals) normal = normalize_or(normal_basis * normal, normal);
    for (Vec4& tangent : mesh.tangents)
        tangent = {normalize_or(affine.basis * Vec3(tangent), Vec3(tangent)), tangent.w};
    if (determinant(affine.basis) < 0) reverse_winding(mesh);
}

void select_vertices(Mesh& mesh, std::span<const std::uint32_t> vertices) {
    for_each_vertex_list(mesh, [&](std::string_view, auto& stream) {
        if (stream.empty()) return;
        std::remove_reference_t<decltype(stream)> selected;
        selected.reserve(vertices.size());
        for (const std::uint32_t vertex : vertices) selected.push_back(stream[vertex]);
        stream = std::move(selected);
    });
}

Mesh wire_box(const Aabb& box) {
    Mesh mesh{.topology = Topology::lines};
    for (unsigned corner = 0; corner < 8; ++corner) {
        mesh.positions.emplace_back(box.corner(corner));
        for (const unsigned axis : {1U, 2U, 4U}) {
            if ((corner & axis) == 0) mesh.indices.insert(mesh.indices.end(), {corner, corner | axis});
        }
    }
    return mesh;
}

double surface_area(const Mesh& mesh, const Mat3& basis) {
    const glm::dmat3 wide(basis);
    const glm::dmat3 cofactors(cross(wide[1], wide[2]), cross(wide[2], wide[0]), cross(wide[0], wide[1]));
    double sum = 0;
    for (std::size_t index = 0; index < mesh.triangle_count(); ++index) {
        const auto [a, b, c] = mesh.triangle(index);
        sum += length(cofactors * cross(DVec3(b) - DVec3(a), DVec3(c) - DVec3(a)));
    }
    return sum / 2;
}

double signed_volume(const Mesh& mesh) {
    double sum = 0;
    for (std::size_t index = 0; index < mesh.triangle_count(); ++index) {
        const auto [a, b, c] = mesh.triangle(index);
        sum += dot(DVec3(a), cross(DVec3(b), DVec3(c)));
    }
    return sum / 6;
}

Aabb tight_bounds(const Mesh& mesh, const Affine& affine) {
    std::vector<std::uint8_t> drawn(mesh.positions.size(), mesh.indices.empty() ? 1 : 0);
    for (const std::uint32_t index : mesh.indices) drawn[index] = 1;
    Aabb box;
    for (std::size_t vertex = 0; vertex < drawn.size(); ++vertex) {
        if (drawn[vertex] != 0) box.add(affine.apply(mesh.positions[vertex]));
    }
    return box;
}

}  // namespace dio
