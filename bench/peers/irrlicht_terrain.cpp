// The work of features/terrain.cpp on Irrlicht's terrain node, with a color map and a detail map. Its levels change at
// fixed distances; each begins where the median patch is within the allowed error.
#include "irrlicht_stage.h"
#include "terrain_flight.h"

namespace {

template <class Paint>
video::ITexture* make_texture(video::IVideoDriver* driver, const char* name, u32 side, const Paint& paint) {
    video::IImage* image = driver->createImage(video::ECF_A8R8G8B8, {side, side});
    for (u32 y = 0; y < side; ++y) {
        for (u32 x = 0; x < side; ++x) image->setPixel(x, y, paint(x, y));
    }
    return driver->addTexture(name, image);
}

}  // namespace

int main(int argc, char** argv) {
    using flight::side;
    constexpr int patch_cells = 64, levels = 6;
    const flight::Heights heights;
    Stage stage;
    stage.open(flight::far_plane);

    // Its rows run along Z, which is mirrored.
    std::vector<uint16_t> turned;
    for (int x = 0; x < side; ++x) {
        for (int z = side - 1; z >= 0; --z) turned.push_back(heights.stored(x, z));
    }
    scene::ITerrainSceneNode* terrain = stage.scene->addTerrainSceneNode(
        static_cast<io::IReadFile*>(nullptr), nullptr, -1, {-flight::half, 0, -flight::half}, {},
        {flight::spacing, flight::tallest / 256, flight::spacing}, video::SColor(255, 255, 255, 255), levels,
        scene::ETPS_65, 0, true);
    terrain->loadHeightMapRAW(
        stage.device->getFileSystem()->createMemoryReadFile(turned.data(), 2 * side * side, "heights"), 16, false,
        false, side);
    for (int level = 1; level < levels; ++level) {
        std::vector<float> errors;
        for (int top = 0; top < side - 1; top += 2 * patch_cells) {
            for (int left = 0; left < side - 1; left += 2 * patch_cells)
                errors.push_back(heights.error(left, top, patch_cells, 1 << level));
        }
        std::sort(errors.begin(), errors.end());
        // It measures from a patch's center.
        terrain->overrideLODDistance(level, errors[errors.size() / 2] * flight::focal_length / flight::allowed_error +
                                                patch_cells * flight::spacing / 2);
    }

    video::IVideoDriver* driver = stage.device->getVideoDriver();
    terrain->setMaterialTexture(0, make_texture(driver, "colors", side - 1, [&](int x, int y) {
                                    const auto [red, green, blue] = heights.color(side - 1 - x, side - 1 - y);
                                    return video::SColor(255, red, green, blue);
                                }));
    terrain->setMaterialTexture(1, make_texture(driver, "grain", 512, [](int x, int y) {
                                    const u32 gray = flight::grain(x, y) - 100;
                                    return video::SColor(255, gray, gray, gray);
                                }));
    terrain->setMaterialType(video::EMT_DETAIL_MAP);
    terrain->setMaterialFlag(video::EMF_NORMALIZE_NORMALS, true);
    terrain->scaleTexture(1, (side - 1) / 16.0F);
    std::_Exit(
        flight::run_over(heights, argc, argv, [&](bench::Vec3 eye, bench::Vec3 target) { stage.show(eye, target); }));
}
