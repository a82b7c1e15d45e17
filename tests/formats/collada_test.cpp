#include <diorama/asset/archives.h>

#include "formats/exchange_support.h"

namespace dio::exchange_test::collada {
namespace {

std::string source(const std::string& id, const std::string& values, int count, int stride,
                   const std::string& kind = "float") {
    std::string parameters = stride == 16 ? R"(<param name="TRANSFORM" type="float4x4"/>)" : "";
    for (int at = 0; stride < 16 && at < stride; ++at)
        parameters += "<param name='" + std::string(1, "XYZ"[at]) + "' type='" + kind + "'/>";
    return "<source id='" + id + "'><" + kind + "_array id='" + id + "-a' count='" + std::to_string(count * stride) +
           "'>" + values + "</" + kind + "_array><technique_common><accessor source='#" + id + "-a' count='" +
           std::to_string(count) + "' stride='" + std::to_string(stride) + "'>" + parameters +
           "</accessor></technique_common></source>";
}

std::string geometry(const std::string& id, const std::string& corners = "0 0 0  1 0 0  0 1 0") {
    return "<library_geometries><geometry id='" + id + "'><mesh>" + source(id + "-p", corners, 3, 3) +
           "<vertices id='" + id + "-v'><input semantic='POSITION' source='#" + id +
           "-p'/></vertices><triangles count='1' material='m'>" + "<input semantic='VERTEX' source='#" + id +
           "-v' offset='0'/><p>0 1 2</p></triangles></mesh></geometry></library_geometries>";
}

std::string animation(const std::string& id, const std::string& target, const std::string& values,
                      const std::string& kind = "LINEAR") {
    const auto input = [&](const std::string& name) {
        return "<input semantic='" + name + "' source='#" + id + name + "'/>";
    };
    return "<animation id='" + id + "'>" + source(id + "INPUT", "0 2", 2, 1) + source(id + "OUTPUT", values, 2, 1) +
           source(id + "INTERPOLATION", kind + " " + kind, 2, 1, "Name") +
           source(id + "IN_TANGENT", "0 0 1.3333333 1", 2, 2) + source(id + "OUT_TANGENT", "0.6666667 0 2 1", 2, 2) +
           "<sampler id='" + id + "s'>" + input("INPUT") + input("OUTPUT") + input("INTERPOLATION") +
           input("IN_TANGENT") + input("OUT_TANGENT") + "</sampler><channel source='#" + id + "s' target='" + target +
           "'/></animation>";
}

const std::string mover =
    "<node id='n' name='Mover'><translate sid='t'>0 0 0</translate><rotate sid='r'>0 0 1 0</rotate><instance_geometry "
    "url='#g'/></node>";

std::string document(const std::string& libraries, const std::string& nodes = mover) {
    return "<?xml version='1.0'?>\n<COLLADA version='1.4.1'>\n" + libraries + geometry("g") +
           "<library_visual_scenes><visual_scene id='s'>" + nodes +
           "</visual_scene></library_visual_scenes><scene><instance_visual_scene url='#s'/></scene></COLLADA>";
}

ModelData animated(const std::string& animations, const std::string& more = "") {
    return load_text("a.dae", document("<library_animations>" + animations + "</library_animations>" + more));
}

TEST(Collada, StandsUprightInMetersWithAnyEncoding) {
    const std::string text = document("<asset><unit meter='0,5'/><up_axis> Z_UP </up_axis></asset>");
    std::string wide = "\xFF\xFE";
    for (const char letter : text) wide += {letter, 0};
    for (const std::string& bytes : {text, "\xEF\xBB\xBF" + text, wide})
        EXPECT_TRUE(is_triangle(load_text("A.DAE", bytes), {{{0, 0, 0}, {0.5, 0, 0}, {0, 0, -0.5}}}));
}

TEST(Collada, KeepsAShear) {
    const ModelData model = load_text(
        "a.dae",
        document("", "<node><matrix>2 3 0 1 0 1 0 0 1 0 -1 0 0 0 0 1</matrix><instance_geometry url='#g'/></node>"));
    EXPECT_TRUE(is_triangle(model, {{{1, 0, 0}, {3, 0, 1}, {4, 1, 0}}}));
}

TEST(Collada, ChannelsOfSeparateAnimationsMakeOneClip) {
    const ModelData model = animated(animation("a", "n/t.X", "0 4") + animation("b", "n/r.ANGLE", "0 540"));
    ASSERT_EQ(model.clips.size(), 1);
    EXPECT_EQ(model.clips[0].seconds, 2);
    EXPECT_EQ(model.clips[0].tracks[0].node, node_named(model, "Mover"));
    EXPECT_TRUE(is_triangle(at_key(model, 1), {{{2, 0, 0}, {2, -1, 0}, {3, 0, 0}}}));
}

TEST(Collada, FollowsStepsAndBezierCurves) {
    EXPECT_EQ(corners_of(at_key(animated(animation("a", "n/t.Y", "0 1", "STEP")), 1.99999F - 2e-5F))[0].y, 0);
    // Level handles a third of the way along give 3 t^2 - 2 t^3.
    EXPECT_NEAR(corners_of(at_key(animated(animation("a", "n/t.Y", "0 1", "BEZIER")), 0.5F))[0].y, 0.15625, 1e-4);
}

TEST(Collada, ClipsTakeTheirOwnAnimationsAndRanges) {
    const ModelData model =
        animated(animation("a", "n/t.X", "0 4") + animation("b", "n/t(2)", "0 8"), R"(<library_animation_clips>
        <animation_clip name="slide" start="0" end="2"><instance_animation url="#a"/></animation_clip>
        <animation_clip name="rise" start="1" end="1.5"><instance_animation url="#b"/></animation_clip></library_animation_clips>)");
    ASSERT_EQ(model.clips.size(), 2);
    EXPECT_EQ(model.clips[1].name, "rise");
    EXPECT_EQ(model.clips[1].seconds, 0.5F);
    EXPECT_TRUE(is_near(corners_of(at_key(model, 0, 1))[0], {0, 0, 4}));
}

TEST(Collada, ASkinDeformsAMorph) {
    const std::string controllers =
        "<library_controllers><controller id='morph'><morph source='#g'>" + source("targets", "tall", 1, 1, "IDREF") +
        source("weights", "0.25", 1, 1) +
        R"(<targets><input semantic="MORPH_TARGET" source="#targets"/><input semantic="MORPH_WEIGHT" source="#weights"/></targets>
        </morph></controller><controller id="skin"><skin source="#morph">)" +
        source("joints", "j", 1, 1, "Name") + source("binds", "1 0 0 -5 0 1 0 0 0 0 1 0 0 0 0 1", 1, 16) +
        source("shares", "1", 1, 1) +
        R"(<joints><input semantic="JOINT" source="#joints"/><input semantic="INV_BIND_MATRIX" source="#binds"/></joints>
        <vertex_weights count="3"><input semantic="JOINT" source="#joints" offset="0"/><input semantic="WEIGHT" source="#shares" offset="1"/>
        <vcount>0 1 1</vcount><v>0 0 0 0</v></vertex_weights></skin></controller></library_controllers>)";
    const std::string clips = "<library_animations>" + animation("a", "weights(0)", "0 1") +
                              animation("b", "bone/t.Z", "0 7") + "</library_animations>";
    const ModelData model =
        load_text("a.dae", document(geometry("tall", "0 0 0  1 0 0  0 5 0") + controllers + clips,
                                    "<node id='bone' sid='j' type='JOINT'><translate sid='t'>5 0 "
                                    "0</translate></node><node><instance_controller url='#skin'/></node>"));
    EXPECT_TRUE(is_triangle(model, {{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}}}));
    EXPECT_TRUE(is_triangle(at_key(model, 2), {{{0, 0, 0}, {1, 0, 7}, {0, 5, 7}}}));
}

TEST(Collada, ReadsLightsAndCameras) {
    const ModelData model =
        load_text("a.dae", document(R"(
        <library_cameras><camera id="c"><optics><technique_common><orthographic><ymag>3</ymag><znear>1</znear><zfar>9</zfar>
        </orthographic></technique_common></optics></camera></library_cameras>
        <library_lights><light id="l"><technique_common><directional><color>1 0.5 0</color></directional></technique_common></light></library_lights>)",
                                    mover + "<node name='eye'><instance_camera url='#c'/></node><node "
                                            "name='sun'><instance_light url='#l'/></node>"));
    const ModelCamera& camera = model.cameras.at(model.nodes[node_named(model, "eye")].camera);
    EXPECT_TRUE(camera.orthographic);
    EXPECT_EQ(camera.height, 6);
    EXPECT_EQ(camera.far_plane, 9);
    EXPECT_EQ(model.lights.at(model.nodes[node_named(model, "sun")].light),
              (Light{.kind = LightKind::parallel, .color = {1, 0.5F, 0}}));
}

TEST(Collada, AZaeHoldsItsTextures) {
    const std::string text = document(
        R"(<library_images><image id="i"><init_from>my%20maps/a.ppm</init_from></image></library_images>
        <library_effects><effect id="e"><profile_COMMON><technique sid="t"><lambert><diffuse><texture texture="i" texcoord="uv"/></diffuse>
        </lambert></technique></profile_COMMON></effect></library_effects>
        <library_materials><material id="paint"><instance_effect url="#e"/></material></library_materials>)",
        R"(<node><instance_geometry url="#g"><bind_material><technique_common><instance_material symbol="m" target="#paint"/>
        </technique_common></bind_material></instance_geometry></node>)");
    const Folder folder;
    const std::vector<OutputFile> files{{"in/a.dae", text}, {"in/my maps/a.ppm", "P3 1 1 255 1 2 3\n"}};
    or_throw(write_archive(folder / "a.zae", files, ArchiveFormat::zip));
    const SharedModel model = or_throw(load_model(folder / "a.zae"));
    EXPECT_EQ(model->material_of(first_mesh(*model)).texture.image->image, Image({1, 1}, {1, 2, 3}));
}

TEST(Collada, DamageIsRefusedWithItsLine) {
    EXPECT_THAT(refusal("a.dae", document("").substr(0, 90)),
                HasSubstr("a.dae: line 3: the XML is damaged or cut short"));
    expect_safe_when_damaged("a.dae", document(""), 53);
}

}  // namespace
}  // namespace dio::exchange_test::collada
