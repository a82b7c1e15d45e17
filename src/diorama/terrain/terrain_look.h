#pragma once

#include "diorama/terrain/relief.h"

namespace dio::land {

/// Whether a material says how a terrain is colored, so that it gets no cover unless it asks for one.
[[nodiscard]] bool paints(const Material& material);

struct TileKind {
    bool blends = false;  ///< Its map is mixed with its parent's.
    bool near = false;    ///< The cover's fine grain shows.
};

/// Makes the materials with which tiles are drawn.
class TerrainLook {
public:
    TerrainLook(const std::optional<GroundCover>& cover, const Zones& zones) : cover_(cover), zones_(zones) {}

    /// The material with our shader before its own. It still needs the uniforms of a picture.
    [[nodiscard]] Material dressed(Material material, TileKind kind) const;
    /// The cover that a material gets, if any.
    [[nodiscard]] std::optional<GroundCover> cover_for(const Material& material) const;
    /// With a cover, the default color and roughness give way to white and matte.
    [[nodiscard]] Material under_cover(Material material) const;

private:
    std::optional<GroundCover> cover_;
    Zones zones_;
};

}  // namespace dio::land
