#include "formats/game_formats.h"

namespace dio::games {
namespace {

const std::string gts_tetrahedron =
    "# a corner\n4 6 4 GtsSurface GtsFace\n0 0 0\n1 0 0\n0 1 0\n\n0 0 1\r\n1 2\n2 3\n3 1\n1 4\n2 4\n3 4\n"
    "3 2 1\n1 5 4\n2 6 5\n3 4 6";

TEST_F(GameFormats, GtsFindsCornersWhereEdgesMeet) {
    EXPECT_NEAR(signed_volume(first_surface(load("a.gts", gts_tetrahedron)).mesh->data()), 1.0 / 6, 1e-9);
    EXPECT_THAT(refusal("b.gts", "1 1 0\n0 0 0\n1 2\n"), HasSubstr("b.gts:3: it uses vertex 2, but only 1"));
    expect_to_withstand_damage("c.gts", gts_tetrahedron);
}

const std::string tin_survey =
    "TIN\r\nBEGT\r\nTNAM \"the hill\"\r\nMAT 1\r\nVERT 3\r\n5000000.001 7000000 0 0\r\n5000002.001\t7000000\t0\r\n"
    "5000000.001 7000003 0\r\ntri 1\r\n1 3 2\r\nENDT\r\n";

TEST_F(GameFormats, TinFacesUpAndKeepsMillimetersFarFromZero) {
    const ModelData model = load("a.tin", tin_survey);
    const std::uint32_t hill = node_named(model, "the hill");
    const Mesh& mesh = model.nodes[hill].mesh->data();
    const Affine placement = model.placements()[hill];
    EXPECT_TRUE(is_near(placement.apply(mesh.positions[0]), {5000000.001, 0, -7000000}, 1e-4));
    EXPECT_TRUE(is_near(placement.basis * facing(mesh), {0, 1, 0}));
    expect_to_withstand_damage("b.tin", tin_survey);
}

TEST_F(GameFormats, TinMayBeRowsOfNineNumbers) {
    const ModelData model = load("a.tin", "x,y,z\n0,0,0, 2,0,0, 0,3,0\n2,0,0,2,3,0,0,3,0");
    EXPECT_EQ(surface_area(first_surface(model).mesh->data()), 6);
    EXPECT_EQ(first_surface(model).mesh->data().positions.size(), 4);
    EXPECT_THAT(refusal("b.tin", "hello"), HasSubstr("b.tin: it has no triangles"));
}

TEST_F(GameFormats, NmfIsWrittenAsItIsRead) {
    const std::string bytes = pack("NMF ", 108, "TRIS", 100, 1,
                                   floats({0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}));
    const ModelData model = load("a.nmf", bytes);
    EXPECT_EQ(surface_area(first_surface(model).mesh->data()), 3);
    EXPECT_EQ(first_surface(model).mesh->data().uvs[0], Vec2(0, 1));
    or_throw(save_model(model, folder / "b.nmf"));
    EXPECT_EQ(folder.read("b.nmf"), bytes);
    expect_to_withstand_damage("c.nmf", bytes);
}

std::string oct_level(int light_maps) {
    const std::string square =
        floats({0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 2, 0, 0, 1, 1, 1, 1, 2, 2, 0, 0, 1, 0, 1, 0, 2, 0});
    return pack(4, 1, 1, light_maps, 0, square, 0, 4, 7, 0, Vec4(0), 7, field("floor.png", 64),
                light_maps == 0 ? "" : pack(0, field(bytes8({10, 20, 30}), 49152)), Vec3(1, 2, 3));
}

TEST_F(GameFormats, OctMultipliesItsTexturesByItsLightMaps) {
    paint("floor.png", colors::red);
    const ModelData model = load("a.oct", oct_level(1));
    EXPECT_EQ(surface_area(first_surface(model).mesh->data()), 4);
    EXPECT_TRUE(is_color(first_texel(model), colors::red));
    const Texture& light = model.materials[0].lightmap;
    EXPECT_EQ(light.image->image.at(0, 0), (Rgba8{10, 20, 30}));
    EXPECT_EQ(light.uv_set, 1);
    EXPECT_FALSE(model.materials[0].unlit);
    EXPECT_TRUE(is_near(model.placements()[node_named(model, "start")].origin, {1, 3, -2}));
    expect_to_withstand_damage("b.oct", oct_level(0));
}

}  // namespace
}  // namespace dio::games
