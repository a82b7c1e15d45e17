#include "diorama/formats/game_meshes.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <charconv>

#include "diorama/asset/mesh_tools.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"

namespace dio {
namespace {

struct NumberedName {
    std::string_view word;
    int number = 0;
};

NumberedName split_frame_name(std::string_view name) {
    name = name.substr(0, name.find_last_not_of(". ") + 1);
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    NumberedName split{name.substr(0, digits)};
    std::from_chars(name.data() + digits, name.data() + name.size(), split.number);
    split.word = split.word.substr(0, split.word.find_last_not_of("_-.: ") + 1);
    return split;
}

/// Whether the hundreds count clips, as in pain201.
bool opens_a_hundred(int number) { return number >= 100 && number % 100 <= 1; }

}  // namespace

void UnpackedCount::add(std::int64_t count, std::int64_t times) {
    if (count < 0 || times < 0) fail("{}: a count is {}; the file is damaged", source_.name, std::min(count, times));
    total_ += static_cast<double>(count) * static_cast<double>(times);
    if (total_ > most_unpacked_values)
        fail("{}: its vertices and keys, in all frames, are over the limit of {}", source_.name, most_unpacked_values);
}

void join_equal_corners(Mesh& mesh) {
    const std::size_t count = mesh.positions.size();
    if (count == 0) return;
    repair_normals(mesh);
    std::vector<meshopt_Stream> streams;
    for_each_vertex_list(mesh, [&](std::string_view /*name*/, const auto& list) {
        if (!list.empty()) streams.push_back({list.data(), sizeof(list[0]), sizeof(list[0])});
    });
    std::vector<std::uint32_t> indices(count);
    std::vector<std::uint32_t> kept(
        meshopt_generateVertexRemapMulti(indices.data(), nullptr, count, count, streams.data(), streams.size()));
    for (std::uint32_t corner = 0; corner < count; ++corner) kept[indices[corner]] = corner;
    select_vertices(mesh, kept);
    mesh.indices = std::move(indices);
}

std::vector<Vec3> normals_by_groups(std::span<const Vec3> corners, std::span<const std::uint32_t> masks) {
    // Each point heads a chain of sums, one for each mask. A bound on its length keeps the time linear.
    constexpr int most_masks = 64;
    struct Sum {
        Vec3 normal{0};
        std::uint32_t mask = 0;
        std::uint32_t next = no_index;
    };
    std::vector<Vec3> normals(corners.size());
    if (corners.empty()) return normals;
    std::vector<std::uint32_t> points(corners.size());
    std::vector<Sum> sums(meshopt_generateVertexRemap(points.data(), nullptr, corners.size(), corners.data(),
                                                      corners.size(), sizeof(Vec3)));
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        const std::span<const Vec3> face = corners.subspan(corner - corner % 3, 3);
        const std::uint32_t mask = masks[corner / 3];
        normals[corner] = cross(face[1] - face[0], face[2] - face[0]);
        if (mask == 0) continue;
        std::uint32_t at = points[corner];
        for (int tried = 1; sums[at].mask != 0 && sums[at].mask != mask && tried < most_masks; ++tried) {
            if (sums[at].next == no_index) {
                sums[at].next = static_cast<std::uint32_t>(sums.size());
                sums.emplace_back();
            }
            at = sums[at].next;
        }
        sums[at].mask |= mask;
        sums[at].normal += normals[corner];
    }
    for (std::size_t corner = 0; corner < corners.size(); ++corner) {
        Vec3 sum(0);
        for (std::uint32_t at = points[corner]; at != no_index; at = sums[at].next) {
            if ((sums[at].mask & masks[corner / 3]) != 0) sum += sums[at].normal;
        }
        normals[corner] = normalize_or(sum, normalize_or(normals[corner], {0, 1, 0}));
    }
    return normals;
}

SharedMesh checked_mesh(const Source& source, Mesh mesh) {
    return at_place([&] { return source.name; }, [&] { return SharedMesh(std::move(mesh)); });
}

std::vector<std::uint32_t> add_file_bones(const Source& source, std::span<const FileBone> bones, std::uint32_t top,
                                          ModelData& model) {
    if (bones.size() >= most_joints)
        fail("{}: {} bones are over the limit of {}", source.name, bones.size(), most_joints - 1);
    std::vector<std::uint32_t> nodes(bones.size(), no_index);
    std::vector<std::size_t> waiting;
    for (std::size_t first = 0; first < bones.size(); ++first) {
        std::uint32_t parent = top;
        for (std::size_t at = first; at < bones.size(); at = static_cast<std::size_t>(bones[at].parent)) {
            if (nodes[at] != no_index) {
                parent = nodes[at];
                break;
            }
            if (waiting.size() == bones.size())
                fail("{}: {} is its own ancestor", source.name, in_quotes(bones[at].name));
            waiting.push_back(at);
        }
        for (; !waiting.empty(); waiting.pop_back()) {
            const FileBone& bone = bones[waiting.back()];
            parent = model.add(ModelNode{.name = bone.name, .parent = parent, .transform = bone.transform});
            nodes[waiting.back()] = parent;
        }
    }
    return nodes;
}

std::size_t FrameRange::frame(std::int64_t step, std::size_t frames) const {
    const std::int64_t wanted = first + (backward ? count - 1 - step : step);
    return std::min(static_cast<std::size_t>(std::max<std::int64_t>(wanted, 0)), frames - 1);
}

Track FrameRange::frame_track(std::uint32_t node, std::size_t frames) const {
    Track track{node, TrackKind::frame};
    for (std::int64_t step = 0; step < count; ++step)
        track.add(static_cast<float>(step) / rate, std::array{static_cast<float>(frame(step, frames))});
    return track;
}

std::vector<FrameRange> ranges_from_names(std::span<const std::string> names, const std::string& unnamed) {
    std::vector<FrameRange> ranges;
    std::map<std::string, int> uses;
    NumberedName last;
    for (std::size_t frame = 0; frame < names.size(); ++frame) {
        const NumberedName now = split_frame_name(names[frame]);
        const bool leaps = opens_a_hundred(now.number) && now.number - last.number > 10;
        if (frame > 0 && same_ignoring_case(now.word, last.word) && now.number >= last.number && !leaps) {
            ++ranges.back().count;
        } else {
            std::string name = now.word.empty() ? unnamed : std::string(now.word);
            if (opens_a_hundred(now.number)) name += std::to_string(now.number / 100);
            if (const int use = ++uses[name]; use > 1) name += fmt::format("_{}", use);
            ranges.push_back({.name = std::move(name), .first = static_cast<std::int64_t>(frame)});
        }
        last = now;
    }
    return ranges;
}

}  // namespace dio
