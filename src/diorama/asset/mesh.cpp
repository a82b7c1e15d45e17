#include "diorama/asset/mesh.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/property_list.h"
#include "diorama/core/text.h"

namespace dio {
namespace {

bool is_identifier(std::string_view name) {
    const auto letter = [](char c) { return (lower_case(c) >= 'a' && lower_case(c) <= 'z') || c == '_'; };
    return !name.empty() && letter(name[0]) &&
           std::ranges::all_of(name, [&](char c) { return letter(c) || (c >= '0' && c <= '9'); });
}

void check(const Mesh& mesh) {
    const std::size_t count = mesh.positions.size();
    if (std::max(count, mesh.indices.size()) > std::numeric_limits<std::int32_t>::max()) {
        fail("Mesh: more than 2^31 vertices or indices");
    }
    for_each_vertex_list(mesh, [&](std::string_view name, const auto& stream) {
        if (!stream.empty() && stream.size() != count)
            fail("Mesh.{}: {} values for {} positions", name, stream.size(), count);
    });
    if (mesh.attributes.size() > most_custom_attributes) fail("Mesh.attributes: {} at most", most_custom_attributes);
    for (const VertexAttribute& attribute : mesh.attributes) {
        if (!is_identifier(attribute.name)) fail("Mesh.attributes: {} is not a GLSL name", in_quotes(attribute.name));
    }
    const auto bad = std::ranges::find_if_not(mesh.positions, [](const Vec3& position) { return is_finite(position); });
    if (bad != mesh.positions.end())
        fail("Mesh.positions: vertex {} must be finite, not {}", bad - mesh.positions.begin(), to_string(*bad));
    for (const MorphTarget& target : mesh.targets) {
        const auto finite = [](const Vec3& offset) { return is_finite(offset); };
        if (!std::ranges::all_of(target.positions, finite) || !std::ranges::all_of(target.normals, finite))
            fail("Mesh.targets: an offset of target {} is not finite", &target - mesh.targets.data());
    }
    if (!mesh.indices.empty()) {
        const std::uint32_t highest = std::ranges::max(mesh.indices);
        if (highest >= count) fail("Mesh.indices: uses vertex {}, but there are only {}", highest, count);
    }
    const std::size_t corners = mesh.corner_count();
    if (mesh.topology == Topology::triangles && corners % 3 != 0)
        fail("Mesh: {} corners do not make whole triangles", corners);
    if (mesh.topology == Topology::lines && corners % 2 != 0) fail("Mesh: {} ends do not make whole lines", corners);
}

}  // namespace

Result<> validate(const Mesh& mesh) {
    return attempt([&] { check(mesh); });
}

void VertexAttribute::describe(PropertyList<VertexAttribute>& list) {
    list.name("VertexAttribute");
    list.add("name", &VertexAttribute::name);
    list.add("values", &VertexAttribute::values);
}

void Mesh::describe(PropertyList<Mesh>& list) {
    list.name("Mesh");
    list.add("topology", &Mesh::topology);
    list.add("usage", &Mesh::usage);
    list.add("facing", &Mesh::facing);
    list.add("positions", &Mesh::positions);
    list.add("normals", &Mesh::normals);
    list.add("colors", &Mesh::colors);
    list.add("uvs", &Mesh::uvs);
    list.add("second_uvs", &Mesh::second_uvs);
    list.add("tangents", &Mesh::tangents);
    list.add("attributes", &Mesh::attributes);
    list.add("indices", &Mesh::indices);
    list.add("uniforms", &Mesh::uniforms);
}

}  // namespace dio
