#include "diorama/formats/ghoul2_skeleton.h"

#include "diorama/core/fail.h"
#include "diorama/formats/animation_list.h"
#include "diorama/formats/game_files.h"

namespace dio::ghoul2 {
namespace {

struct SkeletonHeader {
    std::array<char, 64> name;
    float scale;
    std::int32_t frames, frames_at, bones, pool_at, bones_at, end;
};

struct StoredBone {
    std::array<char, 64> name;
    std::uint32_t flags;
    std::int32_t parent;
    std::array<Vec4, 3> rows;
};

/// These three take transforms without scale.
Transform joined(const Transform& outer, const Transform& inner) {
    return {outer.position + DVec3(outer.rotation * Vec3(inner.position)), outer.rotation * inner.rotation};
}

Transform undone(const Transform& transform) {
    const Quat back = conjugate(transform.rotation);
    return {back * -Vec3(transform.position), back};
}

Transform unpack_change(const std::array<std::uint16_t, 7>& packed) {
    const Vec4 turn = Vec4(packed[0], packed[1], packed[2], packed[3]) / 16383.0F - 2.0F;
    return {Vec3(packed[4], packed[5], packed[6]) / 64.0F - 512.0F,
            normalize(Quat(turn[0], turn[1], turn[2], turn[3]))};
}

/// The frames hold changes from the bind pose, so the scale that the compiler left in that pose does not count.
Transform bind_pose(const StoredBone& bone) {
    const auto& [x, y, z] = bone.rows;
    const Transform whole = decompose({transpose(Mat3(Vec3(x), Vec3(y), Vec3(z))), {x.w, y.w, z.w}});
    return {whole.position, whole.rotation};
}

std::vector<FrameRange> ranges_of(const Source& source, std::int32_t frames, ModelData& model) {
    if (frames < 1) return {};
    const auto list = Siblings(source).open(animation_list_name, model);
    std::vector<FrameRange> ranges = list ? read_animation_list(*list) : std::vector<FrameRange>();
    if (ranges.empty())
        ranges.push_back({.name = bare_name(source.path.string()), .count = frames, .rate = 20, .wraps = false});
    return ranges;
}

}  // namespace

BinaryReader open_file(const Source& source, std::string_view signature) {
    BinaryReader file(source);
    expect_signature(file, signature, "of Ghoul2");
    if (const auto version = file.read<std::int32_t>(); version != 6)
        source.fail_at(4, fmt::format("its version is {}, and only 6 is known", version));
    return file;
}

std::vector<std::uint32_t> add_skeleton(const Source& source, std::uint32_t top, ModelData& model) {
    BinaryReader file = open_file(source, "2LGA");
    const auto header = file.read<SkeletonHeader>();
    const auto table = static_cast<std::int64_t>(file.offset());
    std::vector<FileBone> bones;
    std::vector<Transform> binds;
    for (const std::int32_t offset : file.read<std::int32_t>(header.bones)) {
        const auto bone = file.at(table + offset).read<StoredBone>();
        bones.push_back({old_name(bone.name), bone.parent});
        binds.push_back(bind_pose(bone));
    }
    std::vector<Transform> to_parents(bones.size());
    for (std::size_t at = 0; at < bones.size(); ++at) {
        if (const auto parent = static_cast<std::size_t>(bones[at].parent); parent < bones.size())
            to_parents[at] = undone(binds[parent]);
        bones[at].transform = joined(to_parents[at], binds[at]);
    }
    std::vector<std::uint32_t> joints = add_file_bones(source, bones, top, model);

    const auto indices =
        file.at(header.frames_at).read<std::array<std::uint8_t, 3>>(std::int64_t{header.frames} * header.bones);
    UnpackedCount unpacked(source);
    for (const FrameRange& range : ranges_of(source, header.frames, model)) {
        unpacked.add(range.count, header.bones);
        Clip& clip = model.clips.emplace_back(range.empty_clip());
        for (std::size_t bone = 0; bone < bones.size(); ++bone) {
            std::vector<Transform> poses(clip.frames);
            for (std::int64_t step = 0; Transform & pose : poses) {
                const auto [low, middle, high] =
                    indices[range.frame(step++, static_cast<std::size_t>(header.frames)) * bones.size() + bone];
                BinaryReader entry = file.at(header.pool_at + std::int64_t{14} * (low + 256 * middle + 65536 * high));
                pose = joined(to_parents[bone],
                              joined(unpack_change(entry.read<std::array<std::uint16_t, 7>>()), binds[bone]));
            }
            add_frames(clip, joints[bone], poses);
        }
    }
    return joints;
}

}  // namespace dio::ghoul2
