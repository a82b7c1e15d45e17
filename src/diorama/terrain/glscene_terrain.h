#pragma once

namespace dio::glscene {

/// TGLTerrainRenderer, with its sources of heights.
void register_terrain_classes();

}  // namespace dio::glscene
