#include "diorama/formats/studio_3ds_mesh.h"

#include <algorithm>

#include "diorama/asset/mesh_tools.h"
#include "diorama/formats/game_files.h"
#include "diorama/formats/game_meshes.h"

namespace dio::studio {
namespace {

void read_faces(BinaryReader contents, StoredMesh& mesh) {
    mesh.faces = contents.read<std::array<std::uint16_t, 4>>(contents.read<std::uint16_t>());
    mesh.face_materials.assign(mesh.faces.size(), no_index);
    for_each_chunk(contents, [&](Id id, BinaryReader list) {
        if (id == Id::smoothing) mesh.smoothing = list.read<std::uint32_t>(static_cast<std::int64_t>(list.left() / 4));
        if (id != Id::face_material) return;
        const auto material = static_cast<std::uint32_t>(mesh.materials.size());
        mesh.materials.push_back(old_name(list.zero_ended_text()));
        for (const std::uint16_t face : list.read<std::uint16_t>(list.read<std::uint16_t>())) {
            if (face < mesh.faces.size()) mesh.face_materials[face] = material;
        }
    });
}

/// The keyframer's keys leave out the mirroring of an object, which its vertices keep.
Affine undo_frame(BinaryReader contents) {
    Affine frame;
    frame.basis = contents.read<Mat3>();
    frame.origin = contents.read<Vec3>();
    const float volume = determinant(frame.basis);
    if (!std::isnormal(volume) || !is_finite(frame.origin)) return {};
    if (volume < 0) frame.basis[0] *= -1;
    return relative_to(frame, {});
}

/// The corners of the faces of `stored`, with the positions of `shape`.
MorphTarget corners_of(const StoredMesh& stored, const StoredMesh& shape, bool keyed) {
    MorphTarget corners;
    corners.positions.reserve(3 * stored.faces.size());
    for (const auto& face : stored.faces) {
        for (const std::uint16_t vertex : std::span(face).first<3>())
            corners.positions.push_back(keyed ? Vec3(shape.to_own_space.apply(shape.positions[vertex]))
                                              : shape.positions[vertex]);
    }
    if (!stored.smoothing.empty()) {
        corners.normals = normals_by_groups(corners.positions, stored.smoothing);
        return corners;
    }
    // Without groups, the angle decides.
    Mesh smooth{.positions = corners.positions};
    join_equal_corners(smooth);
    compute_normals(smooth);
    for (const std::uint32_t vertex : smooth.indices) corners.normals.push_back(smooth.normals[vertex]);
    return corners;
}

}  // namespace

StoredMesh read_stored_mesh(const BinaryReader& chunks) {
    StoredMesh mesh;
    for_each_chunk(chunks, [&](Id id, BinaryReader contents) {
        if (id == Id::vertices) mesh.positions = contents.read<Vec3>(contents.read<std::uint16_t>());
        if (id == Id::uvs) mesh.uvs = contents.read<Vec2>(contents.read<std::uint16_t>());
        if (id == Id::faces) read_faces(contents, mesh);
        if (id == Id::mesh_frame) mesh.to_own_space = undo_frame(contents);
    });
    for (const auto& face : mesh.faces)
        static_cast<void>(chunks.check_index(std::max({face[0], face[1], face[2]}), mesh.positions.size(), "vertex"));
    if (!mesh.smoothing.empty()) mesh.smoothing.resize(mesh.faces.size());
    if (!mesh.uvs.empty()) mesh.uvs.resize(mesh.positions.size(), Vec2(0));
    for (Vec2& uv : mesh.uvs) uv = is_finite(uv) ? Vec2(uv.x, 1 - uv.y) : Vec2(0);
    return mesh;
}

std::map<std::uint32_t, Mesh> split_by_material(const StoredMesh& stored, bool keyed,
                                                std::span<const StoredMesh* const> targets) {
    const MorphTarget own = corners_of(stored, stored, keyed);
    std::vector<MorphTarget> shapes;
    for (const StoredMesh* target : targets) shapes.push_back(corners_of(stored, *target, keyed));
    std::map<std::uint32_t, Mesh> meshes;
    for (std::size_t corner = 0; corner < own.positions.size(); ++corner) {
        Mesh& mesh = meshes[stored.face_materials[corner / 3]];
        mesh.positions.push_back(own.positions[corner]);
        mesh.normals.push_back(own.normals[corner]);
        if (!stored.uvs.empty()) mesh.uvs.push_back(stored.uvs[stored.faces[corner / 3][corner % 3]]);
        mesh.targets.resize(shapes.size());
        for (std::size_t at = 0; at < shapes.size(); ++at) {
            mesh.targets[at].positions.push_back(shapes[at].positions[corner] - own.positions[corner]);
            mesh.targets[at].normals.push_back(shapes[at].normals[corner] - own.normals[corner]);
        }
    }
    for (auto& [material, mesh] : meshes) {
        if (shapes.empty()) join_equal_corners(mesh);
    }
    return meshes;
}

}  // namespace dio::studio
