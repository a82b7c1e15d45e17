#include "diorama/actor/pose_stream.h"

#include <map>
#include <mutex>

#include "diorama/actor/osc_poses.h"
#include "diorama/actor/udp_socket.h"

namespace dio {
namespace {

constexpr std::size_t most_stream_names = 1024;
constexpr std::size_t longest_stream_name = 256;
/// So that a flood cannot hold up a frame.
constexpr int most_packets_at_once = 4096;

template <class Sample>
class LatestSamples {
public:
    void set(const std::string& name, Sample sample, std::uint64_t mark) {
        if (name.size() <= longest_stream_name && (entries_.size() < most_stream_names || entries_.contains(name)))
            entries_[name] = {std::move(sample), mark};
    }
    [[nodiscard]] std::vector<Sample> after(std::uint64_t mark) const {
        std::vector<Sample> samples;
        for (const auto& [name, entry] : entries_) {
            if (entry.second > mark) samples.push_back(entry.first);
        }
        return samples;
    }

private:
    std::map<std::string, std::pair<Sample, std::uint64_t>> entries_;
};

}  // namespace

struct PoseStream::State {
    void take(const PoseSample& sample) {
        ++mark;
        for (const auto& [bone, rotation, offset] : sample.bones) {
            if (std::isnormal(length(rotation)) && std::isfinite(length(offset.value_or(Vec3(0)))))
                bones.set(bone, {bone, normalize(rotation), offset}, mark);
        }
        for (const MorphWeight& morph : sample.morphs) {
            if (std::abs(morph.weight) <= 1e3F) morphs.set(morph.target, morph, mark);
        }
    }

    std::mutex mutex;
    std::optional<UdpSocket> socket;
    std::string packet;
    LatestSamples<BoneSample> bones;
    LatestSamples<MorphWeight> morphs;
    std::uint64_t mark = 0;
};

PoseStream::PoseStream() : state_(std::make_shared<State>()) {}

Result<PoseStream> PoseStream::listen(const OscAddress& address) {
    return attempt([&] {
        PoseStream stream;
        stream.state_->socket.emplace(address.host, address.port, UdpSocket::Role::listen);
        return stream;
    });
}

int PoseStream::port() const { return state_->socket ? state_->socket->port() : 0; }

void PoseStream::push(const PoseSample& sample) const {
    const std::scoped_lock lock(state_->mutex);
    state_->take(sample);
}

PoseSample PoseStream::news(std::uint64_t& mark) const {
    State& state = *state_;
    const std::scoped_lock lock(state.mutex);
    for (int count = 0; state.socket && count < most_packets_at_once; ++count) {
        const std::optional<std::span<char>> packet = state.socket->receive(state.packet);
        if (!packet) break;
        state.take(read_osc_poses(*packet));
    }
    const std::uint64_t since = std::exchange(mark, state.mark);
    return {state.bones.after(since), state.morphs.after(since)};
}

Result<PoseSender> PoseSender::to(const OscAddress& address) {
    return attempt([&] {
        PoseSender sender;
        sender.socket_ = std::make_shared<const UdpSocket>(address.host, address.port, UdpSocket::Role::send);
        return sender;
    });
}

Result<> PoseSender::send(const PoseSample& sample) const {
    return attempt([&] {
        for (const std::string& packet : write_osc_poses(sample)) socket_->send(packet);
    });
}

}  // namespace dio
