#pragma once

#include "diorama/render/device_cache.h"
#include "diorama/render/draw_list.h"
#include "diorama/render/frame.h"
#include "diorama/render/lighting.h"
#include "diorama/render/surface_pass.h"

namespace dio {

struct RenderJob {
    const Frame& frame;
    std::span<const PlacedLight> lights;
    const ViewSettings& settings;
    Destination destination;
    bool repeatable;  ///< As in DrawListOptions.
};

/// Draws one viewport, frame after frame.
class Renderer {
public:
    /// The world must be up to date, and the same one at every call. Adds to `statistics`.
    void draw(DeviceCache& cache, World& world, const RenderJob& job, Statistics& statistics);
    /// Of the last frame.
    [[nodiscard]] std::array<std::span<const NodeId>, 2> visible() const { return list_.visible(); }
    /// Lets go of the meshes and materials that the last frame drew without nodes.
    void release(World& world);

private:
    void hold_loose_objects(World& world, const Frame& frame);
    Variant bind_lighting(DeviceCache& cache, const RenderJob& job);
    void draw_background(DeviceCache& cache, const RenderJob& job);
    void run_passes(DeviceCache& cache, const RenderJob& job, Stage stage);
    void run_post_effects(DeviceCache& cache, const RenderJob& job);
    void bind_frame(DeviceCache& cache, const RenderJob& job);

    DrawList list_;
    Lighting lighting_;
    SteadyWords steady_words_;
    FrameUniforms uniforms_{};
    std::vector<LooseObject> loose_;
    std::vector<LooseObject> retiring_;
};

}  // namespace dio
