#pragma once

#include "diorama/actor/actor.h"

namespace dio {

struct BoneSample {
    std::string bone{};
    Quat rotation = no_rotation;   ///< Away from rest, as BonePose::rotation is.
    std::optional<Vec3> offset{};  ///< From rest.
};

/// What a tracker knows at one moment. It need not name every bone.
struct PoseSample {
    std::vector<BoneSample> bones{};
    std::vector<MorphWeight> morphs{};
};

/// A UDP socket's place.
struct OscAddress {
    int port = 39539;                ///< That of the Virtual Motion Capture protocol. To listen, 0 takes any free one.
    std::string host = "127.0.0.1";  ///< An IPv4 or IPv6 address in numbers. The default is this machine alone.
};

/// The latest word on each bone and morph target, from outside the scene. Copies are the same stream.
/// Safe on any thread. It keeps 1,024 names of up to 256 bytes, and ignores values that are not finite.
class PoseStream {
public:
    /// One that only push() feeds.
    PoseStream();
    /// One that OSC messages feed too; docs/actors.md lists them.
    [[nodiscard]] static Result<PoseStream> listen(const OscAddress& address = {});

    /// Where it listens, or 0.
    [[nodiscard]] int port() const;
    void push(const PoseSample& sample) const;
    /// What has arrived since `mark`, which starts at 0 and which it moves on.
    [[nodiscard]] PoseSample news(std::uint64_t& mark) const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

/// Sends poses as OSC messages, for a PoseStream.
class PoseSender {
public:
    [[nodiscard]] static Result<PoseSender> to(const OscAddress& address = {});
    /// It is no failure if nothing listens.
    Result<> send(const PoseSample& sample) const;

private:
    PoseSender() = default;
    std::shared_ptr<const class UdpSocket> socket_;
};

}  // namespace dio
