#pragma once

#include "diorama/scene/view.h"
#include "diorama/trace/trace_progress.h"

namespace dio {

struct PathTraceOptions {
    int samples = 64;      ///< Paths through each pixel; 1 to 1,000,000. Four times as many halve the noise.
    int bounces = 8;       ///< Of indirect light; 0 to 256. Passing through glass does not count.
    bool denoise = false;  ///< Smooths the noise that is left, and with it the faintest detail of the light.

    static void describe(PropertyList<PathTraceOptions>& list);
};

/// The picture of a view of this scene, with shadows, reflection, refraction and indirect light; see docs/baking.md.
/// It uses all cores and no driver, and the same scene always gives the same picture.
[[nodiscard]] Result<Image> path_trace(const Scene& scene, View& view, const PathTraceOptions& options = {},
                                       const TraceProgress& progress = {});
/// The same as linear light, with no exposure, tone map, fog or background. Alpha is the share of each pixel that is
/// covered, and the light is not multiplied by it.
[[nodiscard]] Result<Raster<Vec4>> path_trace_light(const Scene& scene, View& view,
                                                    const PathTraceOptions& options = {},
                                                    const TraceProgress& progress = {});

}  // namespace dio
