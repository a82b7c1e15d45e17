#pragma once

#include "diorama/trace/bsdf.h"
#include "diorama/trace/light_sources.h"

namespace dio::trace {

/// What one path found.
struct PathResult {
    Vec3 light{0};
    Vec3 background{0};    ///< The share of the background that shows through glass.
    bool covered = false;  ///< False if the first ray met nothing.
    float depth = 0;       ///< Meters to what it met.
    bool fogged = false;
    bool buried = false;  ///< It met a back that no view shows.
    /// These guide denoising. The color is that of the first surface that is no mirror or clear glass,
    /// times the weight in W.
    Vec4 color{0};
    Vec3 position{0};
    Vec3 normal{0};
};

struct PathRules {
    int bounces = 8;
    float brightest = no_limit;  ///< Of one sample of light that has been scattered twice.
    bool shows_sky = true;
    bool shows_lightmaps = false;
    bool lighting = true;
};

/// Follows light backward through a scene. At each surface it aims a ray at each kind of source, and weighs that
/// against the chance of finding the source by bouncing.
class PathFollower {
public:
    PathFollower(const TracedScene& scene, const LightSources& sources, const PathRules& rules)
        : scene_(scene), sources_(sources), rules_(rules) {}

    [[nodiscard]] PathResult from_eye(const Beam& beam, Sampler& sampler) const;
    /// What a white, matte surface there sends on of all but the lamps' direct light.
    [[nodiscard]] PathResult from_surface(const Spot& spot, Sampler& sampler) const;

private:
    struct Path;

    void follow(Path& path, Sampler& sampler) const;
    /// This and go_on() return whether the path goes on.
    [[nodiscard]] bool meet(Path& path, const Contact& contact, bool first, Sampler& sampler) const;
    void reach_sky(Path& path) const;
    [[nodiscard]] Vec3 lamp_light(const Spot& spot, const Bsdf& bsdf, NodeState state, bool all,
                                  Sampler& sampler) const;
    [[nodiscard]] Vec3 area_light(const Spot& spot, const Bsdf& bsdf, Sampler& sampler) const;
    [[nodiscard]] bool go_on(Path& path, const Spot& spot, const Bsdf& bsdf, bool refracts, Sampler& sampler) const;

    const TracedScene& scene_;
    const LightSources& sources_;
    PathRules rules_;
};

}  // namespace dio::trace
