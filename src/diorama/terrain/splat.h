#pragma once

#include "diorama/asset/material.h"

namespace dio {

struct SplatLayer {
    SharedImage image{};
    float repeats = 1;  ///< Across the mask; above zero.
};

/// For any mesh with UVs, and for a Terrain. The first layer shows where the mask is black, and up to three more are
/// laid over it in turn by the mask's red, green and blue. Throws without a mask and 2 to 4 layers with images.
[[nodiscard]] Material splat_material(const SharedImage& mask, const std::vector<SplatLayer>& layers);

}  // namespace dio
