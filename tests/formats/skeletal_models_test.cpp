#include "formats/game_formats.h"

namespace dio::games {
namespace {

const std::string smd_bones =
    "// exported\nversion 1\nnodes\n 7 \"upper arm\" 3\n 3 \"root\" -1\nend\n\nSKELETON\ntime 0\n"
    "3 0 0 1 0 0 1.5707963\n7\t2 0 0 0 0 0\n";
const std::string smd_corners = "3 0 0 0 0 -1 0 0 0\n7 1 0 0 0 -1 0 1 0 1 3 0.25\n7 0 0 2 0 -1 0 0 1\n";

TEST_F(GameFormats, SmdBindsItsMeshToBonesInAnyOrder) {
    paint("old skin.png", colors::red);
    const ModelData model = load("a.smd", smd_bones + "end\ntriangles\nold skin.png\n" + smd_corners + "end\n");
    const std::uint32_t arm = node_named(model, "upper arm");
    EXPECT_TRUE(is_near(model.placements()[arm].origin, {0, 1, -2}));
    const Mesh mesh = placed_mesh(model, first_surface(model));
    EXPECT_TRUE(is_near(facing(mesh), {0, 0, 1}));
    EXPECT_EQ(mesh.uvs[2], Vec2(0, 0));
    const Skin& skin = model.skins.at(0);
    const Influences& shared = mesh.influences[1];
    EXPECT_EQ(skin.joints[shared.joints[0]], arm);
    EXPECT_EQ(shared.weights[0], 0.75F);
    EXPECT_TRUE(is_near(skin.inverse_binds[shared.joints[0]].apply({0, 2, 1}), {0, 0, 0}));
    EXPECT_TRUE(is_color(first_texel(model), colors::red));
    EXPECT_THAT(model.clips, IsEmpty());
}

TEST_F(GameFormats, SmdFacesNeedNoTexture) {
    const ModelData model = load("a.smd", smd_bones + "end\ntriangles\n\n" + smd_corners + smd_corners + "end");
    EXPECT_EQ(first_surface(model).mesh->data().triangle_count(), 2);
    EXPECT_THAT(log.messages, IsEmpty());
}

TEST_F(GameFormats, SmdClipKeepsTheBonesThatAFrameLeavesOut) {
    const ModelData model = load("wave.smd", smd_bones + "time 1\r7 5 0 0 0 0 0\rtime 2\r3 0 0 2 0 0 0\rend\r");
    ASSERT_THAT(clip_names(model), ElementsAre("wave:3"));
    EXPECT_EQ(key_of(track_of(model.clips[0], node_named(model, "upper arm"), TrackKind::position), 2), Vec3(5, 0, 0));
}

TEST_F(GameFormats, SmdErrorsNameTheLine) {
    EXPECT_THAT(refusal("a.smd", smd_bones + "9 0 0 0 0 0 0\nend\n"), HasSubstr("a.smd:12: it uses bone 9"));
    EXPECT_THAT(refusal("b.smd", "nodes\n0 \"a\" 1\n1 \"b\" 0\nend\n"), HasSubstr("is its own ancestor"));
    expect_to_withstand_damage("c.smd", smd_bones + "end\ntriangles\n" + smd_corners + "end\n");
}

/// Two faces without normals, folded at a right angle along the Y axis.
std::string ms3d_file(int second_group, const std::string& tail = "") {
    const auto vertex = [](const Vec3& position, int bone) { return pack(bytes8({0}), position, bytes8({bone, 0})); };
    const auto face = [](const std::string& corners, int group) {
        return pack(shorts({0}), corners, field("", 60), bytes8({group, 0}));
    };
    return pack("MS3D000000", 4, shorts({4}), vertex({0, 0, 0}, 0), vertex({0, 1, 0}, 1), vertex({-1, 0, 0}, 1),
                vertex({0, 0, -1}, -1), shorts({2}), face(shorts({0, 1, 2}), 1), face(shorts({1, 0, 3}), second_group),
                shorts({1}), bytes8({0}), field("fold", 32), shorts({2, 0, 1}), bytes8({0}), shorts({1}),
                field("gr\xFCn", 32), Vec4(0), Vec4(0, 1, 0, 1), Vec4(0), Vec4(0), 0.0F, 0.5F, field("", 257), 10.0F,
                0.0F, 11, shorts({2}), bytes8({0}), field("root", 64), Vec3(0, 0, pi / 2), Vec3(1, 0, 0),
                shorts({0, 2}), 0.1F, Vec3(0), 1.1F, Vec3(2, 0, 0), bytes8({0}), field("tip", 32), field("root", 32),
                Vec3(0), Vec3(3, 0, 0), shorts({0, 0}), tail);
}

std::string ms3d_weights() {
    const std::string plain = pack(bytes8({-1, -1, -1, 0, 0, 0}), 0);
    return pack(1, 1, 0, 2, "hi", 0, 0, 1, 3, "all", 2, bytes8({1, -1, -1, 70, 30, 0}), 0, plain, plain, plain);
}

TEST_F(GameFormats, Ms3dIsSmoothWithinAGroup) {
    EXPECT_TRUE(
        is_near(first_surface(load("a.ms3d", ms3d_file(1))).mesh->data().normals[0], normalize(DVec3(1, 0, 1))));
    const ModelData model = load("b.ms3d", ms3d_file(2));
    EXPECT_TRUE(is_near(first_surface(model).mesh->data().normals[0], {0, 0, 1}));
    EXPECT_EQ(model.materials[0].name, "grün");
    EXPECT_EQ(model.materials[0].color, (Color{0, 1, 0, 0.5F}));
}

TEST_F(GameFormats, Ms3dTakesTheOneSpareImageForItsOneMissingImage) {
    std::string bytes = ms3d_file(1);
    bytes.replace(bytes.find("gr\xFCn") + 105, 8, "gone.tga");
    paint("spare.png", colors::red);
    EXPECT_TRUE(is_color(first_texel(load("a.ms3d", bytes)), colors::red));
    EXPECT_THAT(log.messages, ElementsAre(HasSubstr("using \"spare.png\"")));
    EXPECT_FALSE(load("b.ms3d", bytes).materials[0].texture.usable());
}

TEST_F(GameFormats, Ms3dKeysCountFromTheRestPoseAndFromFrameOne) {
    const ModelData model = load("a.ms3d", ms3d_file(1));
    EXPECT_TRUE(is_near(model.placements()[node_named(model, "tip")].origin, {1, 3, 0}));
    ASSERT_THAT(clip_names(model), ElementsAre("a:11"));
    const Track& track = track_of(model.clips[0], node_named(model, "root"), TrackKind::position);
    EXPECT_NEAR(track.times[1], 1, 1e-6);
    EXPECT_TRUE(is_near(key_of(track, 1), {1, 2, 0}));
    EXPECT_EQ(model.skins[0].joints[first_surface(model).mesh->data().influences.back().joints[0]], 0);
}

TEST_F(GameFormats, Ms3dTakesExtraWeightsOnlyFromASoundTail) {
    EXPECT_FLOAT_EQ(first_surface(load("a.ms3d", ms3d_file(1, ms3d_weights()))).mesh->data().influences[0].weights[1],
                    0.3F);
    EXPECT_THAT(log.messages, IsEmpty());
    EXPECT_EQ(first_surface(load("b.ms3d", ms3d_file(1, pack(1, 1, 0, 99999)))).mesh->data().influences[0].count(), 1);
    EXPECT_THAT(log.messages, ElementsAre(HasSubstr("one joint only")));
    expect_to_withstand_damage("c.ms3d", ms3d_file(1, ms3d_weights()));
}

/// Collects a file's parts behind its header, and says where each went.
struct Layout {
    std::string bytes;
    int add(const std::string& part) { return size_of(std::exchange(bytes, bytes + part)); }
};

/// X is 4, 6, 6 in steps of a half: one run of two values that lasts three frames.
const std::string mdl_channels = pack(shorts({12, 0, 0, 0, 0, 0}), bytes8({2, 3}), shorts({4, 6}));

/// A square of one strip that faces +X, on one bone. It has two families of skins, of which the second is masked.
std::string mdl_file(bool textures_inside = true, int group = 0) {
    Layout file{field("", 244)};
    const int bone =
        file.add(pack(field("hip", 32), -1, field("", 28), floats({0, 0, 5, 0, 0, 0}), Vec3(0.5), Vec3(1)));
    const int channels = group == 0 ? file.add(mdl_channels) : 76;
    const int sequence = file.add(pack(field("idle", 32), 20.0F, field("", 20), 3, field("", 60), 1, channels,
                                       field("", 28), group, field("", 16)));
    const int texels = file.add(pack(bytes8({0, 255}), field(bytes8({255, 0, 0}), 768)));
    const int textures = file.add(pack(field("a.bmp", 64), 0, 2, 1, texels, field("b.bmp", 64), 0x40, 2, 1, texels));
    const int families = file.add(shorts({0, 1}));
    const int zeros = file.add(field("", 4));
    const int positions = file.add(floats({0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1}));
    const int normals = file.add(floats({1, 0, 0}));
    const int commands = file.add(shorts({4, 0, 0, 0, 0, 1, 0, 1, 1, 2, 0, 0, 0, 3, 0, 0, 0, 0}));
    const int surface = file.add(pack(2, commands, 0, 0, 0));
    const int choices =
        file.add(pack(field("", 72), 1, surface, 4, zeros, positions, 1, zeros, normals, 0, 0, field("blank", 112)));
    const int part = file.add(pack(field("body", 64), 2, 1, choices));
    const int attachment = file.add(pack(field("", 40), Vec3(0, 0, 2), field("", 36)));
    const std::string header = pack("IDST", 10, field("", 132), 1, bone, field("", 16), 1, sequence, 0, 0,
                                    textures_inside ? 2 : 0, textures, texels, 1, 2, families, 1, part, 1, attachment);
    return file.bytes.replace(0, header.size(), header);
}

TEST_F(GameFormats, MdlPlacesItsVerticesByTheirBones) {
    const ModelData model = load("a.mdl", mdl_file());
    const Mesh mesh = placed_mesh(model, first_surface(model));
    EXPECT_TRUE(is_near(mesh.positions[0], {0, 5, 2}));
    EXPECT_TRUE(is_near(facing(mesh, 0), {0, 0, 1}));
    EXPECT_TRUE(is_near(facing(mesh, 1), {0, 0, 1}));
    EXPECT_EQ(mesh.uvs[mesh.vertex(2)], Vec2(0.5, 1));
    EXPECT_TRUE(is_color(first_texel(model), colors::red));
    EXPECT_TRUE(is_near(model.placements()[node_named(model, "attachment0")].origin, {0, 7, 2}));
    EXPECT_THAT(track_of(model.clips.at(0), node_named(model, "hip"), TrackKind::position).values,
                ElementsAre(2, 0, 5, 3, 0, 5, 3, 0, 5));
    EXPECT_FLOAT_EQ(model.clips[0].seconds, 0.1F);
}

TEST_F(GameFormats, MdlFamiliesAndBodyPartsAreVariants) {
    const ModelData model = load("a.mdl", mdl_file(), "skin1");
    EXPECT_THAT(model.variants, ElementsAre("skin1", "body:1"));
    const Material& material = model.material_of(first_surface(model));
    EXPECT_EQ(material.alpha, AlphaMode::mask);
    EXPECT_EQ(material.texture.image->image.at(1, 0).a, 0);
    EXPECT_THROW(first_surface(load("a.mdl", mdl_file(), "body:1")), Error);
}

TEST_F(GameFormats, MdlFindsItsTexturesAndSequencesBesideIt) {
    EXPECT_EQ(load("b.mdl", mdl_file(false, 1)).missing_files.size(), 2);
    folder.write("at.mdl", mdl_file());
    EXPECT_THAT(refusal("a01.mdl", field("IDSQ", 76) + mdl_channels), HasSubstr("only sequences"));
    const ModelData model = load("a.mdl", mdl_file(false, 1));
    EXPECT_TRUE(is_color(first_texel(model), colors::red));
    EXPECT_THAT(clip_names(model), ElementsAre("idle:3"));
    expect_to_withstand_damage("c.mdl", mdl_file());
}

/// A root, and an arm one unit along X. In the second frame the root turns a quarter about Z.
std::string gla_file() {
    const auto bone = [](const std::string& name, int parent, int x) {
        return pack(field(name, 68), parent, floats({2, 0, 0, x, 0, 2, 0, 0, 0, 0, 2, 0}), field("", 52));
    };
    constexpr int zero = 32766;
    constexpr int half_turn = 44351;  // 16383 * (2 + sqrt(1/2))
    return pack(
        "2LGA", 6, field("", 68), 2, 452, 2, 464, 108, 492, 8, 180, bone("root", -1, 0), bone("arm", 0, 1),
        field("", 6), bytes8({1, 0, 0, 0, 0, 0}),
        shorts({49149, zero, zero, zero, 32768, 32768, 32768, half_turn, zero, zero, half_turn, 32768, 32768, 32768}));
}

std::string glm_file() {
    // Two weights: 256 of 1023 for the surface's first bone, which is the arm, and the rest for its second.
    const auto vertex = [](const Vec3& position) {
        return pack(Vec3(0, -1, 0), position, (1U << 30U) | (1U << 20U) | (1U << 5U), 0);
    };
    const std::string surface = pack(0, 0, 0, 3, 60, 1, 40, 2, 52, 180, 0, 1, 2, 1, 0, vertex({0, 0, 0}),
                                     vertex({0, 0, 1}), vertex({1, 0, 0}), field("", 24));
    return pack("2LGM", 6, field("", 64), field("models/a/bones", 64), 0, 2, 1, 460, 2, 172, 0, 8, 152,
                field("torso", 64), 0, field("", 76), field("*hand", 64), 1, field("", 76), 0, 8, 8, surface);
}

TEST_F(GameFormats, GlaFramesAreChangesFromTheBindPose) {
    const ModelData model = load("bones.gla", gla_file());
    ASSERT_THAT(clip_names(model), ElementsAre("bones:2"));
    const Quat turn = turn_of(track_of(model.clips[0], node_named(model, "root"), TrackKind::rotation), 1);
    const Vec3 arm = key_of(track_of(model.clips[0], node_named(model, "arm"), TrackKind::position), 0);
    EXPECT_TRUE(is_near(turn * arm, {0, 1, 0}, 1e-3));
    expect_to_withstand_damage("b.gla", gla_file());
}

TEST_F(GameFormats, GlmFindsItsSkeletonSkinAndClips) {
    folder.write("bones.gla", gla_file());
    folder.write("animation.cfg", "// name first count loop rate\nBOTH_TURN\t0\t2\t-1\t20\nBOTH_STAND 0 1 0 20\n");
    folder.write("model_default.skin", "torso,models/a/red.png\n");
    paint("red.png", colors::red);
    const ModelData model = load("model.glm", glm_file());
    const Mesh mesh = placed_mesh(model, first_surface(model));
    EXPECT_TRUE(is_near(facing(mesh), {0, 0, 1}));
    EXPECT_EQ(model.skins.at(0).joints[mesh.influences[0].joints[1]], node_named(model, "arm"));
    EXPECT_FLOAT_EQ(mesh.influences[0].weights[1], 256.0F / 1023);
    EXPECT_TRUE(is_near(model.placements()[node_named(model, "*hand")].origin, {1, 0, 0}));
    EXPECT_TRUE(is_color(first_texel(model), colors::red));
    EXPECT_THAT(clip_names(model), ElementsAre("BOTH_TURN:2", "BOTH_STAND:1"));
    expect_to_withstand_damage("b.glm", glm_file());
}

}  // namespace
}  // namespace dio::games
