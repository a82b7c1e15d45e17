#include "diorama/shapes/vertex_mixing.h"

#include <numeric>

#include "diorama/asset/mesh_tools.h"
#include "diorama/core/fail.h"

namespace dio {

void mix_vertices(Mesh& mesh, std::span<const VertexMix> mixes) {
    for_each_stream(mesh, [&]<class Datum>(std::string_view, std::vector<Datum>& stream) {
        if (stream.empty()) return;
        std::vector<Datum> mixed;
        mixed.reserve(mixes.size());
        for (const auto& [vertices, weights] : mixes) {
            // As offsets from the first, so that equal values stay exactly so.
            const auto first = as_numbers(stream[vertices[0]]);
            mixed.push_back(std::bit_cast<Datum>(first + (as_numbers(stream[vertices[1]]) - first) * weights.y +
                                                 (as_numbers(stream[vertices[2]]) - first) * weights.z));
        }
        stream = std::move(mixed);
    });
    for (Vec3& normal : mesh.normals) normal = normalize_or(normal, {0, 1, 0});
    for (Vec4& tangent : mesh.tangents) tangent = {normalize_or(Vec3(tangent), {1, 0, 0}), tangent.w < 0 ? -1 : 1};
    for (Color& color : mesh.colors) color = std::bit_cast<Color>(glm::clamp(as_numbers(color), 0.0F, 1.0F));
}

void make_list(Mesh& mesh) {
    or_throw(validate(mesh));
    unroll(mesh);
    if (!mesh.indices.empty()) return;
    mesh.indices.resize(mesh.positions.size());
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
}

void make_triangle_list(Mesh& mesh, std::string_view tool) {
    if (mesh.topology != Topology::triangles && mesh.topology != Topology::triangle_strip &&
        mesh.topology != Topology::triangle_fan)
        fail("{}: the mesh must have triangles, not lines or points", tool);
    make_list(mesh);
}

void drop_unused_vertices(Mesh& mesh) {
    constexpr std::uint32_t unused = ~0U;
    std::vector<std::uint32_t> numbers(mesh.positions.size(), unused);
    std::vector<std::uint32_t> kept;
    for (std::uint32_t& index : mesh.indices) {
        if (numbers[index] == unused) {
            numbers[index] = static_cast<std::uint32_t>(kept.size());
            kept.push_back(index);
        }
        index = numbers[index];
    }
    select_vertices(mesh, kept);
}

}  // namespace dio
