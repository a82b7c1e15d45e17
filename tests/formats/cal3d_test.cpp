#include <diorama/formats/binary.h>

#include "formats/exchange_support.h"

namespace dio::exchange_test::cal {
namespace {

template <class... Values>
std::string packed(const Values&... values) {
    std::string bytes;
    (append_value(bytes, values), ...);
    return bytes;
}

// One bone at (1, 0, 0) moves the last corner. Its key, in Cal3D's sense of rotation, turns X toward Y.
const Vec4 still{0, 0, 0, 1};
const Vec4 quarter{0, 0, -0.70710678F, 0.70710678F};
const std::string binary_skeleton = packed("CSF", 700, 1, 4, "arm", Vec3(1, 0, 0), still, Vec3(-1, 0, 0), still, -1, 0);
const std::string binary_animation = packed("CAF", 1200, 2.0F, 1, 0, 0, 1, 2.0F, Vec3(1, 0, 0), quarter);
const std::string binary_material = packed("CRF", 700, 0, Rgba8{255, 0, 0, 0}, 0, 0.0F, 0);

std::string binary_mesh() {
    const auto vertex = [](const Vec3& position) { return packed(position, Vec3(0, 0, 1), -1, 0, Vec2(0, 0.25F)); };
    return packed("CMF", 700, 1, 0, 3, 1, 0, 0, 1) + vertex({0, 0, 0}) + packed(0) + vertex({1, 0, 0}) + packed(0) +
           vertex({0, 1, 0}) + packed(1, 0, 1.0F) + packed(0, 1, 2);
}

const std::string xml_skeleton = R"(<HEADER MAGIC="XSF" VERSION="900"/><SKELETON NUMBONES="1"><BONE ID="0" NAME="arm">
    <TRANSLATION>1 0 0</TRANSLATION><ROTATION>0 0 0 1</ROTATION><LOCALTRANSLATION>-1 0 0</LOCALTRANSLATION>
    <LOCALROTATION>0 0 0 1</LOCALROTATION><PARENTID>-1</PARENTID></BONE></SKELETON>)";
// Its face runs against its normals.
const std::string xml_mesh = R"(<mesh><submesh material="0">
    <vertex><pos>0 0 0</pos><norm>0 0 1</norm><texcoord>0 0.25</texcoord></vertex><vertex><pos>1 0 0</pos><norm>0 0 1</norm></vertex>
    <vertex><pos>0 1 0</pos><norm>0 0 1</norm><influence id="0">1</influence></vertex><face vertexid="2 1 0"/></submesh></mesh>)";
const std::string xml_animation = R"(<ANIMATION DURATION="2"><TRACK BONEID="0"><KEYFRAME TIME="2">
    <ROTATION>0 0 -0.70710678 0.70710678</ROTATION></KEYFRAME></TRACK></ANIMATION>)";
const std::string xml_material =
    "<MATERIAL><DIFFUSE>255 0 0 0</DIFFUSE><SPECULAR>0 0 0 0</SPECULAR><SHININESS>0</SHININESS></MATERIAL>";

TEST(Cal3d, ACfgJoinsBinaryOrXmlFiles) {
    for (const auto& [skeleton, mesh, animation, material] :
         {std::array{binary_skeleton, binary_mesh(), binary_animation, binary_material},
          std::array{xml_skeleton, xml_mesh, xml_animation, xml_material}}) {
        const Folder folder;
        folder.write("a.csf", skeleton);
        folder.write("a.cmf", mesh);
        folder.write("wave.caf", animation);
        folder.write("a.crf", material);
        const ModelData model = load_text(
            "a.cfg",
            "# A figure\r\nmesh=a.cmf\r\nScale = 2\r\nskeleton=a.csf\r\n\r\nanimation=wave.caf\r\nmaterial=a.crf",
            folder);
        EXPECT_TRUE(is_triangle(model, {{{0, 0, 0}, {2, 0, 0}, {0, 0, -2}}}));
        EXPECT_TRUE(is_triangle(at_key(model, 2), {{{0, 0, 0}, {2, 0, 0}, {0, 0, 2}}}));
        EXPECT_EQ(model.clips.at(0).name, "wave");
        EXPECT_EQ(model.material_of(first_mesh(model)).color, colors::red);
        EXPECT_EQ(first_mesh(model).mesh->data().uvs[0], Vec2(0, 0.75));

        const SharedModel alone = or_throw(load_model(folder / "wave.caf"));
        EXPECT_EQ(alone->clips.at(0).tracks.at(0).node, node_named(*alone, "arm"));
        EXPECT_TRUE(is_triangle(*or_throw(load_model(folder / "a.cmf")), {{{0, 0, 0}, {1, 0, 0}, {0, 0, -1}}}));
    }
}

TEST(Cal3d, DamageIsRefused) {
    EXPECT_THAT(refusal("a.xsf", replaced(xml_skeleton, ">-1<", ">0<")), HasSubstr("its own ancestor"));
    EXPECT_THAT(refusal("a.xmf", replaced(xml_mesh, "2 1 0", "2 1 7")), HasSubstr("a.xmf:3: index 7"));
    EXPECT_THAT(refusal("a.caf", binary_animation), HasSubstr("without a skeleton"));
    expect_safe_when_damaged("a.csf", binary_skeleton, 1);
    expect_safe_when_damaged("a.cmf", binary_mesh(), 1);
    expect_safe_when_damaged("a.xmf", xml_mesh, 3);
}

}  // namespace
}  // namespace dio::exchange_test::cal
