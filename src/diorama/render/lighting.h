#pragma once

#include "diorama/core/flat_array.h"
#include "diorama/render/lens.h"
#include "diorama/render/settings.h"
#include "diorama/render/uniforms.h"

namespace dio {

struct PlacedLight {
    Light light;
    Affine placement;
};

/// Sorts a frame's lights into the few that every pixel evaluates and the many that are looked up
/// by cluster: a cell of the picture and a range of depth.
class Lighting {
public:
    static constexpr glm::ivec3 grid{16, 9, 24};
    /// Of the clustered lights in view, this many nearest ones shine.
    static constexpr std::size_t most_clustered_lights = 4096;

    /// Fills in all that `uniforms` say of light. The depths bound what is drawn.
    void build(std::span<const PlacedLight> lights, const ViewSettings& settings, const Lens& lens, double near_depth,
               double far_depth, FrameUniforms& uniforms);

    [[nodiscard]] unsigned parallel_count() const { return parallel_count_; }
    [[nodiscard]] unsigned local_count() const { return local_count_; }
    [[nodiscard]] bool clustered() const { return clustered_; }
    /// Whether any light skips some layer.
    [[nodiscard]] bool layered() const { return layered_; }

    [[nodiscard]] std::span<const LightUniforms> cluster_lights() const { return cluster_lights_; }
    /// For each cluster, and one more, where its list starts in this same array; then the lists of light numbers.
    [[nodiscard]] std::span<const std::uint32_t> cluster_lists() const { return cluster_lists_; }

private:
    struct Candidate {
        LightUniforms uniforms;
        float reach;  ///< Infinite if it lights everything.
    };

    void fill_clusters(const Lens& lens, double near_depth, double far_depth, FrameUniforms& uniforms);

    unsigned parallel_count_ = 0;
    unsigned local_count_ = 0;
    bool clustered_ = false;
    bool layered_ = false;
    FlatArray<Candidate> candidates_;
    FlatArray<LightUniforms> cluster_lights_;
    FlatArray<std::uint32_t> cluster_lists_;
};

}  // namespace dio
