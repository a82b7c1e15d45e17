#pragma once

#include "diorama/asset/detail_levels.h"
#include "diorama/world/looks.h"

namespace dio {

/// Which meshes a view draws with levels of detail. Building the levels costs as much as drawing the
/// mesh some dozens of times, so a mesh earns them by being drawn that often.
class DetailTable {
public:
    /// Level 0 is the mesh itself, and level n is its nth simpler version.
    [[nodiscard]] std::uint32_t choose(MeshId id, const MeshEntry& mesh, bool textured, float allowed_error) const {
        const Entry& entry = entries_[id];
        if (entry.serial != mesh.serial) return 0;
        std::uint32_t level = 0;
        for (const float error : entry.errors[textured ? 1 : 0]) level += error < allowed_error ? 1 : 0;
        return level;
    }
    [[nodiscard]] const SharedMesh& mesh(MeshId id, const MeshEntry& mesh, std::uint32_t level) const {
        return level == 0 ? mesh.mesh : (*entries_[id].levels)[level - 1].mesh;
    }

    /// Makes room for every mesh of a world. With `forget`, no mesh has been drawn yet.
    void prepare(const Looks& looks, bool forget);
    /// Counts draws of a mesh, and returns whether it has levels now that it lacked before.
    /// All but a few small ones are built in the background, unless the frame is to `wait`.
    bool count(MeshId id, const MeshEntry& mesh, std::size_t instances, bool wait);

private:
    using Errors = std::array<float, most_detail_levels + 1>;
    struct Entry {
        std::uint64_t serial = 0;
        std::uint64_t first_frame = 0;
        std::size_t draws = 0;
        const std::vector<DetailLevel>* levels = nullptr;
        std::array<Errors, 2> errors{};  ///< Plain and textured; infinite where there is no level.
    };

    std::vector<Entry> entries_;
    std::uint64_t frame_ = 0;
    std::size_t foreground_triangles_ = 0;  ///< What this frame may still simplify itself.
};

}  // namespace dio
