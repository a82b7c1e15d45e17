#pragma once

#include "diorama/render/shadows.h"

namespace dio {

/// Sorts a frame's lights into the few that every pixel evaluates and the many that are looked up
/// by cluster: a cell of the picture and a range of depth.
class Lighting {
public:
    static constexpr glm::ivec3 grid{16, 9, 24};
    /// Of the clustered lights in view, this many nearest ones shine.
    static constexpr std::size_t most_clustered_lights = 4096;

    /// Fills in all that `uniforms` and `variant` say of the frame's lights. The depths bound what is drawn.
    void build(const Frame& frame, std::span<const LightShadow> shadows, double near_depth, double far_depth,
               FrameUniforms& uniforms, Variant& variant);

    [[nodiscard]] std::span<const LightUniforms> cluster_lights() const { return cluster_lights_; }
    /// For each cluster, and one more, where its list starts in this same array; then the lists of light numbers.
    [[nodiscard]] std::span<const std::uint32_t> cluster_lists() const { return cluster_lists_; }

private:
    struct Candidate {
        LightUniforms uniforms;
        float reach;  ///< Infinite if it lights everything.
        ShadowSource shadow;
    };

    void add_local_lights(FrameUniforms& uniforms, Variant& variant);
    void fill_clusters(const Lens& lens, double near_depth, double far_depth, FrameUniforms& uniforms);

    FlatArray<Candidate> candidates_;
    FlatArray<LightUniforms> cluster_lights_;
    FlatArray<std::uint32_t> cluster_lists_;
};

}  // namespace dio
