#pragma once

#include "diorama/render/frame.h"

namespace dio {

/// What a flat polygon mirrors, with left and right exchanged and no outputs yet. `resolution` is a share of the
/// frame's, and `margin` is the share of the picture around the polygon that will be read too.
/// Nothing if it is out of view, or the plane's normal is turned away.
[[nodiscard]] std::optional<Picture> mirrored_picture(const Frame& frame, const PlaneEquation& plane,
                                                      std::span<const DVec3> corners, float resolution,
                                                      float margin = 0);

}  // namespace dio
