#pragma once

#include "diorama/formats/source.h"

/// Meshes, skeletons and frames, as the formats of games store them.
namespace dio {

inline constexpr std::int64_t most_unpacked_values = std::int64_t{1} << 25U;

/// Counts the vertices and keys that a file unpacks to. Its offsets and runs could make gigabytes of a few bytes.
class UnpackedCount {
public:
    explicit UnpackedCount(const Source& source) : source_(source) {}

    /// Throws past most_unpacked_values, or if a number is negative.
    void add(std::int64_t count, std::int64_t times = 1);

private:
    const Source& source_;
    double total_ = 0;
};

/// Makes one vertex of equal ones. The mesh has no indices and no targets. Its normals are repaired.
void join_equal_corners(Mesh& mesh);

/// A normal for each corner of some triangles. Those that meet at a point and share a bit of their masks are smooth.
[[nodiscard]] std::vector<Vec3> normals_by_groups(std::span<const Vec3> corners, std::span<const std::uint32_t> masks);

/// Makes a mesh that is checked, with the source's name in any error.
[[nodiscard]] SharedMesh checked_mesh(const Source& source, Mesh mesh);

struct FileBone {
    std::string name{};
    std::int64_t parent = -1;  ///< In the list, before or after it. Any other number makes it a root.
    Transform transform{};
};

/// Adds the bones below `top`, and returns the node of each. Throws if one is its own ancestor.
std::vector<std::uint32_t> add_file_bones(const Source& source, std::span<const FileBone> bones, std::uint32_t top,
                                          ModelData& model);

/// A clip as some of a file's frames.
struct FrameRange {
    std::string name{};
    std::int64_t first = 0;
    std::int64_t count = 1;
    float rate = 10;  ///< Frames a second.
    bool wraps = true;
    bool backward = false;

    /// The frame that shows at a step of the clip, kept within the `frames` that there are.
    [[nodiscard]] std::size_t frame(std::int64_t step, std::size_t frames) const;
    /// Shows them in turn as a node's morph targets.
    [[nodiscard]] Track frame_track(std::uint32_t node, std::size_t frames) const;
    [[nodiscard]] Clip empty_clip() const { return framed_clip(name, static_cast<std::size_t>(count), rate, wraps); }
};

/// Ranges from names such as run1, run2, pain101, pain102, pain201. Frames without one get `unnamed`.
[[nodiscard]] std::vector<FrameRange> ranges_from_names(std::span<const std::string> names, const std::string& unnamed);

}  // namespace dio
