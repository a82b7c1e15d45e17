#include <fmt/format.h>

#include <fstream>
#include <set>

#include "diorama/core/text.h"
#include "diorama/formats/face_mesh.h"
#include "diorama/formats/flat_model.h"
#include "diorama/formats/material_losses.h"
#include "diorama/formats/mtl.h"
#include "diorama/formats/obj.h"

namespace dio {
namespace {

/// A name that stays on its line: readers take a last backslash to join the next one.
std::string statement_name(std::string_view name, std::string_view fallback) {
    std::string text(trimmed(on_one_line(name)));
    if (text.ends_with('\\')) text.back() = '/';
    return text.empty() ? std::string(fallback) : text;
}

/// The model's materials and then the default one, under distinct names.
std::vector<Material> named_materials(const ModelData& model) {
    std::vector<Material> materials = model.materials;
    materials.emplace_back();
    std::set<std::string> taken;
    for (std::size_t index = 0; index < materials.size(); ++index) {
        std::string& name = materials[index].name;
        name = statement_name(name, "material");
        while (!taken.insert(name).second) name += fmt::format("_{}", index);
    }
    return materials;
}

/// The MTL file of the OBJ's own name, unless one is there that an older OBJ at this path does not use.
std::string library_name(const std::filesystem::path& path) {
    const std::string stem = statement_name(path.stem().string(), "materials");
    std::string first_line;
    std::getline(std::ifstream(path), first_line);
    std::error_code error;
    for (int number = 1;; ++number) {
        std::string name = number == 1 ? stem + ".mtl" : fmt::format("{}-{}.mtl", stem, number);
        if (first_line == "mtllib " + name || !is_regular_file(path.parent_path() / name, error)) return name;
    }
}

/// Moves the placement that a material's textures share into the UVs, which every reader understands.
FlatSurface with_placed_uvs(FlatSurface surface, const Texture& texture) {
    Mesh& mesh = surface.mesh;
    if (texture.uv_set == 1 && !mesh.second_uvs.empty()) mesh.uvs = mesh.second_uvs;
    const Mat3 matrix = texture.uv_matrix();
    for (Vec2& uv : mesh.uvs) uv = matrix * Vec3(uv, 1);
    return surface;
}

/// How many of each kind of vertex data the file has so far.
struct Counts {
    std::size_t positions = 0;
    std::size_t uvs = 0;
    std::size_t normals = 0;
};

void write_vertices(std::string& text, const FlatSurface& surface, bool doubles) {
    const Mesh& mesh = surface.mesh;
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        text += 'v';
        append_position(text, surface.position(vertex), doubles);
        if (!mesh.colors.empty())
            append_position(text, {mesh.colors[vertex].r, mesh.colors[vertex].g, mesh.colors[vertex].b}, false);
        text += '\n';
    }
    for (const Vec2& uv : mesh.uvs) fmt::format_to(std::back_inserter(text), "vt {} {}\n", uv.x, 1 - uv.y);
    for (const Vec3& normal : mesh.normals) {
        text += "vn";
        append_position(text, normal, false);
        text += '\n';
    }
}

void write_elements(std::string& text, const Mesh& mesh, const Counts& before) {
    const bool triangles = mesh.topology == Topology::triangles;
    const bool lines = mesh.topology == Topology::lines;
    const std::size_t size = triangles ? 3 : (lines ? 2 : 1);
    const bool uvs = !mesh.uvs.empty() && (triangles || lines);
    const bool normals = !mesh.normals.empty() && triangles;
    const auto number = [&](std::size_t value) {
        const fmt::format_int digits(value + 1);
        text.append(digits.data(), digits.size());
    };
    if (triangles && !normals) text += "s off\n";
    for (std::size_t corner = 0; corner < mesh.corner_count(); ++corner) {
        if (corner % size == 0) text += triangles ? 'f' : (lines ? 'l' : 'p');
        const std::uint32_t vertex = mesh.vertex(corner);
        text += ' ';
        number(before.positions + vertex);
        if (uvs || normals) text += '/';
        if (uvs) number(before.uvs + vertex);
        if (normals) {
            text += '/';
            number(before.normals + vertex);
        }
        if (corner % size == size - 1) text += '\n';
    }
}

}  // namespace

std::vector<OutputFile> write_obj(const ModelData& model, const std::filesystem::path& path) {
    warn_of_losses(model, kept_by_obj, path);
    const std::string library = library_name(path);
    std::vector<Material> materials = named_materials(model);
    const bool doubles = needs_doubles(model);
    std::string text = fmt::format("mtllib {}\n", library);
    Counts counts;
    for_each_flat_surface(model, [&](const FlatSurface& flat) {
        const Material& material = materials[std::min<std::size_t>(flat.node.material, materials.size() - 1)];
        const Texture* placement = shared_placement(material);
        const std::optional<FlatSurface> placed =
            placement != nullptr ? std::optional(with_placed_uvs(flat, *placement)) : std::nullopt;
        const FlatSurface& surface = placed ? *placed : flat;
        const std::string fallback = fmt::format("part_{}", &surface.node - model.nodes.data());
        text += fmt::format("o {}\nusemtl {}\n", statement_name(surface.node.name, fallback), material.name);
        write_vertices(text, surface, doubles);
        write_elements(text, surface.mesh, counts);
        counts = {counts.positions + surface.mesh.positions.size(), counts.uvs + surface.mesh.uvs.size(),
                  counts.normals + surface.mesh.normals.size()};
    });
    for (Material& material : materials) {
        if (shared_placement(material) == nullptr) continue;
        for (const auto member : material_textures) {
            (material.*member).offset = Vec2(0);
            (material.*member).scale = Vec2(1);
        }
    }
    std::vector<OutputFile> files = write_mtl(materials, path.parent_path() / library);
    files.push_back({path, std::move(text)});
    return files;
}

}  // namespace dio
