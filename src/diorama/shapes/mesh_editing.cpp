#include "diorama/shapes/mesh_editing.h"

#include <algorithm>
#include <utility>

#include "diorama/asset/mesh_tools.h"
#include "diorama/core/fail.h"
#include "diorama/shapes/vertex_mixing.h"
#include "diorama/shapes/welder.h"

namespace dio {
namespace {

/// Whether all the data of two vertices agree, to well under what a picture shows.
bool look_alike(const Mesh& mesh, std::uint32_t a, std::uint32_t b) {
    bool alike = true;
    for_each_stream(mesh, [&](std::string_view, const auto& stream) {
        alike = alike && (stream.empty() || nearly_equal(as_numbers(stream[a]), as_numbers(stream[b]), 2e-5));
    });
    for (const MorphTarget& target : mesh.targets)
        alike = alike && (target.positions.empty() || nearly_equal(target.positions[a], target.positions[b], 2e-5));
    return alike && (mesh.influences.empty() || mesh.influences[a] == mesh.influences[b]);
}

void drop_collapsed(Mesh& mesh) {
    if (mesh.topology == Topology::points) return;
    const std::size_t corners = mesh.topology == Topology::lines ? 2 : 3;
    std::size_t kept = 0;
    for (std::size_t first = 0; first < mesh.indices.size(); first += corners) {
        const auto at = [&](std::size_t corner) { return mesh.positions[mesh.indices[first + corner % corners]]; };
        if (at(0) == at(1) || at(1) == at(2) || at(corners - 1) == at(0)) continue;
        for (std::size_t corner = 0; corner < corners; ++corner) mesh.indices[kept++] = mesh.indices[first + corner];
    }
    mesh.indices.resize(kept);
}

/// Gives a mesh each list of vertex data that another has.
void match_streams(Mesh& poorer, const Mesh& model) {
    if (poorer.topology == Topology::triangles) {
        // Triangles with no normals are drawn flat.
        if (poorer.normals.empty() && !model.normals.empty()) compute_normals(poorer, 0);
        if (poorer.tangents.empty() && !model.tangents.empty() && !poorer.uvs.empty()) compute_tangents(poorer);
    }
    const std::size_t count = poorer.positions.size();
    if (!model.normals.empty()) poorer.normals.resize(count, {0, 1, 0});
    if (!model.tangents.empty()) poorer.tangents.resize(count, {1, 0, 0, 1});
    if (!model.colors.empty()) poorer.colors.resize(count, colors::white);
    if (!model.uvs.empty()) poorer.uvs.resize(count, Vec2(0));
    if (!model.second_uvs.empty()) poorer.second_uvs.resize(count, Vec2(0));
    if (!model.influences.empty()) poorer.influences.resize(count);
    for (std::size_t at = 0; at < model.targets.size(); ++at) {
        if (at == poorer.targets.size()) poorer.targets.push_back({model.targets[at].name});
        if (!model.targets[at].positions.empty()) poorer.targets[at].positions.resize(count, Vec3(0));
        if (!model.targets[at].normals.empty()) poorer.targets[at].normals.resize(count, Vec3(0));
    }
    for (const VertexAttribute& attribute : model.attributes) {
        if (std::ranges::count(poorer.attributes, attribute.name, &VertexAttribute::name) == 0)
            poorer.attributes.push_back({attribute.name});
    }
    for (VertexAttribute& attribute : poorer.attributes) attribute.values.resize(count, Vec4(0));
}

/// Both are valid indexed lists.
void append_list(Mesh& mesh, Mesh other) {
    if (other.positions.empty()) return;
    if (mesh.positions.empty()) {
        mesh = std::move(other);
        return;
    }
    if (mesh.topology != other.topology) fail("merge: triangles, lines and points cannot share a mesh");
    match_streams(other, mesh);
    if (other.attributes.size() > most_custom_attributes)
        fail("merge: a mesh has {} attributes at most", most_custom_attributes);
    match_streams(mesh, other);
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (const std::uint32_t index : other.indices) mesh.indices.push_back(first + index);
    const auto extend = [](auto& stream, const auto& more) { stream.insert(stream.end(), more.begin(), more.end()); };
    extend(mesh.positions, other.positions);
    extend(mesh.normals, other.normals);
    extend(mesh.colors, other.colors);
    extend(mesh.uvs, other.uvs);
    extend(mesh.second_uvs, other.second_uvs);
    extend(mesh.tangents, other.tangents);
    extend(mesh.influences, other.influences);
    for (std::size_t at = 0; at < mesh.targets.size(); ++at) {
        extend(mesh.targets[at].positions, other.targets[at].positions);
        extend(mesh.targets[at].normals, other.targets[at].normals);
    }
    for (VertexAttribute& attribute : mesh.attributes)
        extend(attribute.values, std::ranges::find(other.attributes, attribute.name, &VertexAttribute::name)->values);
}

}  // namespace

void mirror(Mesh& mesh, const PlaneEquation& plane) {
    or_throw(validate(mesh));
    if (!is_direction(plane.normal) || !std::isfinite(plane.offset))
        fail("mirror: the plane needs a finite normal and offset");
    const Vec3 normal = normalize(plane.normal);
    transform(mesh, Affine{Mat3(1) - 2.0F * glm::outerProduct(normal, normal),
                           plane.normal * (-2 * plane.offset / dot(plane.normal, plane.normal))});
}

void weld(Mesh& mesh, float tolerance) {
    if (!(tolerance >= 0 && std::isfinite(tolerance)))
        fail("weld: the tolerance must be at least 0, not {}", tolerance);
    make_list(mesh);
    Welder welder(tolerance);
    const std::vector<std::uint32_t> places = welder.add(mesh.positions);
    // The distinct vertices of each place form a chain. Only the latest are compared, so a pole stays cheap.
    constexpr std::uint32_t none = ~0U;
    constexpr int most_compared = 64;
    std::vector<std::uint32_t> latest(welder.points().size(), none);
    std::vector<std::uint32_t> earlier(places.size(), none);
    std::vector<std::uint32_t> kept(places.size());
    for (std::uint32_t vertex = 0; vertex < places.size(); ++vertex) {
        mesh.positions[vertex] = welder.points()[places[vertex]];
        std::uint32_t twin = latest[places[vertex]];
        for (int compared = 1; twin != none && !look_alike(mesh, vertex, twin); ++compared)
            twin = compared < most_compared ? earlier[twin] : none;
        kept[vertex] = twin == none ? vertex : twin;
        if (twin == none) earlier[vertex] = std::exchange(latest[places[vertex]], vertex);
    }
    for (std::uint32_t& index : mesh.indices) index = kept[index];
    if (mesh.topology == Topology::points) {
        std::ranges::sort(mesh.indices);
        mesh.indices.erase(std::unique(mesh.indices.begin(), mesh.indices.end()), mesh.indices.end());
    }
    drop_collapsed(mesh);
    drop_unused_vertices(mesh);
}

void append(Mesh& mesh, Mesh other) {
    make_list(other);
    make_list(mesh);
    append_list(mesh, std::move(other));
}

Mesh merge(std::span<const Mesh> meshes) {
    Mesh merged;
    for (Mesh mesh : meshes) {
        make_list(mesh);
        append_list(merged, std::move(mesh));
    }
    return merged;
}

void compute_tangents(Mesh& mesh) {
    if (mesh.uvs.empty() && !mesh.positions.empty()) fail("compute_tangents: the mesh has no UVs");
    make_triangle_list(mesh, "compute_tangents");
    if (mesh.normals.empty()) compute_normals(mesh);

    // Each vertex has two sums: for the triangles that show the texture as it is, and mirrored.
    std::vector<DVec3> sums(2 * mesh.positions.size(), DVec3(0));
    std::vector<std::uint32_t> slots(mesh.indices.size());
    for (std::size_t corner = 0; corner < slots.size(); ++corner) {
        const std::uint32_t here = mesh.indices[corner];
        const std::uint32_t next = mesh.indices[next_corner(corner)];
        const std::uint32_t last = mesh.indices[next_corner(next_corner(corner))];
        const DVec3 first = mesh.positions[next] - mesh.positions[here];
        const DVec3 second = mesh.positions[last] - mesh.positions[here];
        const glm::dvec2 first_uv = mesh.uvs[next] - mesh.uvs[here];
        const glm::dvec2 second_uv = mesh.uvs[last] - mesh.uvs[here];
        // V grows down the image, so an unmirrored triangle runs clockwise in UV.
        const double area = first_uv.x * second_uv.y - second_uv.x * first_uv.y;
        slots[corner] = 2 * here + (area > 0 ? 1 : 0);
        sums[slots[corner]] +=
            normalize_or((first * second_uv.y - second * first_uv.y) * area, DVec3(0)) * angle_between(first, second);
    }
    constexpr std::uint32_t unused = ~0U;
    std::vector<std::uint32_t> numbers(sums.size(), unused);
    std::vector<std::uint32_t> sources;
    std::vector<Vec4> tangents;
    for (std::size_t corner = 0; corner < slots.size(); ++corner) {
        const std::uint32_t slot = slots[corner];
        if (numbers[slot] == unused) {
            numbers[slot] = static_cast<std::uint32_t>(sources.size());
            sources.push_back(slot / 2);
            const DVec3 normal = normalize_or(DVec3(mesh.normals[slot / 2]), {0, 1, 0});
            const DVec3 any = normalize(cross(normal, std::abs(normal.x) < 0.5 ? DVec3(1, 0, 0) : DVec3(0, 1, 0)));
            const DVec3 across = sums[slot] - project(sums[slot], normal);
            tangents.emplace_back(length(across) > 1e-9 ? normalize(across) : any, slot % 2 == 0 ? 1 : -1);
        }
        mesh.indices[corner] = numbers[slot];
    }
    select_vertices(mesh, sources);
    mesh.tangents = std::move(tangents);
}

void explode(Mesh& mesh, float meters) {
    if (!std::isfinite(meters)) fail("explode: the distance must be a finite number, not {}", meters);
    make_triangle_list(mesh, "explode");
    select_vertices(mesh, mesh.indices);
    mesh.indices.clear();
    for (std::size_t index = 0; index < mesh.triangle_count(); ++index) {
        const auto [a, b, c] = mesh.triangle(index);
        const Vec3 normal = normalize_or(cross(DVec3(b - a), DVec3(c - a)), DVec3(0));
        for (Vec3& position : std::span(mesh.positions).subspan(3 * index, 3)) position += normal * meters;
    }
}

}  // namespace dio
