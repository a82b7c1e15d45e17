#include "diorama/render/detail_table.h"

namespace dio {

void DetailTable::prepare(const Looks& looks, bool forget) {
    if (forget) entries_.clear();
    entries_.resize(looks.mesh_limit());
}

bool DetailTable::count(MeshId id, const MeshEntry& mesh, std::size_t instances, bool wait) {
    constexpr std::size_t draws_that_earn_levels = 48;
    constexpr std::size_t most_triangles_in_foreground = 2500;

    Entry& entry = entries_[id];
    if (entry.serial != mesh.serial) {
        entry = {.serial = mesh.serial};
        for (Errors& errors : entry.errors) errors.fill(std::numeric_limits<float>::infinity());
    }
    entry.draws += instances;
    if (entry.levels != nullptr || entry.draws < draws_that_earn_levels) return false;

    const MeshAsset& asset = *mesh.mesh;
    const bool build_now = wait || asset.data().triangle_count() <= most_triangles_in_foreground;
    entry.levels = build_now ? &asset.detail_levels() : asset.detail_levels_if_ready();
    if (entry.levels == nullptr) return false;
    for (std::size_t level = 0; level < entry.levels->size(); ++level) {
        entry.errors[0][level] = (*entry.levels)[level].error.plain;
        entry.errors[1][level] = (*entry.levels)[level].error.textured;
    }
    return !entry.levels->empty();
}

}  // namespace dio
