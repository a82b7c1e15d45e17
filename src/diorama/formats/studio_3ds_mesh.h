#pragma once

#include "diorama/formats/studio_3ds_chunks.h"

namespace dio::studio {

/// A mesh object as the file has it: placed in the scene.
struct StoredMesh {
    std::vector<Vec3> positions;
    std::vector<Vec2> uvs;
    std::vector<std::array<std::uint16_t, 4>> faces;  ///< Three vertices, and flags.
    std::vector<std::uint32_t> smoothing;             ///< Of each face; empty if the file has none.
    std::vector<std::string> materials;
    std::vector<std::uint32_t> face_materials;  ///< In that list, or no_index.
    Affine to_own_space;                        ///< From the scene, for an object that the keyframer places.
};

[[nodiscard]] StoredMesh read_stored_mesh(const BinaryReader& chunks);

/// One mesh for each entry of `face_materials`. With `keyed`, they are in the object's own space, and take the shapes
/// of `targets`, which have as many positions.
[[nodiscard]] std::map<std::uint32_t, Mesh> split_by_material(const StoredMesh& stored, bool keyed,
                                                              std::span<const StoredMesh* const> targets);

}  // namespace dio::studio
