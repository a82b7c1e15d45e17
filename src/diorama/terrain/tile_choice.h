#pragma once

#include "diorama/terrain/tile_store.h"

namespace dio::land {

/// Steps in which a tile goes from its parent's shape and map to its own.
inline constexpr std::uint32_t morph_steps = 32;

struct ChosenTile {
    SharedTile tile;
    std::uint32_t lag;  ///< 0 for its own shape, `morph_steps` for its parent's.
};

struct TileView {
    Affine placement;
    TileStyle style;
    int coarsest_level;
    double shadow_reach;  ///< Meters within which tiles are wanted even if they are out of view.
};

/// The tiles of a picture, near to far. It asks the store for those that are missing, and waits for them if the
/// picture is repeatable or the first.
[[nodiscard]] std::vector<ChosenTile> choose_tiles(const Relief& relief, TileStore& store, const TileView& view,
                                                   const Frame& frame);

}  // namespace dio::land
