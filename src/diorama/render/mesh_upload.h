#pragma once

#include "diorama/asset/mesh.h"
#include "diorama/gfx/device.h"

namespace dio {

/// A device's copy of a mesh.
struct MeshBuffers {
    gfx::BufferId vertices{};
    gfx::BufferId indices{};
    gfx::TextureId targets{};     ///< Its morph targets, as shaders/deformation.glsl reads them.
    std::uint8_t influences = 0;  ///< The most joints that move one vertex.
    gfx::DrawCall call{};
    std::vector<gfx::Attribute> streams{};  ///< Unless the mesh is fixed, kernels can be given each.
    gfx::BufferId adjacent_indices{};
    gfx::DrawCall adjacent_call{};  ///< Empty until add_adjacency().
};

[[nodiscard]] MeshBuffers upload_mesh(gfx::Device& device, const Mesh& mesh);
/// Lists each line or triangle with its neighbors, which are found by position. At an open edge the neighbor is the
/// triangle's own far corner, and at a line's end it is that end.
void add_adjacency(gfx::Device& device, const Mesh& mesh, MeshBuffers& buffers);
void destroy(gfx::Device& device, const MeshBuffers& buffers);

}  // namespace dio
