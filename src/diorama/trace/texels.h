#pragma once

#include "diorama/trace/charts.h"
#include "diorama/trace/denoising.h"
#include "diorama/trace/joints.h"

// Between the texels of a baked image and the surface that shows it.
namespace dio::trace {

/// The point of the mesh that is nearest to a texel's center.
struct Texel {
    std::uint32_t triangle = no_joint;  ///< None if the mesh is a texel away or more.
    Vec3 weights{0};
    float gap = 0.99F;  ///< In texels.
};

struct TexelMap {
    Raster<Texel> texels;
    /// The shares of the texels in use that parts of the mesh which lie apart both cover, and both read.
    double overlap = 0;
    double crowding = 0;
};

[[nodiscard]] TexelMap map_texels(const Unwrapping& unwrapping);

/// Gives the texels that have no light that of their neighbors, so that filtering finds nothing black.
void dilate(Raster<Speck>& specks);

}  // namespace dio::trace
