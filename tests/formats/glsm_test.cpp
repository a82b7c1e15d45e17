#include <diorama/formats/glscene_material.h>
#include <diorama/formats/model_files.h>
#include <diorama/formats/tagged_values.h>

#include "support/support.h"

namespace dio::glsm_test {
namespace {

using namespace std::string_literals;

std::string small(int value) { return {'\2', static_cast<char>(value)}; }
std::string text(const std::string& value) { return "\6"s + static_cast<char>(value.size()) + value; }

template <class T>
std::string array_of(const std::vector<T>& values) {
    return small(0) + small(static_cast<int>(values.size())) + small(sizeof(T)) +
           std::string(bytes_of(std::span(values)));
}
template <class T = Vec3>
std::string vectors(const std::vector<T>& values = {}) {
    return array_of(values) + small(0);
}
std::string list_of(const std::string& entries) { return small(0) + '\1' + entries + '\0'; }

std::string square(float z = 0) {
    return small(0) + text("square") + vectors<Vec3>({{0, 0, z}, {1, 0, z}, {1, 1, z}, {0, 1, z}}) + vectors();
}
std::string group(const std::string& material, const std::vector<int>& corners, int mode) {
    return small(0) + text(material) + small(0) + array_of(corners) + small(mode);
}
/// Of version 0, drawn by its groups.
std::string mesh_with(const std::string& groups) {
    return square() + small(0) + vectors() + vectors<Vec4>() + list_of(groups) + small(2) + small(0);
}

class Glsm : public testing::Test {
protected:
    SharedModel load(const std::string& bytes) { return or_throw(load_model(folder.write("a.glsm", bytes))); }

    Folder folder;
    LogCapture log;
};

TEST_F(Glsm, EveryModeOfAGroupCoversTheSquareFromTheFront) {
    const std::vector<std::vector<int>> corners{
        {0, 1, 2, 0, 2, 3}, {0, 1, 3, 2}, {0, 1, 2, 0, 2, 3}, {0, 1, 2, 3}, {0, 1, 2, 3}};
    for (int mode = 0; mode < 5; ++mode) {
        const std::string groups = text("TFGVertexIndexList") + group("", corners[mode], mode);
        const Mesh mesh = load(list_of(text("TMeshObject") + mesh_with(groups)))->nodes[0].mesh->data();
        EXPECT_NEAR(surface_area(mesh), 1, 1e-6) << mode;
        for (const Vec3& normal : mesh.normals) EXPECT_TRUE(is_near(normal, {0, 0, 1})) << mode;
    }
}

TEST_F(Glsm, CornersHaveTheirOwnUvsAndTargetsBecomeAClip) {
    const std::string groups = text("TFGIndexTexCoordList") + group("", {0, 1, 2}, 0) + small(0) +
                               vectors<Vec3>({{0, 0.25F, 0}, {1, 0.25F, 0}, {1, 1, 0}});
    const std::string targets = text("TGLMeshMorphTarget") + square() + small(0) + small(0) + square(2) + small(0);
    const SharedModel model =
        load(list_of(text("TGLMorphableMeshObject") + mesh_with(groups) + small(0) + list_of(targets)));
    const Mesh& mesh = model->nodes[0].mesh->data();
    EXPECT_EQ(mesh.uvs[mesh.vertex(0)], Vec2(0, 0.75F));
    ASSERT_EQ(mesh.targets.size(), 2U);
    EXPECT_EQ(mesh.targets[1].positions[0], Vec3(0, 0, 2));
    EXPECT_EQ(model->clips.at(0).frames, 2U);
}

TEST_F(Glsm, MaterialsComeFromTheLibraryBesideIt) {
    // Version 0: a name, no picture, and the ambient, diffuse, emitted and specular colors.
    const std::vector<float> colors{0, 0, 0, 1, 0.5F, 0, 1, 0, 0, 0, 0, 0, 1};
    folder.write("all.glml", small(0) + small(1) + text("orange") + '\10' + std::string(bytes_of(std::span(colors))));
    const std::string groups = text("TFGVertexIndexList") + group("orange", {0, 1, 2}, 0);
    const Material material = load(list_of(text("TMeshObject") + mesh_with(groups)))->materials.at(0);
    EXPECT_EQ(material.color, colors::orange);
    EXPECT_EQ(material.specular, colors::blue);
    Scene scene;
    or_throw(scene.load(folder / "all.glml"));
    EXPECT_EQ(scene.find_material("orange"), material);
}

TEST_F(Glsm, DamageIsNamed) {
    const std::string whole =
        list_of(text("TMeshObject") + mesh_with(text("TFGVertexIndexList") + group("", {0, 1, 9}, 0)));
    for (std::size_t size = 0; size <= whole.size(); ++size)
        EXPECT_THAT(error_of([&] { load(whole.substr(0, size)); }), HasSubstr("a.glsm: byte ")) << size;
    EXPECT_THAT(error_of([&] { load(list_of(text("TMyMesh"))); }), HasSubstr("MyMesh"));
}

TEST_F(Glsm, ASavedSceneKeepsItsShapeAndLooks) {
    Image picture({3, 2}, {10, 20, 30, 255});
    picture.at(2, 0) = {200, 0, 0, 128};
    Scene scene;
    const Texture texture{.image = share(picture), .wrap_u = Wrap::mirror, .offset = {0.25F, 0.5F}, .scale = {2, 4}};
    scene.add<Cube>({{1, 2, 3}}, {.name = "ящик", .position = {5, 0, 0}})
        ->set_material({.color = colors::red, .texture = texture, .alpha = AlphaMode::blend, .double_sided = true});
    or_throw(scene.save(folder / "a.glsm"));
    const SharedModel model = or_throw(load_model(folder / "a.glsm"));
    EXPECT_EQ(model->nodes.at(0).name, "ящик");
    EXPECT_NEAR(signed_volume(model->nodes[0].mesh->data()), 6, 1e-4);
    EXPECT_TRUE(is_near(tight_bounds(model->nodes[0].mesh->data(), {}).center(), {5, 0, 0}));
    const Material& material = model->materials.at(0);
    EXPECT_EQ(material.color, colors::red);
    EXPECT_TRUE(material.double_sided && material.blends());
    EXPECT_EQ(material.texture.image->image, picture);
    EXPECT_EQ(material.texture.uv_matrix(), texture.uv_matrix());
    EXPECT_EQ(material.texture.wrap_u, Wrap::mirror);
    EXPECT_THAT(log.messages, IsEmpty());

    folder.write("b.glml", "another's");
    EXPECT_THAT(error_of(scene.save(folder / "b.glsm")), HasSubstr("in the way"));
}

TEST(TaggedValues, WidenedBytesAndLongFloatsAreRead) {
    // In Windows-1251, C6 is U+0416 and 98 has no letter. Then -1.5 as x87 has it.
    const Source source{"a", "a", "\x12\3\0\0\0B\0\x16\4\x98\0"s + "\5\0\0\0\0\0\0\0\xC0\xFF\xBF"s};
    glscene::TaggedReader file(source);
    EXPECT_EQ(file.bytes(), "B\xC6\x98");
    EXPECT_EQ(file.real(), -1.5);
    std::string written;
    glscene::put_real(written, -1.5F);
    EXPECT_TRUE(source.bytes.ends_with(written));
}

}  // namespace
}  // namespace dio::glsm_test
