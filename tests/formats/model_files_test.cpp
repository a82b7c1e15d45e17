#include <diorama/formats/model_files.h>
#include <fmt/core.h>

#include <clocale>

#include "support/support.h"

namespace dio {
namespace {

class ModelFiles : public testing::Test {
protected:
    Summary load(const std::filesystem::path& file) { return summarize(or_throw(scene.load_model(file))); }
    Summary load(const std::string& name, const std::string& bytes) { return load(folder.write(name, bytes)); }
    std::string refusal(const std::string& name, const std::string& bytes) {
        return error_of(scene.load(folder.write(name, bytes)));
    }
    void write_texture(const std::string& name, const Color& color) {
        folder.write(name, "");
        or_throw(save_image(Image({2, 2}, to_rgba8(color)), folder / name));
    }
    Material textured_obj(const std::string& texture) {
        folder.write("a.mtl", "newmtl wood\nmap_Kd " + texture + "\n");
        const auto file =
            folder.write("a.obj", "mtllib a.mtl\nusemtl wood\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
        return or_throw(scene.load_model(file)).descendants().back().material();
    }

    Folder folder;
    Scene scene;
    LogCapture log;
};

template <class... Numbers>
std::string binary(Numbers... numbers) {
    std::string bytes;
    (bytes.append(std::bit_cast<std::array<char, sizeof numbers>>(numbers).data(), sizeof numbers), ...);
    return bytes;
}

TEST_F(ModelFiles, ObjReadsPolygonsAndIndicesThatCountBackward) {
    const Summary square = load("a.obj", "v 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0\nf -4 -3 -2 -1\nl 1 3\n");
    EXPECT_EQ(square.triangles, 2);
    EXPECT_EQ(square.lines, 1);
    EXPECT_EQ(square.area, 6);
}

TEST_F(ModelFiles, ObjReadsTheSameHoweverItWasSaved) {
    const std::array texts{"\xEF\xBB\xBFv 0 0 0\r\n\r\nv 2 0 0\r\nv 0 3 0\r\nf 1 2 3",
                           "v 0 0 0\rv 2 0 0\rv 0 3 0\rf 1 2 3\r",
                           "  V\t0 0 0 # origin\nv +2.0 0 0\nv 0 3e0 0\nf 1 \\\n 2 3\n"};
    int number = 0;
    for (const char* text : texts) EXPECT_EQ(load(fmt::format("{}.OBJ", ++number), text).area, 3) << text;
}

TEST_F(ModelFiles, ErrorsNameTheFileThePlaceAndTheCauseAndLeaveTheSceneAlone) {
    EXPECT_THAT(refusal("a.obj", "v 0 0 0\nv 1 0 0\n\nf 1 2 900\n"), AllOf(HasSubstr("a.obj:4:"), HasSubstr("900")));
    EXPECT_THAT(refusal("b.glb", "not a model at all, just some words"), HasSubstr("b.glb"));
    EXPECT_THAT(refusal("c.xyz", "1"), AllOf(HasSubstr("c.xyz"), HasSubstr(".obj")));
    EXPECT_THAT(error_of(scene.load(folder / "none.ply")), HasSubstr("none.ply"));
    EXPECT_THAT(scene.root().children(), IsEmpty());
}

TEST_F(ModelFiles, CountsBeyondTheFileAreRefused) {
    const std::string ply =
        "ply\nformat binary_little_endian 1.0\nelement vertex 2000000000\nproperty float x\nproperty float y\nproperty "
        "float z\nend_header\n";
    EXPECT_THAT(refusal("a.ply", ply + binary(0.0F, 0.0F, 0.0F)), AllOf(HasSubstr("a.ply"), HasSubstr("2000000000")));
    EXPECT_THAT(refusal("a.stl", std::string(80, '\0') + binary(2000000000) + std::string(50, '\0')),
                HasSubstr("2000000000"));
}

TEST_F(ModelFiles, ABinaryStlMayBeginWithSolid) {
    const std::string facet = binary(0.F, 0.F, 1.F, 0.F, 0.F, 0.F, 2.F, 0.F, 0.F, 0.F, 3.F, 0.F, std::uint16_t{0});
    EXPECT_EQ(load("a.stl", fmt::format("{:80}", "solid part") + binary(2) + facet + facet).area, 6);
    EXPECT_EQ(load("b.stl",
                   "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 3 "
                   "0\nendloop\nendfacet\nendsolid\n")
                  .area,
              3);
}

TEST_F(ModelFiles, APlyWithNoFacesIsAColoredPointCloud) {
    const auto file = folder.write(
        "a.ply",
        "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\nproperty float z\n"
        "property uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n0 0 0 255 0 0\n1 2 3 0 0 255\n");
    const Node cloud = or_throw(scene.load_model(file));
    EXPECT_EQ(summarize(cloud).points, 2);
    EXPECT_EQ(cloud.descendants().back().mesh()->data().colors, (std::vector{colors::red, colors::blue}));
}

TEST_F(ModelFiles, TexturesAreFoundThroughBackslashesAndAnotherLetterCase) {
    write_texture("maps/Wood.png", colors::red);
    EXPECT_TRUE(textured_obj("MAPS\\wood.PNG").texture.usable());
    EXPECT_THAT(log.messages, ElementsAre(HasSubstr("Wood.png")));
}

TEST_F(ModelFiles, AnExactNameWinsOverAnotherLetterCase) {
    write_texture("Wood.png", colors::red);
    write_texture("wood.png", colors::blue);
    EXPECT_TRUE(is_color(textured_obj("wood.png").texture.image->image.at(0, 0), colors::blue));
    EXPECT_THAT(log.messages, IsEmpty());
}

TEST_F(ModelFiles, AMissingTextureWarnsAndTheModelStillLoads) {
    EXPECT_FALSE(textured_obj("gone.png").texture.usable());
    EXPECT_THAT(log.messages, ElementsAre(HasSubstr("gone.png")));
    EXPECT_THAT(summarize(scene.root()).missing_files, ElementsAre(folder / "gone.png"));
}

TEST_F(ModelFiles, EveryFormatKeepsMillimetersFiveMillionMetersOutUnderAnyName) {
    scene.add<Cube>({.size = {0.002F, 1, 3}}, {.position = {5e6 + 0.001, 0, 0}});
    std::filesystem::create_directory(folder / "модели é");
    for (const char* name : {"模型.dio", "模型.glb", "模型.gltf", "模型.obj", "模型.ply"}) {
        or_throw(scene.save(folder / "модели é" / name));
        Scene other;
        or_throw(other.load(folder / "модели é" / name));
        EXPECT_TRUE(is_near(other.root().bounds().min, {5e6, -0.5, -1.5}, 1e-5)) << name;
        EXPECT_TRUE(is_near(other.root().bounds().size(), {0.002, 1, 3}, 1e-5)) << name;
    }
}

TEST_F(ModelFiles, EveryFormatKeepsSeventyThousandVerticesAndMirroredVolumes) {
    scene.add<Sphere>({.radius = 1, .slices = 350, .stacks = 200}, {.scale = {-1, 2, 1}});
    for (const char* name : {"a.glb", "a.obj", "a.ply", "a.stl"}) {
        or_throw(scene.save(folder / name));
        const SharedModel model = or_throw(load_model(folder / name));
        Mesh mesh = model->nodes.back().mesh->data();
        transform(mesh, model->placements().back());
        EXPECT_EQ(mesh.triangle_count(), 2 * 350 * 199) << name;
        EXPECT_NEAR(signed_volume(mesh), 8 * pi / 3, 0.002) << name;
    }
}

TEST_F(ModelFiles, ADecimalCommaLocaleChangesNoByte) {
    run_program({"localedef", "-i", "de_DE", "-f", "ISO-8859-1", folder / "comma"});
    setenv("LOCPATH", (folder / "").c_str(), 1);
    scene.add<Cube>({.size = {1.5, 1, 1}});
    for (const std::string extension : {".dio", ".gltf", ".obj"}) {
        or_throw(scene.save(folder / ("a" + extension)));
        const std::string plain = folder.read("a" + extension);
        ASSERT_NE(std::setlocale(LC_ALL, "comma"), nullptr);
        or_throw(scene.save(folder / ("a" + extension)));
        Scene other;
        or_throw(other.load(folder / ("a" + extension)));
        EXPECT_STREQ(std::localeconv()->decimal_point, ",");
        ASSERT_NE(std::setlocale(LC_ALL, "C"), nullptr);
        EXPECT_EQ(folder.read("a" + extension), plain);
        EXPECT_EQ(other.root().bounds().size().x, 1.5);
    }
}

TEST_F(ModelFiles, EveryCutOfEveryFormatLoadsOrIsRefusedByName) {
    scene.add<Cube>().set_material({.texture = {share(Image({2, 2}))}});
    for (const std::string extension : {".dio", ".glb", ".gltf", ".obj", ".ply", ".stl"}) {
        or_throw(scene.save(folder / ("whole" + extension)));
        const std::string bytes = folder.read("whole" + extension);
        for (std::size_t length = 0; length < bytes.size(); length += 23) {
            EXPECT_THAT(refusal("cut" + extension, bytes.substr(0, length)),
                        testing::AnyOf("", HasSubstr("cut" + extension)));
        }
    }
}

TEST_F(ModelFiles, OpaqueTrianglesOfAPlyStayOpaqueBesideTranslucentOnes) {
    scene.add<Cube>();
    scene.add<Plane>().set_material({.color = {1, 0, 0, 0.5}});
    or_throw(scene.save(folder / "a.ply"));
    std::map<bool, std::size_t> triangles;
    for (const Node part : or_throw(scene.load_model(folder / "a.ply")).descendants())
        triangles[part.material().blends()] += summarize(part).triangles;
    EXPECT_THAT(triangles, ElementsAre(std::pair(false, 12), std::pair(true, 2)));
}

TEST_F(ModelFiles, SavingWarnsOfWhatMaterialsLoseAndPlacesUvsInObj) {
    const Texture turned{.image = share(Image({1, 1})), .offset = {3, 0}, .rotation = 180};
    scene.add<Plane>().set_material({.texture = turned, .occlusion_texture = turned, .fill = Fill::lines});
    or_throw(scene.save(folder / "a.glb"));
    or_throw(scene.save(folder / "a.obj"));
    EXPECT_THAT(log.messages, ElementsAre(testing::EndsWith(": fill"), testing::EndsWith(": fill, occlusion_texture")));
    const SharedMesh mesh = or_throw(scene.load_model(folder / "a.obj")).descendants().back().mesh();
    for (const Vec2& uv : mesh->data().uvs) EXPECT_NEAR(uv.x, 2.5, 0.501);
}

TEST_F(ModelFiles, SavingAnObjSparesTheMtlOfAnotherModel) {
    folder.write("a.mtl", "theirs");
    scene.add<Cube>();
    for (int round = 0; round < 2; ++round) or_throw(scene.save(folder / "a.obj"));
    EXPECT_EQ(folder.read("a.mtl"), "theirs");
    EXPECT_THAT(folder.read("a.obj"), testing::StartsWith("mtllib a-2.mtl"));
}

TEST_F(ModelFiles, ALampThatDoesNotFadeIsAsBrightAtTheModelInGltf) {
    scene.add<Cube>();
    scene.add<Light>({.intensity = 2}, {.name = "lamp", .position = {0, 3, 4}});
    or_throw(scene.save(folder / "a.glb"));
    EXPECT_NEAR(or_throw(scene.load_model(folder / "a.glb")).find("lamp").get(&Light::intensity), 2 * 25, 1e-3);
    EXPECT_THAT(log.messages, ElementsAre(HasSubstr("square of the distance")));
}

TEST_F(ModelFiles, AFailedSaveLeavesTheOldFileWhole) {
    scene.add<Cube>().set_material({.name = "paint"});
    folder.write("a.obj", "old");
    std::filesystem::create_directories(folder / "a.mtl/blocked");
    EXPECT_THAT(error_of(scene.save(folder / "a.obj")), HasSubstr("a.mtl"));
    EXPECT_EQ(folder.read("a.obj"), "old");
}

}  // namespace
}  // namespace dio
