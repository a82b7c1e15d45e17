#include "diorama/terrain/terrain.h"

#include "diorama/terrain/glscene_terrain.h"
#include "diorama/terrain/terrain_figure.h"

namespace dio {

void GroundCover::describe(PropertyList<GroundCover>& list) {
    constexpr Range heights{.at_least = -largest_height, .at_most = largest_height};
    list.name("GroundCover", "Colors a terrain by height and slope.");
    list.add("grass", &GroundCover::grass, "On gentle slopes.");
    list.add("dry_grass", &GroundCover::dry_grass, "In patches, and more of it higher up.");
    list.add("rock", &GroundCover::rock, "On steep slopes.");
    list.add("sand", &GroundCover::sand, "Below the sand line.");
    list.add("snow", &GroundCover::snow, "Above the snow line.");
    list.add("sand_line", &GroundCover::sand_line, "Meters; by default a little above zero.", heights);
    list.add("snow_line", &GroundCover::snow_line, "Meters; by default two thirds of the way up.", heights);
    list.add("rock_slope", &GroundCover::rock_slope, "Degrees above which rock shows.", {.at_least = 1, .at_most = 90});
}

void Terrain::describe(PropertyList<Terrain>& list) {
    constexpr Range heights{.at_least = -largest_height, .at_most = largest_height};
    list.name("Terrain", "Land of any size, from a file of heights, a fractal, or a landscape of its own.");
    list.add("file", &Terrain::file, "An image, or a raw, GRD or HTF file.");
    list.add("raw", &Terrain::raw, "The layout of a raw file.");
    list.add("image", &Terrain::image, "Brighter is higher.");
    list.add("fractal", &Terrain::fractal, "Heights from noise.");
    list.add("seed", &Terrain::seed, "Of the landscape that it shows with none of those.");
    list.add("spacing", &Terrain::spacing, "Meters between columns and between rows.",
             {.at_least = 1e-6, .at_most = 1e6});
    list.add("height_scale", &Terrain::height_scale, "Multiplies the heights.", heights);
    list.add("base", &Terrain::base, "Meters that are added to them.", heights);
    list.add("smooth", &Terrain::smooth, "Evens out the steps of 8-bit heights.");
    list.add("edges", &Terrain::edges, "Whether it repeats without end.");
    list.add("cover", &Terrain::cover, "Colors by height and slope.");
    list.add("coarsest_level", &Terrain::coarsest_level, "Tiles span at most 128 samples times two to this power.",
             {.at_least = 0, .at_most = 13});
    list.add("sun_shadows", &Terrain::sun_shadows, "Hills shade each other at any distance.");
    list.add("view_distance", &Terrain::view_distance, "Meters to which an endless one is drawn; 0 for 4096 samples.",
             {.at_least = 0, .at_most = 1e9});
    list.add("memory", &Terrain::memory, "Megabytes for tiles.", {.at_least = 16, .at_most = 1 << 20});
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): the engine looks for a member.
void Terrain::draw(Node& node, Frame& /*frame*/) const { land::terrain_figure(node)->wear(node.material()); }

SharedFigure make_figure(const Terrain& terrain) { return std::make_shared<land::TerrainFigure>(terrain); }

std::optional<double> Calls<Terrain>::height_at(double x, double z) const {
    const GroundPoint point = Ground(land::terrain_figure(*this)->relief, world_transform()).at(x, z);
    return point.exists() ? std::optional(point.height) : std::nullopt;
}

TerrainStatistics Calls<Terrain>::statistics() const { return land::terrain_figure(*this)->statistics(); }

Result<> bake_terrain(Terrain terrain, const std::filesystem::path& file) {
    terrain.edges = TerrainEdges::finite;
    return attempt([&] {
        check_properties(terrain);
        or_throw(save_heights(*land::Relief(terrain).heights, file));
    });
}

void register_terrain() {
    register_type<Terrain>();
    glscene::register_terrain_classes();
}

}  // namespace dio
