#pragma once

#include <stop_token>

#include "diorama/asset/mesh_asset.h"

namespace dio {

/// How far a simpler mesh strays from the original, in the mesh's units. Changes of normal and
/// color count as the distance that they seem to move the shading by.
struct DetailError {
    float plain = 0;
    float textured = 0;  ///< With the slip of the UVs too; never less than `plain`.
};

struct DetailLevel {
    SharedMesh mesh;
    DetailError error;
};

inline constexpr std::size_t most_detail_levels = 15;

/// Ever simpler versions of a mesh, with errors that never fall. Open borders stay where they are,
/// so neighboring meshes do not part. The result is the same on every run.
[[nodiscard]] std::vector<DetailLevel> build_detail_levels(const Mesh& mesh, const std::stop_token& stop);

}  // namespace dio
