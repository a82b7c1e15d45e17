#pragma once

#include "diorama/scene/surface_height.h"
#include "diorama/terrain/ground.h"
#include "diorama/terrain/height_sources.h"

namespace dio {

/// Colors a terrain by height and slope. Heights are meters in the node's own space.
struct GroundCover {
    Color grass = rgb(0x5B7540);
    Color dry_grass = rgb(0x8A8C58);  ///< In patches, and more of it higher up.
    Color rock = rgb(0x7C7873);
    Color sand = rgb(0xC2B392);
    Color snow = rgb(0xF2F5FA);
    std::optional<float> sand_line{};  ///< Sand lies below it. By default it is a little above zero.
    std::optional<float> snow_line{};  ///< By default it is two thirds of the way up.
    float rock_slope = 37;             ///< Degrees above which rock shows; 1 to 90.

    static void describe(PropertyList<GroundCover>& list);
};

enum class TerrainEdges : std::uint8_t {
    automatic,  ///< An image repeats, and all else is as its source is.
    finite,     ///< An endless source is cut to 2049 samples each way.
    endless,    ///< A finite source repeats.
};
constexpr auto enum_names(TerrainEdges /*tag*/) {
    return std::to_array<std::string_view>({"automatic", "finite", "endless"});
}

/// A square of a terrain with a texture of its own, in meters of the node's X and Z.
struct TerrainTile {
    glm::dvec2 min{0};
    glm::dvec2 max{0};
    int level = 0;  ///< It spans 128 * 2^level samples.
};

/// Land of any size around the node's origin, with Y up and the first row of its heights to the north (-Z).
/// Its heights are from the first of `source`, `file`, `image` and `fractal` that it has, or else landscape_heights().
struct Terrain {
    std::filesystem::path file{};  ///< An image, or a raw, GRD or HTF file.
    RawLayout raw{};
    SharedImage image{};
    std::optional<Fractal> fractal{};
    SharedHeights source{};  ///< Scene files do not hold it; bake_terrain() makes a file of it.
    int seed = 0;            ///< Of the landscape.

    std::optional<Vec2> spacing{};  ///< Meters between columns and between rows, in place of the source's.
    /// Multiplies the heights. By default, white in an image stands an eighth of the image's width above black.
    std::optional<float> height_scale{};
    float base = 0;       ///< Meters that are then added.
    bool smooth = false;  ///< Evens out the steps of 8-bit heights.
    TerrainEdges edges = TerrainEdges::automatic;

    /// By default there is one unless the node's material has a color, texture, layer or shader. If there is, it
    /// multiplies the material, whose UVs run from 0 to 1 across the heights, or across 256 samples of endless ones.
    std::optional<GroundCover> cover{};
    /// A material for each tile in place of the node's, with UVs from 0 to 1 across the tile. It is called on other
    /// threads, as tiles load. Scene files do not hold it.
    std::function<Material(const TerrainTile&)> tile_material{};
    int coarsest_level = 13;  ///< Of tiles; 0 to 13. No more than 16 of those are drawn in each direction.
    bool sun_shadows = true;  ///< Hills shade each other at any distance, if the first parallel light has shadows.

    float view_distance = 0;  ///< Meters to which an endless terrain is drawn; 0 for 4096 samples.
    int memory = 128;         ///< Megabytes for tiles, here and on the device; 16 at least. Less gives less detail.

    void draw(Node& node, Frame& frame) const;
    static void describe(PropertyList<Terrain>& list);
};

/// Throws if the heights cannot be read.
[[nodiscard]] SharedFigure make_figure(const Terrain& terrain);

struct TerrainStatistics {
    std::size_t tiles = 0;  ///< In memory.
    std::size_t bytes = 0;
    std::size_t waiting = 0;  ///< Tiles that are wanted and not yet loaded.
};

template <>
class Calls<Terrain> : public Node {
public:
    using Node::Node;
    /// The world's Y of the surface at the world's X and Z. None beside a finite terrain, or over a hole.
    [[nodiscard]] std::optional<double> height_at(double x, double z) const;
    /// For many places, or other threads.
    [[nodiscard]] Ground ground() const { return ground_of(*this); }
    [[nodiscard]] TerrainStatistics statistics() const;
};

/// Writes its heights, once and in meters, as a tiled .htf file, which opens at once however large it is.
Result<> bake_terrain(Terrain terrain, const std::filesystem::path& file);

/// Linking Diorama::terrain calls it.
void register_terrain();  // NOLINT(readability-redundant-declaration)

}  // namespace dio
