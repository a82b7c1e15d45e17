#pragma once

namespace dio::glscene {

/// GLScene's mirrors, shadows, blurs, projected textures and render targets.
void register_shading_classes();

}  // namespace dio::glscene
