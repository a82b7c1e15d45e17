#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/formats/game_meshes.h"
#include "diorama/formats/mdl_layout.h"

namespace dio::mdl {
namespace {

/// For each of a bone's channels, the offset from here to its runs; 0 if it never changes.
using Channels = std::array<std::uint16_t, 6>;

/// A run is some values, of which the last lasts for the rest of its frames.
std::vector<std::int16_t> read_runs(BinaryReader runs, std::size_t frames) {
    std::vector<std::int16_t> values;
    while (values.size() < frames) {
        const auto [stored, lasting] = runs.read<std::array<std::uint8_t, 2>>();
        if (stored == 0 || lasting == 0) runs.fail_here("a run of frames is empty");
        const auto run = runs.read<std::int16_t>(stored);
        for (std::size_t at = 0; at < lasting; ++at) values.push_back(run[std::min(at, run.size() - 1)]);
    }
    return values;
}

std::vector<Transform> read_poses(const BinaryReader& file, std::int64_t start, const Bone& bone, std::size_t frames) {
    const auto offsets = file.at(start).read<Channels>();
    std::vector<std::array<float, 6>> channels(frames, bone.values);
    for (std::size_t channel = 0; channel < offsets.size(); ++channel) {
        if (offsets[channel] == 0) continue;
        const std::vector<std::int16_t> steps = read_runs(file.at(start + offsets[channel]), frames);
        for (std::size_t frame = 0; frame < frames; ++frame)
            channels[frame][channel] += static_cast<float>(steps[frame]) * bone.scales[channel];
    }
    std::vector<Transform> poses;
    poses.reserve(frames);
    for (const auto& [x, y, z, roll, pitch, yaw] : channels) poses.push_back({{x, y, z}, Quat(Vec3(roll, pitch, yaw))});
    return poses;
}

/// A sequence's blends aim from one side to the other. This is the pose midway.
std::vector<Transform> read_middle(const BinaryReader& file, const Sequence& sequence, std::span<const Bone> bones,
                                   std::size_t bone) {
    const auto blend = [&](std::int64_t index) {
        const std::int64_t record = index * std::ssize(bones) + static_cast<std::int64_t>(bone);
        return read_poses(file, sequence.channels_at + record * std::int64_t{sizeof(Channels)}, bones[bone],
                          static_cast<std::size_t>(sequence.frames));
    };
    const int blends = std::max(sequence.blends, 1);
    std::vector<Transform> poses = blend(blends / 2);
    if (blends % 2 == 1) return poses;
    std::ranges::transform(poses, blend(blends / 2 - 1), poses.begin(), [](const Transform& a, const Transform& b) {
        return Transform{(a.position + b.position) / 2.0, slerp(a.rotation, b.rotation, 0.5F)};
    });
    return poses;
}

}  // namespace

void read_sequences(const Source& source, const Header& header, std::span<const Bone> bones,
                    std::span<const std::uint32_t> joints, const Siblings& siblings, ModelData& model) {
    std::map<std::int32_t, std::optional<Source>> groups;
    const auto file_of = [&](std::int32_t group) -> const Source* {
        if (group == 0) return &source;
        const auto [entry, added] = groups.try_emplace(group);
        std::optional<Source>& file = entry->second;
        if (added) file = siblings.require(fmt::format("{}{:02}.mdl", source.path.stem().string(), group), model);
        return file ? &*file : nullptr;
    };
    UnpackedCount unpacked(source);
    for (const Sequence& sequence : header.sequences.read<Sequence>(BinaryReader(source))) {
        const Source* holder = file_of(sequence.group);
        if (holder == nullptr || sequence.frames < 1) continue;
        unpacked.add(sequence.frames, std::ssize(bones));
        const float rate = sequence.rate >= 0.1F && sequence.rate <= 1e4F ? sequence.rate : 30;
        Clip& clip = model.clips.emplace_back(
            framed_clip(old_name(sequence.name), static_cast<std::size_t>(sequence.frames), rate, false));
        for (std::size_t bone = 0; bone < bones.size(); ++bone) {
            const std::vector<Transform> poses = read_middle(BinaryReader(*holder), sequence, bones, bone);
            add_frames(clip, joints[bone], poses);
            // The compiler turns the sequences to face +X, and leaves the bones' own values as they were modeled.
            if (model.clips.size() == 1) model.nodes[joints[bone]].transform = poses[0];
        }
    }
}

}  // namespace dio::mdl
