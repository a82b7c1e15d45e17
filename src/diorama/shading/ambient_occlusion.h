#pragma once

#include "diorama/scene/type.h"

namespace dio {

/// Darkens the ambient and environment light in creases, and where things stand close together. It judges by the
/// opaque surfaces in the picture, which it draws once more for their depth.
struct AmbientOcclusion {
    /// Meters within which a surface shades another. 0 suits any scale: it is a tenth of the picture's height.
    float radius = 0;
    float strength = 1;       ///< 0 to 10.
    float resolution = 0.5F;  ///< As a share of the picture's; 0.1 to 1.

    void apply(Node& node, Frame& frame) const;
    static void describe(PropertyList<AmbientOcclusion>& list);
};

}  // namespace dio
