#pragma once

#include "diorama/core/flat_array.h"
#include "diorama/render/lens.h"
#include "diorama/render/uniforms.h"
#include "diorama/render/variant.h"

namespace dio {

struct LocalLight {
    LightUniforms uniforms;
    float reach;  ///< Infinite if it lights everything.
    ShadowSource shadow;
};

/// Lists the lights that reach each cluster: a cell of the picture and a range of depth.
///
/// A software driver pays dearly for each texel that a shader fetches. So if all the lights are plain lamps, which
/// differ only in place, color and range, each list holds its lamps themselves, packed into one texel each.
class LightClusters {
public:
    /// Of the lights in view, this many nearest ones shine.
    static constexpr std::size_t most_lights = 4096;

    /// Thins and reorders `lights`. The depths bound what is drawn. Returns whether the lamps are packed.
    bool build(FlatArray<LocalLight>& lights, const Lens& lens, double near_depth, double far_depth,
               FrameUniforms& uniforms);

    /// Six texels for each light, or else the packed lamps of all lists.
    [[nodiscard]] std::span<const glm::uvec4> lights() const { return texels_; }
    /// For each cluster, and one more, where its list starts: among the packed lamps, or else in this same array,
    /// which then goes on with the lists of light numbers.
    [[nodiscard]] std::span<const std::uint32_t> lists() const { return lists_; }

private:
    /// Neighboring clusters that one light reaches.
    struct Run {
        std::uint32_t first;
        std::uint16_t length;
        std::uint16_t light;
    };

    /// Returns false, at once, when the lists grow past `most_entries`.
    bool find_runs(std::span<const LocalLight> lights, const Lens& lens, Vec2 depths, glm::ivec3 grid,
                   std::size_t most_entries, FrameUniforms& uniforms);

    FlatArray<Run> runs_;
    FlatArray<glm::uvec4> packed_;
    FlatArray<glm::uvec4> texels_;
    FlatArray<std::uint32_t> lists_;
};

}  // namespace dio
