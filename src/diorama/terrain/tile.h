#pragma once

#include "diorama/terrain/relief.h"

namespace dio::land {

inline constexpr int tile_cells = 128;
/// Below level 0 tiles have every sample, and ever fewer cells. Those of this level are exact.
inline constexpr int finest_level = -3;
/// Beyond it, the cover's grain would be too fine to see.
inline constexpr int coarsest_grained_level = 1;

struct TileKey {
    int level = 0;
    int x = 0;  ///< In tiles of its level.
    int z = 0;

    [[nodiscard]] int span() const { return level < 0 ? tile_cells >> -level : tile_cells << level; }
    [[nodiscard]] int step() const { return 1 << std::max(level, 0); }
    [[nodiscard]] int cells() const { return span() / step(); }
    [[nodiscard]] glm::ivec2 first() const { return glm::ivec2(x, z) * span(); }
    /// Bit 0 of `which` chooses the east, and bit 1 the south.
    [[nodiscard]] TileKey child(int which) const { return {level - 1, 2 * x + which % 2, 2 * z + which / 2}; }
    /// Which of its parent's quarters it is, 0 or 1 each way.
    [[nodiscard]] glm::ivec2 quarter() const { return {x & 1, z & 1}; }
    auto operator<=>(const TileKey&) const = default;
};

/// What tiles depend on besides the heights.
struct TileStyle {
    Vec3 stretch{1};             ///< The node's scale, over that along X.
    std::optional<float> sun{};  ///< Radians from the node's +X toward its +Z.

    bool operator==(const TileStyle&) const = default;
};

/// Immutable.
struct Tile {
    TileKey key;
    TileStyle style;
    Aabb box{};                   ///< In the node's space; empty if it has only holes.
    double slack = 0;             ///< Meters that its skirts, and the surface between its samples, may lie beyond that.
    SharedMesh mesh{};            ///< From the tile's northwest corner. May be null.
    std::vector<bool> corners{};  ///< Which samples the mesh has.
    /// The normal's X and Z, noise for patches, and the sine of the horizon toward the sun. Below level 0, its
    /// parent's.
    SharedImage map{};
    std::shared_ptr<const Material> material{};  ///< From Terrain::tile_material.
    std::size_t bytes = sizeof(Tile);
};

using SharedTile = std::shared_ptr<const Tile>;

struct TileOrder {
    TileKey key;
    TileStyle style;
    SharedTile parent;  ///< Null for one of the top level.
};

using TileMaterials = std::function<Material(const TerrainTile&)>;

/// Safe on any thread. Throws what the source throws.
[[nodiscard]] Tile make_tile(const Relief& relief, const TileMaterials& materials, const TileOrder& order);

}  // namespace dio::land
