#include "diorama/formats/nmf.h"

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/face_mesh.h"
#include "diorama/formats/flat_model.h"
#include "diorama/formats/game_files.h"
#include "diorama/formats/game_meshes.h"

namespace dio {
namespace nmf {
namespace {

struct Face {
    std::array<Vec3, 3> positions;
    std::array<Vec3, 3> normals;
    std::array<Vec2, 3> uvs;  ///< V runs up.
};

Vec2 flipped(const Vec2& uv) { return {uv.x, 1 - uv.y}; }

Face face_of(const FlatSurface& surface, std::size_t index) {
    const Mesh& mesh = surface.mesh;
    const auto [a, b, c] = mesh.triangle(index);
    Face face{};
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const std::uint32_t vertex = mesh.vertex(3 * index + corner);
        face.positions[corner] = surface.position(vertex);
        face.normals[corner] =
            mesh.normals.empty() ? normalize_or(cross(b - a, c - a), {0, 1, 0}) : mesh.normals[vertex];
        if (!mesh.uvs.empty()) face.uvs[corner] = flipped(mesh.uvs[vertex]);
    }
    return face;
}

}  // namespace
}  // namespace nmf

ModelData read_nmf(const Source& source) {
    BinaryReader file(source);
    expect_signature(file, "NMF ", "NMF");
    file.take(4);
    Mesh mesh;
    while (file.left() >= 8) {
        const bool triangles = file.take(4) == "TRIS";
        const auto size = file.read<std::uint32_t>();
        // The count of triangles says it all, and writers differ on whether the size includes it.
        if (!triangles) file.take(size);
        for (const nmf::Face& face : file.read<nmf::Face>(triangles ? file.read<std::int32_t>() : 0)) {
            mesh.positions.insert(mesh.positions.end(), face.positions.begin(), face.positions.end());
            mesh.normals.insert(mesh.normals.end(), face.normals.begin(), face.normals.end());
            for (const Vec2& uv : face.uvs) mesh.uvs.push_back(nmf::flipped(uv));
        }
    }
    if (mesh.positions.empty()) file.fail_here("the file ends without any triangles");
    join_equal_corners(mesh);
    ModelData model;
    model.add_surfaces(
        no_index, std::array{ModelSurface{checked_mesh(source, std::move(mesh)), model.add(plain_material(false))}});
    return model;
}

std::vector<OutputFile> write_nmf(const ModelData& model, const std::filesystem::path& path) {
    std::string faces;
    bool dropped = false;
    for_each_flat_surface(model, [&](const FlatSurface& surface) {
        dropped = dropped || surface.mesh.topology != Topology::triangles;
        for (std::size_t index = 0; index < surface.mesh.triangle_count(); ++index)
            append_value(faces, nmf::face_of(surface, index));
    });
    if (faces.empty()) fail("there is no triangle to save, and NMF holds nothing else");
    if (faces.size() > largest_file_bytes - 32) fail("the triangles need more than the 4 GiB that NMF holds");
    const std::string name = on_one_line(path.string());
    if (dropped) warn("{}: lines and points are left out, since NMF holds only triangles", name);
    if (needs_doubles(model)) warn("{}: the model is far from the origin, and loses detail in NMF's floats", name);
    const auto size = static_cast<std::uint32_t>(faces.size());
    std::string bytes = "NMF ";
    append_value(bytes, size + 12);
    bytes += "TRIS";
    append_value(bytes, std::array{size + 4, size / std::uint32_t{sizeof(nmf::Face)}});
    return only(path, bytes + faces);
}

}  // namespace dio
