#pragma once

#include "diorama/trace/denoising.h"
#include "diorama/trace/paths.h"

namespace dio::trace {

/// Measures what reaches the patch of a surface that one texel stands for.
class Gatherer {
public:
    /// `span` is the texel's side in meters.
    Gatherer(const TracedScene& scene, const Contact& contact, float span, std::size_t seed);

    /// Each is what a white, matte surface sends on. Lamps give no noise, and so are kept apart.
    [[nodiscard]] Vec3 lamp_light(std::span<const Lamp> lamps) const;
    /// These two have no span if the patch is inside a solid.
    [[nodiscard]] Speck other_light(const PathFollower& follower, int samples) const;
    /// The share of the sky that nothing within `reach` hides.
    [[nodiscard]] Speck openness(float reach, int samples) const;

private:
    void leave_solids();
    [[nodiscard]] Speck gather(int samples, const FunctionRef<PathResult(Sampler&)>& follow) const;

    const TracedScene& scene_;
    NodeState state_;
    Spot spot_;
    float span_;
    std::size_t seed_;
};

}  // namespace dio::trace
