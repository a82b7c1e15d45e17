// The work of features/terrain.cpp on osgTerrain: a quadtree of tiles under LOD nodes, as VirtualPlanetBuilder makes,
// but all in memory. A tile gives way to its four children where its own measured error would show.
#include <osg/LOD>
#include <osgTerrain/GeometryTechnique>
#include <osgTerrain/Terrain>

#include "osg_stage.h"
#include "terrain_flight.h"

namespace {

constexpr int tile_cells = 32;

/// osgTerrain has Z up and Y to the north.
osg::Vec3 to_z_up(bench::Vec3 v) { return {v.x, -v.z, v.y}; }

osg::ref_ptr<osg::Node> make_tile(const flight::Heights& heights, int left, int top, int cells) {
    const int step = cells / tile_cells;
    auto* field = new osg::HeightField;
    field->allocate(tile_cells + 1, tile_cells + 1);
    field->setSkirtHeight(2.0F * step * flight::spacing);
    for (int row = 0; row <= tile_cells; ++row) {
        for (int column = 0; column <= tile_cells; ++column)
            field->setHeight(column, row, heights.at(left + column * step, top + cells - row * step));
    }
    const int texels = std::min(cells, 128);
    auto* image = new osg::Image;
    image->allocateImage(texels, texels, 1, GL_RGB, GL_UNSIGNED_BYTE);
    for (int row = 0; row < texels; ++row) {
        for (int column = 0; column < texels; ++column)
            std::copy_n(heights.color(left + column * cells / texels, top + cells - row * cells / texels).data(), 3,
                        image->data(column, row));
    }
    auto* locator = new osgTerrain::Locator;
    locator->setCoordinateSystemType(osgTerrain::Locator::PROJECTED);
    locator->setTransformAsExtents(
        left * flight::spacing - flight::half, flight::half - (top + cells) * flight::spacing,
        (left + cells) * flight::spacing - flight::half, flight::half - top * flight::spacing);
    const osg::ref_ptr tile = new osgTerrain::TerrainTile;
    tile->setLocator(locator);
    tile->setElevationLayer(new osgTerrain::HeightFieldLayer(field));
    tile->setColorLayer(0, new osgTerrain::ImageLayer(image));
    tile->getElevationLayer()->setLocator(locator);
    tile->getColorLayer(0)->setLocator(locator);
    tile->setTerrainTechnique(new osgTerrain::GeometryTechnique);
    tile->setRequiresNormals(true);
    tile->init(osgTerrain::TerrainTile::ALL_DIRTY, false);
    return tile;
}

osg::ref_ptr<osg::Node> make_tree(const flight::Heights& heights, int left, int top, int cells) {
    const osg::ref_ptr<osg::Node> tile = make_tile(heights, left, top, cells);
    if (cells == tile_cells) return tile;
    auto* finer = new osg::Group;
    for (int child = 0; child < 4; ++child)
        finer->addChild(make_tree(heights, left + child % 2 * cells / 2, top + child / 2 * cells / 2, cells / 2));
    // An LOD measures from the center.
    const float range =
        heights.error(left, top, cells, cells / tile_cells) * flight::focal_length / flight::allowed_error +
        cells * flight::spacing / 2;
    auto* lod = new osg::LOD;
    lod->addChild(finer, 0, range);
    lod->addChild(tile, range, 1e9F);
    return lod;
}

}  // namespace

int main(int argc, char** argv) {
    const flight::Heights heights;
    Stage stage;
    stage.root->addChild(make_tree(heights, 0, 0, flight::side - 1));
    stage.open(flight::far_plane);
    stage.viewer.getLight()->setPosition({to_z_up(bench::to_light), 0});
    std::_Exit(flight::run_over(heights, argc, argv, [&](bench::Vec3 eye, bench::Vec3 target) {
        stage.viewer.getCamera()->setViewMatrixAsLookAt(to_z_up(eye), to_z_up(target), osg::Z_AXIS);
        stage.viewer.frame();
    }));
}
