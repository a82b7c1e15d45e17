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
};

[[nodiscard]] MeshBuffers upload_mesh(gfx::Device& device, const Mesh& mesh);
void destroy(gfx::Device& device, const MeshBuffers& buffers);

}  // namespace dio
