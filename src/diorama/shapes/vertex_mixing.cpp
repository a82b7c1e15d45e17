#include "diorama/shapes/vertex_mixing.h"

#include <numeric>

#include "diorama/asset/deformation.h"
#include "diorama/asset/mesh_tools.h"
#include "diorama/core/fail.h"

namespace dio {
namespace {

template <class Datum>
Datum mixed_datum(const std::vector<Datum>& stream, const VertexMix& mix) {
    // As offsets from the first, so that equal values stay exactly so.
    const auto first = as_numbers(stream[mix.vertices[0]]);
    return std::bit_cast<Datum>(first + (as_numbers(stream[mix.vertices[1]]) - first) * mix.weights.y +
                                (as_numbers(stream[mix.vertices[2]]) - first) * mix.weights.z);
}

Influences mixed_datum(const std::vector<Influences>& stream, const VertexMix& mix) {
    Influences sum;
    for (int at = 0; at < 3; ++at) add_influences(stream[mix.vertices[at]], mix.weights[at], sum);
    return sum;
}

}  // namespace

void mix_vertices(Mesh& mesh, std::span<const VertexMix> mixes) {
    for_each_vertex_list(mesh, [&]<class Datum>(std::string_view, std::vector<Datum>& stream) {
        if (stream.empty()) return;
        std::vector<Datum> mixed;
        mixed.reserve(mixes.size());
        for (const VertexMix& mix : mixes) mixed.push_back(mixed_datum(stream, mix));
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
