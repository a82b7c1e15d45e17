#include <diorama/formats/image_files.h>

#include "formats/exchange_support.h"

namespace dio::exchange_test::panda {
namespace {

using namespace std::string_literals;

const std::string pool = R"(<VertexPool> "p 1" { <Vertex> 1 { 0 0 0 <UV> { 0 0.25 } } <Vertex> 2 { 1 0 0 } // A comment.
    <Vertex> 3 { 0 1 0 <Dxyz> tall { 0 4 0 } } /* Another. */ <Vertex> 4 { 2 2 0 2 } })";
const std::string face = R"(<Polygon> { <VertexRef> { 1 2 3 <Ref> { "p 1" } } })";
const std::string figure = "<CoordinateSystem> { Z-Up }\n<Group> figure { <Dart> { 1 } " + pool + face + R"(
    <Joint> arm { <Transform> { <Translate> { 1 0 0 } } <VertexRef> { 3 <Scalar> membership { 0.5 } <Ref> { "p 1" } } } })";

std::string table(const std::string& transform, const std::string& more = "") {
    return R"(<Table> { <Bundle> figure { <Table> "<skeleton>" { <Table> arm { )" + transform + " } } " + more + " } }";
}

TEST(Egg, EachCoordinateSystemStandsUpright) {
    const auto in = [](const std::string& system) {
        return load_text("a.egg", "<CoordinateSystem> { " + system + " }" + pool + face);
    };
    EXPECT_TRUE(is_triangle(in("Y-up"), {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}}));
    EXPECT_TRUE(is_triangle(in("z-up-right"), {{{0, 0, 0}, {1, 0, 0}, {0, 0, -1}}}));
    // A mirrored node turns the winding back.
    EXPECT_TRUE(is_triangle(in("Z-Up-Left"), {{{0, 0, 1}, {1, 0, 0}, {0, 0, 0}}}));
}

TEST(Egg, OnlyAnInstanceMovesItsVertices) {
    const std::string inside = " g { <Transform> { <Scale> { 2 } <RotZ> { 90 } <Translate> { 0 0 5 } }" + face + "}";
    EXPECT_TRUE(is_triangle(load_text("a.egg", pool + "<group>" + inside), {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}}));
    EXPECT_TRUE(is_triangle(load_text("a.egg", pool + "<Instance>" + inside), {{{0, 0, 5}, {0, 2, 5}, {-2, 0, 5}}}));
}

TEST(Egg, InstancesShowGroupsAndOtherFiles) {
    const Folder folder;
    folder.write("b.egg", pool + face);
    const ModelData model = load_text("a.egg", pool + "<Group> g {" + face + R"(}
        <Instance> { <Transform> { <Translate> { 7 0 0 } } <Ref> { g } }
        <Instance> { <Transform> { <Translate> { 9 0 0 } } <File> { b } })",
                                      folder);
    const std::vector<DVec3> corners = corners_of(model);
    ASSERT_EQ(corners.size(), 9);
    EXPECT_TRUE(is_near(corners[3], {7, 0, 0}));
    EXPECT_TRUE(is_near(corners[6], {9, 0, 0}));
    EXPECT_THAT(refusal("a.egg", "<File> { a.egg }"), HasSubstr("deep, at most"));
}

TEST(Egg, ReadsStripsAndLinesAndHidesCollisionShapes) {
    const std::string all = R"({ <VertexRef> { 1 2 3 4 <Ref> { "p 1" } } })";
    const ModelData strip =
        load_text("a.egg", pool + "<TriangleStrip>" + all + "<Group> { <Collide> { Polyset descend }" + face + "}");
    EXPECT_EQ(corners_of(strip).size(), 6);
    EXPECT_NEAR(surface_area(first_mesh(strip).mesh->data()), 1, 1e-6);
    for (const Vec3& normal : first_mesh(strip).mesh->data().normals) EXPECT_TRUE(is_near(normal, {0, 0, 1}));
    const ModelData line = load_text("a.egg", pool + "<Line>" + all);
    EXPECT_EQ(first_mesh(line).mesh->data().topology, Topology::lines);
    EXPECT_EQ(corners_of(line).size(), 6);
}

TEST(Egg, ReadsTexturesAndMaterials) {
    const Folder folder;
    folder.write("a b.ppm", "P3 1 1 255 1 2 3\n");
    const ModelData model =
        load_text("a.egg",
                  pool + R"(<Texture> t { "a b.ppm" <Scalar> wrapu { clamp } <Transform> { <Translate> { 0.5 0 } } }
        <Material> m { <Scalar> diffr { 1 } })" +
                      replaced(face, "{", "{ <TRef> { t } <MRef> { m } <BFace> { 1 }"),
                  folder);
    const Material& material = model.material_of(first_mesh(model));
    EXPECT_EQ(material.color, colors::red);
    EXPECT_TRUE(material.double_sided && material.texture.usable());
    EXPECT_EQ(material.texture.wrap_u, Wrap::clamp);
    EXPECT_EQ(first_mesh(model).mesh->data().uvs[0], Vec2(0.5, 0.75));
}

TEST(Egg, JointsAndMorphsFollowTheirTables) {
    const std::string sliders = "<Table> morph { <S$Anim> tall { <V> { 0 0.25 } } }";
    for (const char* transform :
         {"<Xfm$Anim_S$> xform { <Scalar> fps { 2 } <S$Anim> h { <V> { 0 90 } } <S$Anim> x { <V> { 1 } } }",
          "<Xfm$Anim> xform { <Scalar> fps { 2 } <Char*> contents { hx } <V> { 0 1 90 1 } }"}) {
        const ModelData model = load_text("wave.egg", figure + table(transform, sliders));
        EXPECT_EQ(model.clips.at(0).name, "wave");
        EXPECT_EQ(model.clips[0].seconds, 1);
        EXPECT_TRUE(is_triangle(model, {{{0, 0, 0}, {1, 0, 0}, {0, 0, -1}}}));
        EXPECT_TRUE(is_triangle(at_key(model, 0.5F), {{{0, 0, 0}, {1, 0, 0}, {-1, 0, 1}}}));
    }
}

TEST(Egg, AFileOfTablesAloneHasBonesAndTheOldOrderRollsBackward) {
    const auto x_axis = [](const std::string& order) {
        const ModelData model = load_text(
            "a.egg", "<CoordinateSystem> { Z-Up }" +
                         table("<Xfm$Anim_S$> xform { <Char*> order { " + order + " } <S$Anim> r { <V> { 90 } } }"));
        return at_key(model, 0).placements()[node_named(model, "arm")].basis[0];
    };
    EXPECT_TRUE(is_near(x_axis("srpht"), {0, -1, 0}));
    EXPECT_TRUE(is_near(x_axis("sphrt"), {0, 1, 0}));
}

TEST(Egg, ReadsCompressedFiles) {
    // One stored block, and the Adler-32 of its bytes.
    const std::string text = pool + face;
    std::uint32_t low = 1;
    std::uint32_t high = 0;
    for (const char letter : text) high = (high + (low += static_cast<std::uint32_t>(letter))) % 65521;
    const auto byte = [](std::size_t number) { return static_cast<char>(number); };
    const std::size_t size = text.size();
    const std::string bytes = "\x78\x01\x01"s + byte(size) + byte(size >> 8U) + byte(~size) + byte(~size >> 8U) + text +
                              byte(high >> 8U) + byte(high) + byte(low >> 8U) + byte(low);
    EXPECT_EQ(corners_of(load_text("a.egg.pz", bytes)).size(), 3);
    EXPECT_THAT(refusal("a.egg.pz", bytes.substr(0, 50)), HasSubstr("cut short"));
}

TEST(Egg, DamageIsRefusedWithItsLine) {
    EXPECT_THAT(refusal("a.egg", pool + "\n" + replaced(face, "3", "8")),
                HasSubstr("a.egg:3: vertex \"8\" is not in its pool"));
    std::string deep;
    for (int level = 0; level < 10000; ++level) deep += "<Group> {";
    EXPECT_THAT(refusal("a.egg", deep), HasSubstr("256 deep"));
    expect_safe_when_damaged("a.egg", figure + table("<Xfm$Anim> xform { <Char*> contents { hx } <V> { 0 1 90 1 } }"),
                             1);
}

TEST(SgiImages, DecodeAsImageMagickWroteThem) {
    const Folder folder;
    Image image({130, 3});
    for (int x = 0; x < 130; ++x) image.at(x, 0) = {static_cast<std::uint8_t>(x), 7, 200, 128};
    or_throw(save_image(image, folder / "a.png"));
    for (const auto& [packing, depth] : {std::pair{"RLE", "8"}, {"None", "8"}, {"None", "16"}}) {
        run_program({"convert", folder / "a.png", "-depth", depth, "-compress", packing, folder / "a.sgi"});
        const std::string bytes = folder.read("a.sgi");
        EXPECT_EQ(or_throw(decode_image(bytes))->image, image) << packing << depth;
        EXPECT_THAT(error_of(decode_image(bytes.substr(0, bytes.size() - 9))), HasSubstr("cut short"));
    }
}

}  // namespace
}  // namespace dio::exchange_test::panda
