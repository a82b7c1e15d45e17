#include "diorama/render/detail_table.h"

namespace dio {

void DetailTable::prepare(const Looks& looks, bool forget) {
    if (forget) entries_.clear();
    ++frame_;
    entries_.resize(looks.mesh_limit());
    foreground_triangles_ = 400;  // About four milliseconds.
}

bool DetailTable::count(MeshId id, const MeshEntry& mesh, std::size_t instances, bool wait) {
    constexpr std::size_t draws_that_earn_levels = 48;

    Entry& entry = entries_[id];
    if (entry.serial != mesh.serial) {
        entry = {.serial = mesh.serial, .first_frame = frame_};
        for (Errors& errors : entry.errors) errors.fill(std::numeric_limits<float>::infinity());
    }
    entry.draws += instances;
    if (entry.levels != nullptr || entry.draws < draws_that_earn_levels) return false;

    // The frame in which a mesh appears has enough to do.
    if (!wait && entry.first_frame == frame_) return false;

    const MeshAsset& asset = *mesh.mesh;
    const std::size_t triangles = asset.data().triangle_count();
    const bool affordable = triangles <= foreground_triangles_;
    const bool build_now = wait || affordable;
    if (affordable) foreground_triangles_ -= triangles;
    entry.levels = build_now ? &asset.detail_levels() : asset.detail_levels_if_ready();
    if (entry.levels == nullptr) return false;
    for (std::size_t level = 0; level < entry.levels->size(); ++level) {
        entry.errors[0][level] = (*entry.levels)[level].error.plain;
        entry.errors[1][level] = (*entry.levels)[level].error.textured;
    }
    return !entry.levels->empty();
}

}  // namespace dio
