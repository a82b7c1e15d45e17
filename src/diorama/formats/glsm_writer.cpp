#include <set>

#include "diorama/asset/folders.h"
#include "diorama/asset/mesh_tools.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/flat_model.h"
#include "diorama/formats/glscene_material.h"
#include "diorama/formats/glsm.h"
#include "diorama/formats/material_losses.h"
#include "diorama/formats/tagged_values.h"

namespace dio::glsm {
namespace {

using glscene::put_integer;
using glscene::put_text;

template <class T>
void put_array(std::string& bytes, const std::vector<T>& values) {
    for (const std::size_t number : {std::size_t{0}, values.size(), sizeof(T)}) put_integer(bytes, number);
    bytes += bytes_of(std::span(values));
}

template <class T>
void put_vectors(std::string& bytes, const std::vector<T>& values) {
    put_array(bytes, values);
    put_integer(bytes, 0);
}

void begin_list(std::string& bytes) {
    put_integer(bytes, 0);
    append_value(bytes, glscene::Tag::list);
}

void put_mesh(std::string& bytes, const FlatSurface& surface, Mesh mesh, const std::string& material) {
    if (mesh.normals.empty()) compute_normals(mesh, 0);
    for (Vec3& position : mesh.positions) position = surface.origin + DVec3(position);
    std::vector<Vec3> uvs;
    uvs.reserve(mesh.uvs.size());
    for (const Vec2& uv : mesh.uvs) uvs.emplace_back(uv.x, 1 - uv.y, 0);
    std::vector<std::uint32_t> corners(mesh.corner_count());
    for (std::size_t at = 0; at < corners.size(); ++at) corners[at] = mesh.vertex(at);

    put_integer(bytes, 0);
    put_text(bytes, surface.node.name);
    put_vectors(bytes, mesh.positions);
    put_vectors(bytes, mesh.normals);
    put_integer(bytes, 0);
    put_vectors(bytes, uvs);
    put_vectors(bytes, mesh.colors);
    begin_list(bytes);
    put_text(bytes, "TFGVertexIndexList");
    put_integer(bytes, 0);
    put_text(bytes, material);
    put_integer(bytes, 0);
    put_array(bytes, corners);
    put_integer(bytes, 0);
    append_value(bytes, glscene::Tag::end);
    // Drawn by its groups, and one byte of options.
    put_integer(bytes, 2);
    put_integer(bytes, 1);
    bytes += '\0';
}

}  // namespace
}  // namespace dio::glsm

namespace dio {

std::vector<OutputFile> write_glsm(const ModelData& model, const std::filesystem::path& path) {
    std::vector<Material> materials = model.materials;
    std::set<std::string> taken{""};
    for (std::size_t at = 0; at < materials.size(); ++at) {
        std::string& name = materials[at].name;
        while (!taken.insert(name).second) name += fmt::format("{}{}", name.empty() ? "material" : "_", at + 1);
    }

    std::string bytes;
    glsm::begin_list(bytes);
    std::size_t written = 0;
    std::size_t skipped = 0;
    for_each_flat_surface(model, [&](const FlatSurface& surface) {
        Mesh mesh = surface.mesh;
        unroll(mesh);
        if (mesh.triangle_count() == 0) {
            ++skipped;
            return;
        }
        written++ == 0 ? glscene::put_text(bytes, "TGLMeshObject") : glscene::put_integer(bytes, 0);
        const std::uint32_t material = surface.node.material;
        glsm::put_mesh(bytes, surface, std::move(mesh), material == no_index ? "" : materials[material].name);
    });
    append_value(bytes, glscene::Tag::end);
    if (written == 0) fail("there are no triangles to save");
    if (skipped > 0) warn("{}: leaving out {} meshes of lines or points", on_one_line(path.string()), skipped);

    std::vector<OutputFile> files = only(path, std::move(bytes));
    if (materials.empty()) return files;
    const std::filesystem::path library = std::filesystem::path(path).replace_extension(".glml");
    if (is_file(library) && !is_file(path))
        fail("{} is in the way of its materials; choose another name", in_quotes(library.filename().string()));
    warn_of_losses(model, glscene::kept_by_glml, path);
    files.push_back({library, glscene::write_glml(materials)});
    return files;
}

}  // namespace dio
