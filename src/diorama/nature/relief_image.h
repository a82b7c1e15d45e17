#pragma once

#include "diorama/asset/image.h"

namespace dio::nature {

/// Tiling images with a height in blue, and in red and green its slopes across and down, about a half.
[[nodiscard]] const SharedImage& cloud_relief();
[[nodiscard]] const SharedImage& wave_relief();

/// Makes one of heights from -1 to 1. A rise of 1 over two texels, times `gain`, is the steepest that it holds.
void draw_relief(const Raster<float>& heights, float gain, Image& image);

}  // namespace dio::nature
