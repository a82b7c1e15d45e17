#pragma once

#include "diorama/render/device_cache.h"
#include "diorama/render/draw_list.h"

namespace dio {

/// Draws batches: picks each one's program, and binds its material.
class SurfacePass {
public:
    /// `shared` holds what the view and its lights ask of a lit program.
    SurfacePass(DeviceCache& cache, const Looks& looks, const ViewSettings& settings, Variant shared,
                gfx::BufferId instances, Statistics& statistics)
        : cache_(cache),
          looks_(looks),
          settings_(settings),
          shared_(shared),
          instances_(instances),
          statistics_(statistics) {}

    void draw(std::span<const Batch> batches);

private:
    [[nodiscard]] Variant variant_for(const Mesh& mesh, const Material& style) const;
    void bind(const Material& style);

    DeviceCache& cache_;
    const Looks& looks_;
    const ViewSettings& settings_;
    Variant shared_;
    gfx::BufferId instances_;
    Statistics& statistics_;
};

}  // namespace dio
