#include "formats/game_formats.h"

namespace dio::games {
namespace {

/// A triangle that faces +X, and moves a step that way in each frame.
std::string md2_file(const std::vector<std::string>& frames, const std::vector<std::string>& skins = {},
                     int normal = 52) {
    std::string names;
    for (const std::string& skin : skins) names += field(skin, 64);
    std::string shapes;
    for (int step = 0; const std::string& name : frames) {
        shapes += pack(Vec3(1, 0.5, 0.25), Vec3(step++, 0, 0), field(name, 16),
                       bytes8({0, 0, 0, normal, 0, 0, 8, normal, 0, 2, 0, normal}));
    }
    const int uvs = 68 + size_of(names);
    const int end = uvs + 24 + size_of(shapes);
    return pack("IDP2", 8, 64, 32, 52, static_cast<int>(skins.size()), 3, 3, 1, 0, static_cast<int>(frames.size()), 68,
                uvs, uvs + 12, uvs + 24, end, end, names, shorts({64, 32, 16, 8, 0, 0}), shorts({0, 1, 2, 1, 2, 0}),
                shapes);
}

TEST_F(GameFormats, Md2StandsUprightAndFacesTheViewer) {
    const ModelData model = load("a.md2", md2_file({"run1", "run2", "run3"}));
    const Mesh mesh = placed_mesh(model, first_surface(model));
    EXPECT_TRUE(is_near(facing(mesh), {0, 0, 1}));
    EXPECT_TRUE(is_near(mesh.normals[0], {0, 0, 1}));
    EXPECT_TRUE(is_near(tight_bounds(mesh, {}).size(), {1, 2, 0}));
    EXPECT_EQ(mesh.uvs[mesh.vertex(0)], Vec2(0.25, 0.25));
    EXPECT_EQ(first_surface(model).mesh->data().targets.at(2).positions[0], Vec3(2, 0, 0));
    EXPECT_FLOAT_EQ(model.clips.at(0).seconds, 0.3F);
    EXPECT_TRUE(model.clips[0].wraps);
}

TEST_F(GameFormats, Md2WithUnsetNormalsGetsThoseOfItsFaces) {
    EXPECT_TRUE(is_near(first_surface(load("a.md2", md2_file({"a"}, {}, 0))).mesh->data().normals[0], {1, 0, 0}));
}

TEST_F(GameFormats, Md2ClipsFollowTheNamesOfFrames) {
    EXPECT_THAT(clip_names(load(
                    "a.md2", md2_file({"stand01", "stand02", "pain101", "pain102", "pain201", "crpain1", "stand1"}))),
                ElementsAre("stand:2", "pain1:2", "pain2:1", "crpain:1", "stand_2:1"));
    EXPECT_THAT(clip_names(load("b.md2", md2_file({"f_099", "f_100", "f_101"}))), ElementsAre("f:3"));
    EXPECT_THAT(clip_names(load("c.md2", md2_file({"", ""}))), ElementsAre("c:2"));
}

TEST_F(GameFormats, Md2SkinsAreVariants) {
    paint("day.png", colors::red);
    paint("night.png", colors::blue);
    const std::string bytes = md2_file({"a"}, {"models/day.png", "models/night.png"});
    EXPECT_THAT(load("a.md2", bytes).variants, ElementsAre("night"));
    EXPECT_TRUE(is_color(first_texel(load("a.md2", bytes)), colors::red));
    EXPECT_TRUE(is_color(first_texel(load("a.md2", bytes, "Night")), colors::blue));
}

TEST_F(GameFormats, Md2WithoutItsSkinTakesTheImageWithItsName) {
    paint("Wolf_skin.png", colors::green);
    paint("other.png", colors::red);
    EXPECT_TRUE(is_color(first_texel(load("wolf.md2", md2_file({"a"}, {"gone.pcx"}))), colors::green));
    EXPECT_FALSE(load("fox.md2", md2_file({"a"})).materials[0].texture.usable());
}

TEST_F(GameFormats, PcxUnpacksRunsThroughItsPalette) {
    const auto header = [](int planes) {
        return field(pack(field(pack(bytes8({10, 5, 1, 8}), shorts({0, 0, 2, 0})), 65), bytes8({planes}), shorts({4})),
                     128);
    };
    const std::string palette = pack(bytes8({12}), field(bytes8({1, 2, 3, 40, 50, 60}), 768));
    const SharedImage indexed = or_throw(decode_image(pack(header(1), bytes8({0xC2, 1, 0, 0}), palette)));
    EXPECT_THAT(indexed->image.pixels(), ElementsAre(Rgba8{40, 50, 60}, Rgba8{40, 50, 60}, Rgba8{1, 2, 3}));
    EXPECT_EQ(or_throw(decode_image(pack(header(3), bytes8({0xC4, 200, 0xC4, 7, 0xC4, 9}))))->image.at(2, 0),
              (Rgba8{200, 7, 9}));
    EXPECT_THAT(error_of(decode_image(pack(header(3), bytes8({0xC4, 200})))), HasSubstr("cut short"));
}

/// A triangle that faces +X. Each tag is turned a quarter to the left, and is as high as the frame's number.
std::string md3_file(const std::string& surface, int frames, const std::vector<std::string>& tags,
                     const std::string& shader = "") {
    std::string placed;
    std::string vertices;
    for (int frame = 0; frame < frames; ++frame) {
        for (const std::string& tag : tags)
            placed += pack(field(tag, 64), floats({0, 0, frame, 0, 1, 0, -1, 0, 0, 0, 0, 1}));
        vertices += shorts({64 * frame, 0, 0, 64, 64 * frame, 0, 128, 64, 64 * frame, 64, 0, 64});
    }
    const std::string body =
        pack("IDP3", field(surface, 64), 0, frames, 1, 3, 1, 176, 108, 188, 212, 212 + size_of(vertices),
             field(shader, 68), 0, 1, 2, floats({0, 0, 1, 0, 0, 1}), vertices);
    const int tags_at = 108 + 56 * frames;
    const int body_at = tags_at + size_of(placed);
    return pack("IDP3", 15, field("", 68), frames, static_cast<int>(tags.size()), 1, 0, 108, tags_at, body_at,
                body_at + size_of(body), field("", 56 * static_cast<std::size_t>(frames)), placed, body);
}

/// The torso has frames 0 to 5. The legs lack its last four, and go on with the list's 6 to 9.
std::string animation_cfg() {
    std::string text = "// first, count, looping, rate\r\nsex f\r\nheadoffset 0 0 0\r\n";
    for (int row = 0; row < 25; ++row) {
        const std::map<int, std::string> special{
            {7, "3 3 0 15"}, {11, "5 1 0 15"}, {14, "6 4 3 20"}, {15, "7\t-3\t3\t20// run"}, {22, "8 2 2 15"}};
        text += special.contains(row) ? special.at(row) : row < 6 ? "0 2 0 25" : row < 13 ? "2 1 0 15" : "6 1 0 15";
        text += "\r\n";
    }
    return text;
}

const Clip& clip_named(const ModelData& model, std::string_view name) {
    const auto found = std::ranges::find(model.clips, name, &Clip::name);
    if (found == model.clips.end()) throw Error("no clip is named " + std::string(name));
    return *found;
}

TEST_F(GameFormats, Md3HasFramesAndMovingTags) {
    const ModelData model = load("a.md3", md3_file("body", 3, {"tag_x"}));
    const Mesh mesh = placed_mesh(model, first_surface(model));
    EXPECT_TRUE(is_near(facing(mesh), {0, 0, 1}));
    EXPECT_TRUE(is_near(mesh.normals[0], {0, 0, 1}));
    EXPECT_TRUE(is_near(tight_bounds(mesh, {}).size(), {1, 2, 0}));
    EXPECT_EQ(first_surface(model).mesh->data().targets.at(2).positions[1], Vec3(2, 0, 0));
    EXPECT_EQ(key_of(track_of(model.clips.at(0), node_named(model, "tag_x"), TrackKind::position), 2), Vec3(0, 0, 2));
}

TEST_F(GameFormats, Md3TagHoldsAnotherModelTheRightWayRound) {
    const ModelData model = load("a.md3", md3_file("body", 1, {"tag_weapon"}));
    const Affine tag = model.placements()[node_named(model, "tag_weapon")];
    EXPECT_TRUE(is_near(tag.basis * Vec3(0, 1, 0), {0, 1, 0}));
    EXPECT_TRUE(is_near(tag.basis * Vec3(0, 0, 1), {1, 0, 0}));
}

TEST_F(GameFormats, Md3SkinFilesOverrideItsShaders) {
    paint("own.png", colors::green);
    paint("red.png", colors::red);
    paint("blue.png", colors::blue);
    EXPECT_TRUE(is_color(first_texel(load("gun.md3", md3_file("body", 1, {}, "models/own.png"))), colors::green));
    folder.write("a_default.skin", "tag_x,\r\nBODY,models/players/a/red.png\r\n");
    folder.write("a_BLUE.skin", "body, \"blue.png\"");
    const std::string bytes = md3_file("body_1", 1, {}, "own.png");
    EXPECT_THAT(load("a.md3", bytes).variants, ElementsAre("blue"));
    EXPECT_TRUE(is_color(first_texel(load("a.md3", bytes)), colors::red));
    EXPECT_TRUE(is_color(first_texel(load("a.md3", bytes, "blue")), colors::blue));
}

TEST_F(GameFormats, Md3LegsSkipTheFramesOfTheTorso) {
    folder.write("animation.cfg", animation_cfg());
    const ModelData legs = load("lower.md3", md3_file("legs", 6, {}));
    EXPECT_THAT(clip_named(legs, "LEGS_WALK").tracks[0].values, ElementsAre(2, 3, 4, 5));
    EXPECT_THAT(clip_named(legs, "LEGS_WALK_LOOP").tracks[0].values, ElementsAre(3, 4, 5));
    EXPECT_THAT(clip_named(legs, "LEGS_RUN").tracks[0].values, ElementsAre(5, 4, 3));
    EXPECT_FLOAT_EQ(clip_named(legs, "LEGS_RUN").seconds, 0.15F);
    EXPECT_THAT(clip_names(legs), Not(testing::Contains(HasSubstr("TORSO"))));
}

TEST_F(GameFormats, AnimationCfgOpensTheWholePlayer) {
    folder.write("lower.md3", md3_file("legs", 6, {"tag_torso"}));
    EXPECT_THAT(refusal("animation.cfg", animation_cfg()), HasSubstr("upper.md3 is not beside it"));
    folder.write("UPPER.MD3", md3_file("torso", 6, {"tag_torso", "tag_head", "tag_weapon"}));
    folder.write("head.md3", md3_file("face", 1, {"tag_head"}));
    const ModelData player = load("animation.cfg", animation_cfg());
    // The legs rest in their frame 4 and the torso in its frame 5, and each tag turns a quarter.
    const Mesh face = placed_mesh(player, player.nodes[node_named(player, "face")]);
    EXPECT_TRUE(is_near(face.positions[0], {0, 9, 0}));
    EXPECT_TRUE(is_near(facing(face), {0, 0, -1}));
    EXPECT_EQ(player.nodes[node_named(player, "tag_weapon")].parent, node_named(player, "UPPER"));
    for (const Track& legs : clip_named(player, "LEGS_RUN").tracks) {
        for (const Track& torso : clip_named(player, "TORSO_ATTACK").tracks) EXPECT_NE(legs.node, torso.node);
    }
    EXPECT_THAT(track_of(clip_named(player, "TORSO_ATTACK"), node_named(player, "UPPER"), TrackKind::frame).values,
                ElementsAre(3, 4, 5));
}

TEST_F(GameFormats, Md3PlayerRunsAndAttacksAtOnce) {
    folder.write("lower.md3", md3_file("legs", 6, {"tag_torso"}));
    folder.write("upper.md3", md3_file("torso", 6, {"tag_weapon"}));
    Scene scene;
    const auto player =
        scene.add<Actor>({.file = folder.write("animation.cfg", animation_cfg()), .clip = "LEGS_RUN", .fade = 0});
    player->play_layer({.clip = "TORSO_ATTACK"});
    scene.advance(0.05);
    // The legs have gone back from frame 5 to 4, and the torso on from 3 to 3.75.
    EXPECT_TRUE(is_near(player->bone_transform("tag_weapon").origin, {0, 7.75, 0}, 1e-4));
}

TEST_F(GameFormats, CfgOfNeitherKindIsRefused) {
    EXPECT_THAT(refusal("game.cfg", "bind w +forward\n"), HasSubstr("game.cfg: it is neither"));
}

/// Quake 1's triangle, with a skin of two by two texels and one frame.
TEST_F(GameFormats, MdlOfQuakeGoesToTheImporter) {
    const std::string bytes =
        pack("IDPO", 6, Vec3(1), Vec3(0), 1.0F, Vec3(0), 1, 2, 2, 3, 1, 1, 0, 0, 1.0F, 0, field("", 4), 0, 0, 0, 0, 1,
             0, 0, 0, 1, 1, 0, 1, 2, 0, field("", 24), bytes8({0, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0}), field("", 64));
    EXPECT_NEAR(surface_area(first_surface(load("a.mdl", bytes)).mesh->data()), 3, 1e-5);
}

TEST_F(GameFormats, QuakeModelsWithstandDamage) {
    expect_to_withstand_damage("a.md2", md2_file({"a1", "a2"}));
    expect_to_withstand_damage("a.md3", md3_file("body", 2, {"tag"}));
    EXPECT_THAT(refusal("b.md2", md3_file("body", 1, {})), HasSubstr("b.md2: byte 0: it does not begin with \"IDP2\""));
}

}  // namespace
}  // namespace dio::games
