#include "diorama/actor/osc_poses.h"

#include <arpa/inet.h>
#include <lo/lo.h>

#include "diorama/formats/binary.h"

namespace dio {
namespace {

constexpr const char* bone_path = "/diorama/bone";
constexpr const char* morph_path = "/diorama/morph";
/// With the time tag that means "at once".
constexpr std::string_view bundle_start("#bundle\0\0\0\0\0\0\0\0\1", 16);

using OscMessage = std::unique_ptr<std::remove_pointer_t<lo_message>, decltype(&lo_message_free)>;

void read_osc_message(std::span<char> bytes, PoseSample& sample) {
    const OscMessage message(lo_message_deserialise(bytes.data(), bytes.size(), nullptr), lo_message_free);
    if (!message) return;
    const std::string_view path = bytes.data();
    const std::string_view types = lo_message_get_types(message.get());
    if (!types.starts_with('s') || types.find_first_not_of("fid", 1) != std::string_view::npos) return;
    lo_arg* const* arguments = lo_message_get_argv(message.get());
    const std::string name = reinterpret_cast<const char*>(arguments[0]);
    std::vector<float> numbers;
    for (std::size_t at = 1; at < types.size(); ++at) {
        // Arguments lie on four bytes, and the union that names them needs eight.
        lo_arg argument{};
        std::memcpy(&argument, reinterpret_cast<const char*>(arguments[at]), types[at] == LO_DOUBLE ? 8 : 4);
        numbers.push_back(
            detail::narrow(static_cast<double>(lo_hires_val(static_cast<lo_type>(types[at]), &argument))));
    }

    if (path == bone_path && (numbers.size() == 4 || numbers.size() == 7)) {
        sample.bones.push_back({name, {numbers[3], numbers[0], numbers[1], numbers[2]}});
        if (numbers.size() == 7) sample.bones.back().offset = Vec3(numbers[4], numbers[5], numbers[6]);
    } else if (path == "/VMC/Ext/Bone/Pos" && numbers.size() == 7) {
        // Its X runs the other way, and its positions are the lengths of the sender's own bones.
        sample.bones.push_back({name, {numbers[6], numbers[3], -numbers[4], -numbers[5]}});
    } else if ((path == morph_path || path == "/VMC/Ext/Blend/Val") && numbers.size() == 1) {
        sample.morphs.push_back({name, numbers[0]});
    }
}

void append_osc_message(std::vector<std::string>& packets, const char* path, const std::string& name,
                        std::span<const float> numbers) {
    constexpr std::size_t largest_packet = 1400;
    const OscMessage message(lo_message_new(), lo_message_free);
    lo_message_add_string(message.get(), name.c_str());
    for (const float number : numbers) lo_message_add_float(message.get(), number);
    std::string bytes(lo_message_length(message.get(), path), '\0');
    lo_message_serialise(message.get(), path, bytes.data(), nullptr);
    if (packets.empty() || packets.back().size() + 4 + bytes.size() > largest_packet)
        packets.emplace_back(bundle_start);
    append_value(packets.back(), htonl(static_cast<std::uint32_t>(bytes.size())));
    packets.back() += bytes;
}

}  // namespace

PoseSample read_osc_poses(std::span<char> packet) {
    PoseSample sample;
    // A bundle's elements follow each other as those of the bundle around it do, so nesting needs no stack.
    for (std::size_t size = packet.size(); size > 0 && size <= packet.size();) {
        const std::string_view element(packet.data(), size);
        const bool bundle = size >= bundle_start.size() && element.starts_with(bundle_start.substr(0, 8));
        if (!bundle) read_osc_message(packet.first(size), sample);
        packet = packet.subspan(bundle ? bundle_start.size() : size);
        if (packet.size() < 4) break;
        size = ntohl(read_value<std::uint32_t>({packet.data(), 4}, 0));
        packet = packet.subspan(4);
    }
    return sample;
}

std::vector<std::string> write_osc_poses(const PoseSample& sample) {
    std::vector<std::string> packets;
    for (const auto& [bone, rotation, offset] : sample.bones) {
        std::vector<float> numbers{rotation.x, rotation.y, rotation.z, rotation.w};
        if (offset) numbers.insert(numbers.end(), {offset->x, offset->y, offset->z});
        append_osc_message(packets, bone_path, bone, numbers);
    }
    for (const auto& [target, weight] : sample.morphs) append_osc_message(packets, morph_path, target, {&weight, 1});
    return packets;
}

}  // namespace dio
