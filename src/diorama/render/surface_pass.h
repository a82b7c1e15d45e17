#pragma once

#include "diorama/render/device_cache.h"
#include "diorama/render/draw_list.h"

namespace dio {

/// Draws batches: picks each one's program, and binds its material.
class SurfacePass {
public:
    /// `shared` holds what the view and its lights ask of a lit program. The instances must be in the cache's buffer.
    SurfacePass(DeviceCache& cache, const Looks& looks, const ViewSettings& settings, Variant shared, Statistics& statistics)
        : cache_(cache), looks_(looks), settings_(settings), shared_(shared), statistics_(statistics) {}

    void draw(std::span<const Batch> batches);

private:
    [[nodiscard]] Variant variant_for(const Mesh& mesh, const Material& style) const;
    void bind(const Material& style);

    DeviceCache& cache_;
    const Looks& looks_;
    const ViewSettings& settings_;
    Variant shared_;
    Statistics& statistics_;
};

}  // namespace dio
