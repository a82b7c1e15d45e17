#include "formats/game_formats.h"

namespace dio::games {
namespace {

template <class... Values>
std::string chunk(int id, const Values&... values) {
    const std::string body = pack(values...);
    return pack(shorts({id}), size_of(body) + 6, body);
}
std::string ended(const std::string& text) { return text + '\0'; }
std::string studio_file(const std::string& objects, const std::string& nodes = "") {
    return chunk(0x4D4D, chunk(0x3D3D, objects), chunk(0xB000, nodes));
}

/// Two faces that look along +Z and +X, folded along the Y axis of a frame at (x, 0, 0).
std::string fold(const std::string& name, int x = 0, const std::string& of_faces = "", int length = 1) {
    return chunk(0x4000, ended(name),
                 chunk(0x4100, chunk(0x4110, shorts({4}), floats({x, 0, 0, x, length, 0, x - 1, 0, 0, x, 0, -1})),
                       chunk(0x4140, shorts({4}), floats({0, 0, 0, 1, 1, 0, 1, 1})),
                       chunk(0x4160, floats({1, 0, 0, 0, 1, 0, 0, 0, 1, x, 0, 0})),
                       chunk(0x4120, shorts({2, 0, 1, 2, 0, 1, 0, 3, 0}), of_faces)));
}

template <class... Keys>
std::string keys(int id, const Keys&... each) {
    return chunk(id, field("", 10), static_cast<int>(sizeof...(each)), each...);
}
template <class... Values>
std::string key(int frame, const Values&... values) {
    return pack(frame, shorts({0}), values...);
}
std::string keyed(int number, const std::string& name, int parent, const std::string& tracks) {
    return chunk(0xB002, chunk(0xB030, shorts({number})), chunk(0xB010, ended(name), shorts({0, 0, parent})), tracks);
}

TEST_F(GameFormats, StudioSmoothsFacesThatShareAGroup) {
    const auto normal = [&](const std::string& name, int second) {
        return first_surface(load(name, studio_file(fold("a", 0, chunk(0x4150, 3, second))))).mesh->data().normals[0];
    };
    EXPECT_TRUE(is_near(normal("a.3ds", 6), normalize(DVec3(1, 0, 1))));
    EXPECT_TRUE(is_near(normal("b.3ds", 4), {0, 0, 1}));
}

TEST_F(GameFormats, StudioGivesEachFaceItsMaterial) {
    paint("wood.png", colors::red);
    paint("gray.png", colors::gray);
    const std::string glass =
        chunk(0xAFFF, chunk(0xA000, ended("glass")), chunk(0xA020, chunk(0x11, bytes8({0, 0, 255}))),
              chunk(0xA050, chunk(0x30, shorts({25}))), chunk(0xA081));
    const std::string gray = chunk(0xA300, ended("gray.png"));
    const std::string wood = chunk(0xAFFF, chunk(0xA000, ended("wood")),
                                   chunk(0xA200, chunk(0xA300, ended("wood.png")), chunk(0xA354, 3.0F)),
                                   chunk(0xA210, gray), chunk(0xA230, gray), chunk(0xA33D, gray));
    const std::string faces =
        chunk(0x4130, ended("wood"), shorts({1, 0})) + chunk(0x4130, ended("glass"), shorts({1, 1}));
    const ModelData model = load("a.3ds", studio_file(fold("a", 0, faces) + glass + wood));
    const Material& clear = model.material_of(model.nodes[node_named(model, "glass")]);
    EXPECT_EQ(clear.color, (Color{0, 0, 1, 0.75F}));
    EXPECT_TRUE(clear.double_sided);
    const ModelNode& plank = model.nodes[node_named(model, "wood")];
    EXPECT_TRUE(is_near(facing(placed_mesh(model, plank)), {0, 1, 0}));
    EXPECT_EQ(plank.mesh->data().uvs[0], Vec2(0, 1));
    const Material& material = model.material_of(plank);
    EXPECT_EQ(material.texture.image->image.at(0, 0), (Rgba8{255, 0, 0, 128}));
    EXPECT_EQ(material.alpha, AlphaMode::blend);
    EXPECT_EQ(material.texture.scale, Vec2(3, 1));
    EXPECT_GT(material.normal_texture.adjustments.relief, 0);
    EXPECT_TRUE(material.lightmap.usable());
}

TEST_F(GameFormats, StudioPlacesInstancesByTheirPivotsAndParents) {
    const std::string nodes = keyed(5, "a", 9, chunk(0xB011, ended("copy")) + keys(0xB020, key(0, Vec3(2, 0, 0)))) +
                              keyed(9, "a", -1,
                                    chunk(0xB013, Vec3(0, 0, 1)) + keys(0xB020, key(0, Vec3(10, 0, 0))) +
                                        keys(0xB021, key(0, pi / 2, Vec3(0, 0, -1))));
    const ModelData model = load("a.3ds", studio_file(fold("a", 10), nodes));
    const ModelNode& copy = model.nodes[node_named(model, "copy")];
    EXPECT_TRUE(is_near(placed_mesh(model, copy).positions[0], {10, 0, -2}));
    EXPECT_TRUE(is_near(placed_mesh(model, model.nodes.back()).positions[0], {10, -1, 0}));
    EXPECT_EQ(copy.mesh, model.nodes.back().mesh);
    EXPECT_THAT(model.clips, IsEmpty());
}

TEST_F(GameFormats, StudioKeysFollowASplineAndMakeWholeTurns) {
    const std::string tracks = keys(0xB020, key(0, Vec3(0)), key(2, Vec3(8, 0, 0)), key(4, Vec3(0))) +
                               keys(0xB021, key(0, 0.0F, Vec3(0, 0, 1)), key(8, 2 * pi, Vec3(0, 0, -1)));
    const ModelData model = load("a.3ds", studio_file(fold("a"), keyed(0, "a", -1, tracks)));
    ASSERT_THAT(clip_names(model), ElementsAre("a:9"));
    // Hermite's curve from 0 to 8, with slopes of 8 and 0, is at 4 + 8 / 8 midway.
    EXPECT_TRUE(is_near(key_of(track_of(model.clips[0], node_named(model, "a"), TrackKind::position), 1), {5, 0, 0}));
    const Track& turns = track_of(model.clips[0], node_named(model, "a"), TrackKind::rotation);
    EXPECT_FLOAT_EQ(turns.times[2], 2.0F / 30);
    EXPECT_TRUE(is_near(turn_of(turns, 2) * Vec3(1, 0, 0), {0, 1, 0}));
}

std::string morphing_file() {
    const std::string tracks = keys(0xB020, key(0, Vec3(0))) + keys(0xB026, key(0, ended("a")), key(30, ended("long")));
    return studio_file(fold("a") + fold("long", 5, "", 4), keyed(0, "a", -1, tracks));
}

TEST_F(GameFormats, StudioMorphsIntoOtherObjects) {
    const ModelData model = load("a.3ds", morphing_file());
    EXPECT_TRUE(is_near(first_surface(model).mesh->data().targets.at(1).positions[1], {0, 3, 0}));
    EXPECT_THAT(track_of(model.clips.at(0), node_named(model, "a"), TrackKind::frame).times, ElementsAre(0, 1));
}

std::string lit_file() {
    const auto camera = [](const std::string& name, int target) {
        return chunk(0x4000, ended(name), chunk(0x4700, floats({0, -9, 0, 0, target, 0, 0, 40})));
    };
    return studio_file(
        fold("a") + camera("away", -20) + camera("eye", 0) +
        chunk(0x4000, ended("lamp"),
              chunk(0x4600, Vec3(0, 0, 5), chunk(0x10, Vec3(1, 0, 0)), chunk(0x4610, floats({0, 0, 0, 30, 60})))));
}

TEST_F(GameFormats, StudioAimsItsLightsAndCameras) {
    const ModelData model = load("a.3ds", lit_file());
    EXPECT_TRUE(is_near(model.placements()[node_named(model, "lamp")].basis * Vec3(0, 0, -1), {0, -1, 0}));
    EXPECT_EQ(model.lights.at(0).cone, 30);
    const Affine eye = model.placements()[node_named(model, "eye")];
    EXPECT_TRUE(is_near(eye.apply({0, 1, -9}), {0, 1, 0}));
    EXPECT_NEAR(model.cameras.at(0).fov, degrees(2 * std::atan(0.75 / std::sqrt(3))), 1e-3);
    EXPECT_EQ(model.nodes[node_named(model, "away")].camera, no_index);
}

TEST_F(GameFormats, StudioLitOnlyFromBehindGetsAFillLight) {
    const auto lamp_at = [](int y) {
        return studio_file(fold("a") + chunk(0x4000, ended("lamp"), chunk(0x4600, floats({0, y, 0}))));
    };
    EXPECT_EQ(load("a.3ds", lamp_at(-9)).lights.size(), 1);
    EXPECT_EQ(load("b.3ds", lamp_at(9)).lights.size(), 2);
}

TEST_F(GameFormats, StudioObjectTurnsWithTheCameraThatItHangsFrom) {
    const std::string camera = chunk(0x4000, ended("eye"), chunk(0x4700, floats({0, -9, 0, 0, 0, 0, 0, 40})));
    const std::string nodes = chunk(0xB003, chunk(0xB010, ended("eye"), shorts({0, 0, -1}))) +
                              keyed(1, "a", 0, keys(0xB020, key(0, Vec3(0, 0, -4))));
    const ModelData model = load("a.3ds", studio_file(fold("a") + camera, nodes));
    EXPECT_TRUE(is_near(model.placements()[node_named(model, "a")].origin, {0, 0, 5}));
}

TEST_F(GameFormats, StudioWithstandsDamage) {
    expect_to_withstand_damage("a.3ds", morphing_file());
    expect_to_withstand_damage("b.3ds", lit_file());
}

}  // namespace
}  // namespace dio::games
