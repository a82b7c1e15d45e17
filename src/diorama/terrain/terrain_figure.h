#pragma once

#include "diorama/terrain/terrain_look.h"
#include "diorama/terrain/tile_store.h"

namespace dio::land {

/// What a Terrain node keeps: its shape, and its tiles.
class TerrainFigure final : public Figure {
public:
    explicit TerrainFigure(const Terrain& terrain);

    /// The node's material, for the pictures from now on.
    void wear(const Material& material) const { material_ = material; }
    [[nodiscard]] TerrainStatistics statistics() const { return store_.statistics(); }

    [[nodiscard]] std::optional<FigureHit> cast(const Ray& ray, double reach) const override {
        return relief->cast(ray, reach);
    }
    [[nodiscard]] StandIn stand_in(const Material& material) const override;

    const std::shared_ptr<const Relief> relief;

private:
    static void paint(Figures& figures, Frame& frame);
    void draw(const PlacedFigure& placed, Frame& frame) const;

    int coarsest_level_;
    bool sun_shadows_;
    mutable Material material_;
    mutable TerrainLook look_;
    mutable TileStore store_;
};

/// Throws unless the node is a Terrain.
[[nodiscard]] std::shared_ptr<const TerrainFigure> terrain_figure(Node node);

}  // namespace dio::land
