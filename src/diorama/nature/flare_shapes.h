#pragma once

#include "diorama/nature/lens_flare.h"

namespace dio::nature {

/// A flat mesh in which the glow has a radius of 1.
struct FlarePiece {
    SharedMesh mesh;
    SharedImage image;
    float along = 1;  ///< 1 at the light, 0 at the picture's center, and negative beyond.
    float scale = 1;
};

[[nodiscard]] std::vector<FlarePiece> flare_pieces(const LensFlare& flare);

}  // namespace dio::nature
