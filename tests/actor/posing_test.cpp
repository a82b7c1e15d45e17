#include <diorama/asset/detail_levels.h>
#include <diorama/world/pose.h>

#include <random>

#include "actor/figures.h"

namespace dio {
namespace {

TEST_F(Actors, PictureBoundsAndRaysFollowThePose) {
    const auto actor = add_arm({.clip = "bend", .playback = Playback::once, .time = 1});
    EXPECT_TRUE(is_color(seen_at(2, 1.5), colors::red));
    EXPECT_TRUE(is_color(seen_at(3.5, 0), colors::black));
    EXPECT_TRUE(is_near(actor.bounds().max, {2.5, 2, 0}));
    EXPECT_FALSE(scene.cast({{3.5, 0, 5}}));
    const std::optional<Hit> hit = scene.cast({{2, 1.5, 5}});
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->node, actor);
    EXPECT_NEAR(hit->distance, 5, 1e-5);
    EXPECT_EQ(or_throw(view.data_images()).nodes.pixels()[35 * 100 + 70], actor.find("skin"));
}

TEST_F(Actors, OneThatMarchesIntoViewIsDrawnAndOneOutOfReachIsCulled) {
    add_arm({.clip = "march", .time = 1.9}, {.position = {-20, 0, 0}});
    add_arm({.clip = "raise"}, {.position = {30, 0, 0}});
    EXPECT_TRUE(is_color(seen_at(1, 0.1), colors::red));
    EXPECT_EQ(view.statistics().visible_nodes, 1);
}

TEST_F(Actors, AMirroredOneShowsItsFront) {
    add_arm({.clip = "raise", .time = 0.5}, {.scale = {-1, 1, 1}});
    EXPECT_TRUE(is_color(seen_at(-2, 2), colors::red));
}

TEST_F(Actors, OneFarFromTheOriginKeepsItsDetail) {
    ModelData far = arm_model();
    far.nodes[0].transform.position.x = 5e7;
    const auto actor =
        scene.add<Actor>({.model = shared_model(far), .clip = "bend", .playback = Playback::once, .time = 1});
    camera.translate({5e7, 0, 0});
    EXPECT_TRUE(is_near(actor.bounds().max, {5e7 + 2.5, 2, 0}));
    EXPECT_TRUE(is_color(seen_at(2.4, 1.5), colors::red));
    EXPECT_TRUE(is_color(seen_at(2.6, 1.5), colors::black));
}

TEST_F(Actors, AProxySharesThePoseAndAPartThatIsTakenOutKeepsIt) {
    const auto actor = add_arm({}, {.position = {0, 100, 0}});
    scene.add<Proxy>({.master = actor});
    EXPECT_TRUE(is_color(seen_at(3.5, 0), colors::red));
    actor.play("raise");
    scene.advance(0.5);
    EXPECT_TRUE(is_color(seen_at(2, 2), colors::red));
    const Node skin = actor.find("skin");
    skin.set_parent(scene.root());
    scene.advance(0.4);
    actor.remove();
    EXPECT_TRUE(is_color(seen_at(2, 2), colors::red));
    EXPECT_TRUE(is_color(seen_at(3.5, 0), colors::black));
}

TEST_F(Actors, RigidPartsAndLampsRideOnTheirBones) {
    ModelData model = arm_model();
    model.add({.name = "card", .parent = 2, .mesh = make_mesh(Plane{}), .material = model.add(flat(colors::blue))});
    model.lights.emplace_back();
    model.add({.name = "lamp", .parent = 2, .transform = {{0, 0, 1}}, .light = 0});
    const auto actor = scene.add<Actor>({.model = shared_model(model), .clip = "raise", .time = 0.5});
    const DVec3 beyond = polar(4.3, 45);
    EXPECT_TRUE(is_color(seen_at(beyond.x, beyond.y), colors::blue));
    EXPECT_TRUE(is_near(actor.find("lamp").world_position(), polar(4, 45) + DVec3(0, 0, 1)));
}

TEST_F(Actors, ACrowdIsOneCallAndEachHasItsOwnTime) {
    settings.quality.detail_error = 0.5F;
    for (int at = 0; at < 100; ++at) {
        const int row = at / 10;
        add_arm({.clip = "raise", .time = at % 2 == 0 ? 0.001 : 0.999},
                {.position = {at % 10 - 4.7, row - 4.7, 0}, .scale = Vec3(0.15F)});
    }
    EXPECT_TRUE(is_color(seen_at(0.3 - 1 + 0.45, 0.32), colors::red));
    EXPECT_TRUE(is_color(seen_at(0.32, 0.3 + 0.45), colors::red));
    EXPECT_TRUE(is_color(seen_at(0.3 + 0.45, 0.32), colors::black));
    EXPECT_LE(view.statistics().draw_calls, 2);
}

TEST_F(Actors, ShowBonesDrawsFromJointToJoint) {
    add_arm({.clip = "raise", .time = 0.5}).attach<ShowBones>({colors::blue});
    EXPECT_TRUE(is_color(seen_at(2.05, 2.05), colors::blue));
}

/// A tree of scaled bones, a mesh with morph targets if asked, and a clip with tracks of every kind.
ModelData random_rig(std::mt19937& random, bool morphs) {
    const auto number = [&] { return std::uniform_real_distribution<float>(-1, 1)(random); };
    const auto vector = [&] { return Vec3{number(), number(), number()}; };
    ModelData model;
    std::vector<std::uint32_t> joints;
    for (std::uint32_t at = 0; at < 8; ++at) {
        const auto parent = static_cast<std::uint32_t>(at == 0 ? no_index : random() % at);
        joints.push_back(
            model.add({.parent = parent,
                       .transform = {vector(), rotation_from_angles(vector() * 180.0F), vector() * 0.3F + 1.0F}}));
    }
    Mesh mesh{.topology = Topology::points};
    mesh.targets.resize(morphs ? 2 : 0);
    for (int vertex = 0; vertex < 30; ++vertex) {
        mesh.positions.push_back(vector());
        Influences& influences = mesh.influences.emplace_back();
        for (int count = 0; count < 3; ++count) influences.add(random() % 8, number() + 1);
        for (MorphTarget& target : mesh.targets) target.positions.push_back(vector());
    }
    const std::uint32_t skin = model.add_skin(joints);
    const std::uint32_t shaped = model.add({.mesh = mesh, .skin = skin});
    Clip& clip = model.clips.emplace_back(Clip{"", 1, 3});
    for (int count = 0; count < 6; ++count) {
        const auto kind = static_cast<TrackKind>(random() % 4);
        Track track{kind == TrackKind::weights ? shaped : joints[random() % 8],
                    kind,
                    static_cast<Interpolation>(random() % 3),
                    {0, 0.37F, 1}};
        const std::size_t width = std::array{3, 4, 3, 2}.at(static_cast<std::size_t>(kind));
        track.values.resize(width * (track.interpolation == Interpolation::cubic ? 9 : 3));
        for (float& value : track.values) value = 2 * number();
        clip.tracks.push_back(track);
    }
    return model;
}

Pose pose_playing(const SharedModel& model) {
    Pose pose(std::make_shared<const Rig>(model, std::vector<SharedClip>{{model, model->clips.data()}}));
    pose.edit().layers.push_back({0});
    return pose;
}

TEST(Poses, NoVertexEverLeavesTheReachOrThePosedSphere) {
    std::mt19937 random(1);
    for (int round = 0; round < 40; ++round) {
        Pose pose = pose_playing(shared_model(random_rig(random, true)));
        const BoundingSphere reach = pose.update_reach()[0];
        for (int step = 0; step <= 10; ++step) {
            pose.retime()[0].moment.seconds = static_cast<float>(step) / 10;
            pose.retime()[0].weight = step % 2 == 0 ? 1 : 0.6F;
            for (const Vec3& position : pose.mesh(0).mesh->data().positions) {
                ASSERT_LE(distance(DVec3(position), reach.center), reach.radius * 1.0001);
                ASSERT_LE(distance(DVec3(position), pose.sphere(0).center), pose.sphere(0).radius * 1.0001);
            }
        }
    }
}

TEST(Poses, ABakedClipKeepsWithinTheErrorThatIsAllowed) {
    constexpr float allowed = 0.02F;
    std::mt19937 random(2);
    int from_bakes = 0;
    for (int round = 0; round < 20; ++round) {
        const SharedModel model = shared_model(random_rig(random, round % 2 == 0));
        Pose pose = pose_playing(model);
        pose.update_reach();
        std::vector<Vec4> exact(pose.record_size());
        std::vector<Vec4> baked(pose.record_size());
        for (int step = 0; step < 97; ++step) {
            pose.retime()[0].moment.seconds = static_cast<float>(step) / 97;
            pose.write_record(0, exact);
            pose.write_record(allowed, baked);
            ASSERT_TRUE(std::equal(exact.begin() + std::ssize(exact) - pose.list_size(), exact.end(),
                                   baked.end() - pose.list_size()));
            from_bakes += exact != baked ? 1 : 0;
            const Vec4 vertex(model->nodes.back().mesh->data().positions[0], 1);
            for (std::size_t row = 0; row < 24; ++row) {
                const std::size_t at = pose.rig().bindings()[0].rows_at + row;
                ASSERT_NEAR(dot(exact[at], vertex), dot(baked[at], vertex), allowed);
            }
        }
    }
    EXPECT_GT(from_bakes, 500);
}

TEST(Poses, SimplerLevelsOfAStraightLimbKeepItsElbowOrOwnUpToIt) {
    Mesh tube = make_mesh(Cylinder{.radius = 0.2F, .height = 4, .stacks = 16});
    const std::vector<Joint> joints{{"a", "", {0, -2, 0}}, {"b", "a", {0, 0, 0}}};
    const SharedModel model = rigged_model(tube, joints, {}, 0.2F);
    const std::vector<DetailLevel>& levels = model->nodes.back().mesh->detail_levels();
    ASSERT_FALSE(levels.empty());
    for (const auto& [mesh, error] : levels) {
        const bool has_elbow =
            std::ranges::any_of(mesh->data().positions, [](const Vec3& at) { return std::abs(at.y) < 0.3F; });
        EXPECT_TRUE(has_elbow || error.plain > 0.5F);
    }
    EXPECT_LT(levels[0].error.plain, 0.05F);
}

}  // namespace
}  // namespace dio
