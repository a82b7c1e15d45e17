#pragma once

#include "diorama/render/light_clusters.h"
#include "diorama/render/shadows.h"

namespace dio {

/// Sorts a frame's lights into the few that every pixel evaluates and the many that are looked up
/// by cluster.
class Lighting {
public:
    /// Fills in all that `uniforms` and `variant` say of the frame's lights. The depths bound what is drawn.
    void build(const Frame& frame, std::span<const LightShadow> shadows, double near_depth, double far_depth,
               FrameUniforms& uniforms, Variant& variant);

    [[nodiscard]] const LightClusters& clusters() const { return clusters_; }

private:
    void add_local_lights(FrameUniforms& uniforms, Variant& variant);

    FlatArray<LocalLight> candidates_;
    LightClusters clusters_;
};

}  // namespace dio
