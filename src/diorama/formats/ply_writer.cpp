#include <algorithm>

#include "diorama/asset/mesh_tools.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/binary.h"
#include "diorama/formats/flat_model.h"
#include "diorama/formats/material_losses.h"
#include "diorama/formats/ply.h"

namespace dio {
namespace {

/// A file has one list of vertices, so all meshes get whatever any of them needs.
struct Layout {
    bool doubles = false;
    bool normals = false;
    bool uvs = false;
    bool colors = false;
    bool textures = false;
    bool points = false;
};

Layout layout_of(const ModelData& model) {
    Layout layout{.doubles = needs_doubles(model)};
    for (const ModelNode& node : model.nodes) {
        if (!node.mesh) continue;
        const Mesh& mesh = node.mesh->data();
        const Material& material = model.material_of(node);
        layout.normals |= !mesh.normals.empty();
        layout.uvs |= !mesh.uvs.empty();
        layout.colors |= !mesh.colors.empty() || material.color != Material().color;
        layout.textures |= material.texture.usable();
        layout.points |= mesh.topology == Topology::points;
    }
    return layout;
}

void write_vertices(std::string& bytes, const FlatSurface& surface, const Material& material, const Layout& layout) {
    const Mesh& mesh = surface.mesh;
    const Vec4 tint = to_linear(material.color);
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        if (layout.doubles) {
            append_value(bytes, surface.position(vertex));
        } else {
            append_value(bytes, Vec3(surface.position(vertex)));
        }
        if (layout.normals) append_value(bytes, mesh.normals.empty() ? Vec3(0) : mesh.normals[vertex]);
        if (layout.uvs)
            append_value(bytes, mesh.uvs.empty() ? Vec2(0) : Vec2(mesh.uvs[vertex].x, 1 - mesh.uvs[vertex].y));
        if (!layout.colors) continue;
        Color color = mesh.colors.empty() ? material.color : from_linear(to_linear(mesh.colors[vertex]) * tint);
        if (!material.blends()) color.a = 1;
        append_value(bytes, to_rgba8(color));
    }
}

std::string header(const Layout& layout, std::size_t vertices, std::size_t faces, std::size_t edges) {
    std::string text = fmt::format("ply\nformat binary_little_endian 1.0\nelement vertex {}\n", vertices);
    const auto add = [&](bool wanted, std::string_view type, std::initializer_list<std::string_view> names) {
        for (const std::string_view name : names) text += wanted ? fmt::format("property {} {}\n", type, name) : "";
    };
    add(true, layout.doubles ? "double" : "float", {"x", "y", "z"});
    add(layout.normals, "float", {"nx", "ny", "nz"});
    add(layout.uvs, "float", {"s", "t"});
    add(layout.colors, "uchar", {"red", "green", "blue", "alpha"});
    if (faces > 0) text += fmt::format("element face {}\nproperty list uchar uint vertex_indices\n", faces);
    if (edges > 0) text += fmt::format("element edge {}\n", edges);
    add(edges > 0, "int", {"vertex1", "vertex2"});
    // Tells our reader that the vertices which nothing uses are points, and not leftovers.
    if (layout.points && faces + edges > 0) text += "comment loose_points\n";
    return text + "end_header\n";
}

}  // namespace

std::vector<OutputFile> write_ply(const ModelData& model, const std::filesystem::path& path) {
    const Layout layout = layout_of(model);
    std::string vertices;
    std::string faces;
    std::string edges;
    std::uint32_t count = 0;
    for_each_flat_surface(model, [&](const FlatSurface& given) {
        FlatSurface surface = given;
        Mesh& mesh = surface.mesh;
        if (mesh.topology == Topology::points && !mesh.indices.empty())
            select_vertices(mesh, std::exchange(mesh.indices, {}));
        if (layout.normals && mesh.normals.empty()) compute_normals(mesh, 1);
        write_vertices(vertices, surface, model.material_of(surface.node), layout);
        for (std::size_t corner = 0; corner < mesh.corner_count() && mesh.topology != Topology::points; ++corner) {
            if (mesh.topology == Topology::triangles && corner % 3 == 0) faces += '\3';
            append_value(mesh.topology == Topology::triangles ? faces : edges, count + mesh.vertex(corner));
        }
        count += static_cast<std::uint32_t>(mesh.positions.size());
    });
    if (layout.textures)
        warn("{}: textures are left out, since PLY holds only vertex colors", on_one_line(path.string()));
    warn_of_losses(model, kept_by_ply, path);
    return only(path, header(layout, count, faces.size() / 13, edges.size() / 8) + vertices + faces + edges);
}

}  // namespace dio
