#pragma once

#include "diorama/render/shadow_fit.h"
#include "diorama/render/shadow_maps.h"
#include "diorama/render/shadow_mask.h"

namespace dio {

/// How a light's shadow is found.
struct LightShadow {
    ShadowSource source = ShadowSource::none;
    /// The first map, or -1 less the mask's channel; one over a lamp's half size, negated if it has six maps;
    /// a lamp's near plane; and the strength.
    Vec4 words{0};
    std::array<Vec3, 2> axes{};  ///< Of a sun's maps.
};

/// The shadows of one picture, frame after frame.
class Shadows {
public:
    /// Of the lamps with maps, this many nearest ones cast.
    static constexpr std::size_t most_lamps = 32;

    /// Draws what has changed. `seen` is the picture's own list, and `sections` cut the casters.
    void draw(const DrawContext& drawing, const DrawList& seen, std::span<const Section> sections,
              FrameUniforms& uniforms);
    void bind(gfx::Device& device) const;
    /// For each of the frame's lights; empty if none casts.
    [[nodiscard]] std::span<const LightShadow> of_lights() const { return lights_; }
    void release(gfx::Device& device);

private:
    struct Job {
        const DrawContext& drawing;
        const DrawList& seen;
        std::span<const Section> sections;
        FrameUniforms& uniforms;
        int size;
    };

    void draw_suns(const Job& job);
    void draw_lamps(const Job& job);

    ShadowCasters casters_;
    ShadowMaps sun_maps_;
    ShadowMaps lamp_maps_;
    ShadowMask mask_;
    std::array<Cascades, most_direct_lights> cascades_;
    std::vector<LightShadow> lights_;
    /// Places among the frame's lights; those of suns with their place among the parallel ones.
    std::vector<std::pair<std::size_t, std::size_t>> suns_;
    std::vector<std::size_t> lamps_;
    std::vector<const PlacedLight*> masked_;
};

}  // namespace dio
