#pragma once

#include "diorama/scene/view.h"
#include "diorama/trace/trace_progress.h"

namespace dio {

enum class BakeKind : std::uint8_t {
    lightmap,   ///< All diffuse light, into Material::lightmap.
    occlusion,  ///< How open each point is to the sky, into Material::occlusion_texture.
};
constexpr auto enum_names(BakeKind /*tag*/) { return std::to_array<std::string_view>({"lightmap", "occlusion"}); }

struct BakeOptions {
    BakeKind kind = BakeKind::lightmap;
    /// With 0, the scene gets about 250,000 texels, and small things get finer ones than large things.
    float texels_per_meter = 0;
    int largest_side = 2048;  ///< Of one node's image; 16 to 8192. A large node's texels grow to keep to it.
    int samples = 64;         ///< Paths from each texel; 1 to 1,000,000.
    int bounces = 4;          ///< Of light between surfaces; 0 to 256.
    /// Meters beyond which nothing occludes; 0 for a quarter of the scene's width.
    float occlusion_distance = 0;
    bool denoise = true;
    LayerMask layers = all_layers;    ///< Nodes on none of these neither take light nor block it.
    bool only_marked_lights = false;  ///< Bakes just the lights that are `baked` already, and leaves the others live.

    static void describe(PropertyList<BakeOptions>& list);
};

struct BakeSummary {
    std::size_t nodes = 0;        ///< That got an image.
    std::size_t texels = 0;       ///< Of all those images.
    std::size_t used_texels = 0;  ///< Those of them that lie on a surface.
};

inline constexpr std::size_t most_baked_texels = std::size_t{1} << 26U;

/// Gives each visible, lit mesh that holds still an image of the light on it, and marks the lights as `baked`.
/// The view says what ambient light or environment there is. A shape that needs second UVs becomes a Geometry, and a
/// proxy a Group of them; see docs/baking.md. It uses all cores and no driver. A failure changes nothing.
Result<BakeSummary> bake(Scene& scene, View& view, const BakeOptions& options = {}, const TraceProgress& progress = {});

}  // namespace dio
