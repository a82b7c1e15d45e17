#include "formats/game_formats.h"

namespace dio::games {
namespace {

/// A red square that faces +Z, whose top follows a joint. In the clip that joint rises by two meters and turns.
/// Beside it stands a blue triangle.
ModelData stretching_flag() {
    Mesh square{.positions = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}, .indices = {0, 1, 2, 0, 2, 3}};
    for (const Vec3& position : square.positions) square.influences.emplace_back().add(position.y > 0 ? 1 : 0, 1);
    const Mesh triangle{.positions = {{2, 0, 0}, {3, 0, 0}, {2, 1, 0}}};
    ModelData model;
    model.add(Material{.color = colors::red});
    model.add(Material{.color = colors::blue});
    model.add(ModelNode{.name = "base"});
    model.add(ModelNode{.name = "top", .parent = 0, .transform = {{0, 1, 0}}});
    const std::uint32_t skin = model.add_skin({0, 1});
    model.add(ModelNode{.mesh = square, .material = 0, .skin = skin});
    model.add(ModelNode{.mesh = triangle, .material = 1});
    Clip& clip = model.clips.emplace_back(framed_clip("rise2", 2, 1, false));
    add_frames(clip, 1, std::array{Transform{{0, 1, 0}}, Transform{{0, 3, 0}, rotation_about({0, 1, 0}, 90)}});
    return model;
}

Rgba8 color_of_triangle(const ModelData& model, std::size_t triangle) {
    const ModelNode& node = first_surface(model);
    const Image& image = model.material_of(node).texture.image->image;
    const Mesh& mesh = node.mesh->data();
    const glm::ivec2 pixel = mesh.blend(mesh.uvs, triangle, Vec3(1.0F / 3)) * Vec2(image.width(), image.height());
    return image.at(pixel.x, pixel.y);
}

TEST_F(GameFormats, Md2IsWrittenWithItsClipsSampledAndItsColorsInOneSkin) {
    or_throw(save_model(stretching_flag(), folder / "flag.md2"));
    const ModelData model = *or_throw(load_model(folder / "flag.md2"));
    ASSERT_THAT(clip_names(model), ElementsAre("rise2:11"));
    const Mesh mesh = placed_mesh(model, first_surface(model));
    // Positions are rounded to a 255th of the bounds, which are three meters.
    EXPECT_NEAR(surface_area(mesh), 1.5, 0.02);
    EXPECT_TRUE(is_near(facing(mesh), {0, 0, 1}));
    EXPECT_TRUE(is_near(mesh.normals[0], {0, 0, 1}));
    const std::uint32_t top_left = mesh.vertex(5);
    EXPECT_TRUE(is_near(mesh.positions[top_left] + mesh.targets.at(5).positions[top_left], {0, 2, 0}, 0.01));
    EXPECT_TRUE(is_color(color_of_triangle(model, 0), colors::red));
    EXPECT_TRUE(is_color(color_of_triangle(model, 2), colors::blue));
    EXPECT_THAT(log.messages, IsEmpty());
}

TEST_F(GameFormats, Md2KeepsWhereATextureLies) {
    Image stripes({2, 1}, to_rgba8(colors::red));
    stripes.at(1, 0) = to_rgba8(colors::green);
    ModelData model = stretching_flag();
    model.materials[1] = {.color = colors::white, .unlit = true};
    model.materials[1].texture.image = share(stripes);
    model.nodes[3].mesh = Mesh{.positions = {{2, 0, 0}, {3, 0, 0}, {2, 1, 0}}, .uvs = {{1.6, 0}, {1.9, 0}, {1.6, 1}}};
    or_throw(save_model(model, folder / "flag.md2"));
    EXPECT_TRUE(is_color(color_of_triangle(*or_throw(load_model(folder / "flag.md2")), 2), colors::green));
    EXPECT_THAT(log.messages, ElementsAre(HasSubstr("unlit")));
}

TEST_F(GameFormats, Md2RefusesMoreVerticesThanItCanNumber) {
    Mesh cloud;
    for (int at = 0; at < 33000; ++at) cloud.positions.emplace_back(at % 200, at / 200, at % 3);
    ModelData model;
    model.add(ModelNode{.mesh = cloud});
    EXPECT_THAT(error_of(save_model(model, folder / "big.md2")),
                HasSubstr("big.md2: it has more than the 32768 vertices"));
}

TEST_F(GameFormats, SmdIsWrittenWithItsBonesAndAFileForEachClip) {
    or_throw(save_model(stretching_flag(), folder / "flag.smd"));
    const ModelData model = *or_throw(load_model(folder / "flag.smd"));
    EXPECT_TRUE(is_near(model.placements()[node_named(model, "top")].origin, {0, 1, 0}));
    const auto is_red = [&](const ModelNode& node) {
        return node.mesh && model.material_of(node).texture.image->image.at(0, 0).r == 255;
    };
    const auto square = std::ranges::find_if(model.nodes, is_red);
    ASSERT_NE(square, model.nodes.end());
    const Mesh mesh = placed_mesh(model, *square);
    EXPECT_TRUE(is_near(mesh.positions[2], {1, 1, 0}));
    EXPECT_EQ(model.skins.at(0).joints[mesh.influences[2].joints[0]], node_named(model, "top"));

    const ModelData moves = *or_throw(load_model(folder / "flag_rise2.smd"));
    ASSERT_THAT(clip_names(moves), ElementsAre("flag_rise2:31"));
    const std::uint32_t top = node_named(moves, "top");
    EXPECT_TRUE(is_near(key_of(track_of(moves.clips[0], top, TrackKind::position), 30), {0, 3, 0}));
    EXPECT_TRUE(is_near(turn_of(track_of(moves.clips[0], top, TrackKind::rotation), 30) * Vec3(0, 0, 1), {1, 0, 0}));
}

}  // namespace
}  // namespace dio::games
