#include <diorama/actor/osc_poses.h>
#include <diorama/actor/udp_socket.h>

#include <random>

#include "actor/figures.h"

namespace dio {
namespace {

using namespace std::string_literals;

PoseSample elbow_sample(float angle) { return {{{"elbow", rotation_about({0, 0, 1}, angle)}}}; }

TEST_F(Actors, AStreamOverOscTakesOverABoneAndSilenceGivesItBack) {
    const PoseStream stream = or_throw(PoseStream::listen({.port = 0}));
    const auto actor = add_arm();
    actor.attach<LivePose>({.stream = stream, .smoothing = 0});
    // On the loopback interface a packet has arrived when the call returns.
    or_throw(or_throw(PoseSender::to({.port = stream.port()})).send(elbow_sample(90)));
    scene.advance(0.9);
    EXPECT_TRUE(is_near(hand_of(actor), {2, 2, 0}));
    scene.advance(0.5);
    EXPECT_TRUE(is_near(hand_of(actor), {4, 0, 0}));
}

TEST_F(Actors, AStreamTurnsPlainNodesByNameAndIsSmoothed) {
    const PoseStream stream;
    const Node figure = scene.add<Group>();
    const Node tip =
        figure.add<Group>({}, {.name = "Forearm", .rotation = {0, 90, 0}}).add<Cube>({}, {.position = {0, 0, 1}});
    figure.attach<LivePose>({.stream = stream, .bones = {{"elbow", "forearm"}}, .smoothing = 0.5F, .timeout = 0});
    stream.push(elbow_sample(0));
    scene.step(0);
    stream.push(elbow_sample(100));
    scene.advance(0.5);
    EXPECT_TRUE(is_near(tip.world_position(), polar(1, 100 * (1 - std::exp(-1.0))), 1e-4));

    const Node late = figure.add<Group>({}, {.name = "late"});
    stream.push({{{"late", rotation_about({0, 1, 0}, 90)}}});
    scene.step(0);
    EXPECT_TRUE(is_near(late.direction(), {1, 0, 0}));
}

TEST_F(Actors, ASampledPoseMakesAnotherActorStandAlike) {
    const PoseStream stream;
    const auto copy = add_arm();
    copy.attach<LivePose>({.stream = stream});
    stream.push(sample_pose(add_arm({.clip = "march", .time = 1, .clip_layers = {{.clip = "bend", .time = 0.5}}})));
    scene.step(0);
    EXPECT_TRUE(is_near(hand_of(copy), DVec3(12, 1, 0) + polar(2, 45), 1e-4));
    const PoseSample frames =
        sample_pose(scene.add<Actor>({.model = shared_model(frames_model()), .clip = "slide", .time = 0.125}));
    EXPECT_NEAR(frames.morphs.at(2).weight, 0.25, 1e-5);
}

TEST(PoseStream, ListensOnLoopbackAloneUnlessTold) {
    const PoseStream stream = or_throw(PoseStream::listen({.port = 0}));
    // A socket on every interface would hold this address's port too.
    EXPECT_TRUE(PoseStream::listen({.port = stream.port(), .host = "127.0.0.2"}));
    EXPECT_THAT(error_of(PoseStream::listen({.port = stream.port()})), HasSubstr("cannot listen"));
    EXPECT_THAT(error_of(PoseStream::listen({.host = "a name"})), HasSubstr("in numbers"));
    EXPECT_THAT(error_of(PoseSender::to({.port = 70000})), HasSubstr("65535"));
}

TEST(PoseStream, ReadsMotionCaptureMessagesAsOscLaysThemOut) {
    const std::string zero(4, '\0');
    const std::string half = "\x3F\0\0\0"s;
    const std::string message =
        "/VMC/Ext/Bone/Pos\0\0\0,sfffffff\0\0\0Head\0\0\0\0"s + zero + zero + zero + half + half + half + half;
    const auto bundled = [&](const std::string& inner) {
        return "#bundle\0"s + zero + zero + "\0\0\0"s + static_cast<char>(inner.size()) + inner;
    };
    std::string packet = bundled(bundled(message));
    const PoseSample sample = read_osc_poses(packet);
    ASSERT_EQ(sample.bones.size(), 1);
    EXPECT_EQ(sample.bones[0].bone, "Head");
    EXPECT_EQ(sample.bones[0].rotation, Quat(0.5F, 0.5F, -0.5F, -0.5F));
}

TEST(PoseStream, OutlastsDamagedPacketsAndKeepsItsLimits) {
    const PoseStream stream = or_throw(PoseStream::listen({.port = 0}));
    const UdpSocket socket("127.0.0.1", stream.port(), UdpSocket::Role::send);
    const std::string good = write_osc_poses({{{"elbow", no_rotation, Vec3(1)}}, {{"smile", 1}}})[0];
    std::mt19937 random(3);
    std::uint64_t mark = 0;
    for (int round = 0; round < 2000; ++round) {
        std::string packet = good.substr(0, round % 2 == 0 ? good.size() : random() % good.size() + 1);
        packet[random() % packet.size()] = static_cast<char>(random());
        socket.send(packet);
        for (const BoneSample& bone : stream.news(mark).bones) ASSERT_NEAR(length(bone.rotation), 1, 1e-4);
    }
    for (int name = 0; name < 2000; ++name) stream.push({{{std::to_string(name)}}});
    EXPECT_EQ(stream.news(mark = 0).bones.size(), 1024);
}

}  // namespace
}  // namespace dio
