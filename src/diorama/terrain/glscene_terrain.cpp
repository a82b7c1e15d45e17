#include "diorama/terrain/glscene_terrain.h"

#include "diorama/scene/glscene_file.h"
#include "diorama/terrain/relief.h"

namespace dio::glscene {
namespace {

constexpr int most_height_filters = 16;
/// GLScene's heights are 128ths of a unit.
constexpr float stored_height = 1.0F / 128;

/// Its images are bytes around 128, and by default their top row has the lowest Y.
void read_bitmap_heights(Import& import, const Component& source, Terrain& terrain) {
    const SharedImage picture = source.picture("Picture.Data");
    Image image = picture ? picture->decoded()->image : Image({2, 2}, {128, 128, 128});
    if (!picture) import.lose("heights that the program loads");
    for (int row = 0; source.flag("Inverted", true) && row < image.height() / 2; ++row) {
        for (int x = 0; x < image.width(); ++x) std::swap(image.at(x, row), image.at(x, image.height() - 1 - row));
    }
    terrain.image = share(std::move(image));
    terrain.height_scale = 255;
    terrain.base = -128;
}

void read_heights(Import& import, const Component& source, Terrain& terrain) {
    const std::string kind = class_key(source.class_name);
    terrain.edges = source.flag("InfiniteWrap", true) ? TerrainEdges::endless : TerrainEdges::finite;
    terrain.height_scale = stored_height;
    const std::string name = kind == "heighttilefilehds" ? source.text("HTFFileName") : "";
    if (const auto file = name.empty() ? std::nullopt : import.find_file(name)) {
        terrain.file = *file;
        if (!source.flag("Inverted", true)) import.lose("Inverted");
    } else if (kind == "perlinhds") {
        terrain.fractal =
            Fractal{.wavelength = std::clamp(1 / read_length(source, "Base_Frequency", 0.015625F), 1.0F, 1e6F),
                    .amplitude = 32767,
                    .octaves = source.integer("Number_Of_Octaves", 4, 1, 16),
                    .persistence = std::clamp(source.number("Persistence", 0.5F), 0.0F, 1.0F)};
        import.lose("the very shape of Perlin heights");
    } else {
        read_bitmap_heights(import, source, terrain);
    }
}

void convert_terrain(Import& import) {
    Terrain terrain{.spacing = Vec2(1), .sun_shadows = false};
    const Component* source = import.component("HeightDataSource");
    // Loading in the background and normal maps need no filter here.
    for (int depth = 0; source != nullptr && source->has("HeightDataSource") && depth < most_height_filters; ++depth) {
        const std::string kind = class_key(source->class_name);
        terrain.sun_shadows = terrain.sun_shadows || kind == "shadowhds";
        if (kind == "texturedhds") import.lose("the textures of single tiles");
        source = import.component(*source, "HeightDataSource");
    }
    read_heights(import, source != nullptr ? *source : Component{}, terrain);

    // GLScene's lies in X and Y, with its first sample at the origin.
    const land::Relief relief(terrain);
    const Transform fit{{-relief.corner.x, -relief.corner.y, 0}, rotation_about({1, 0, 0}, 90)};
    const Node node = import.add(terrain, fit);
    const float texture_samples = static_cast<float>(import.object.integer("TileSize", 16, 1, 1 << 16)) *
                                  read_length(import.object, "TilesPerTexture", 1);
    import.dress(node, [&](Material& material) {
        if (!material.texture.image) return;
        const Vec2 repeats = Vec2(relief.uv_span) / texture_samples;
        material.texture.offset.y -=
            material.texture.scale.y * static_cast<float>(-2 * relief.corner.y) / texture_samples;
        material.texture.scale *= repeats;
    });
    for (const char* key : {"QualityDistance", "QualityStyle", "CLODPrecision", "MaxCLODTriangles", "Occlusion",
                            "TileManagement", "MaterialLibrary", "ContourWidth"})
        import.object.ignore(key);
}

}  // namespace

void register_terrain_classes() { register_class("TGLTerrainRenderer", convert_terrain); }

}  // namespace dio::glscene
