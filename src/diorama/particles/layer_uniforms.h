#pragma once

#include "diorama/particles/layer.h"
#include "diorama/render/frame.h"

namespace dio::particles {

/// Mirrors Layer in shaders/speck_vertex.glsl. Colors are linear.
struct LayerUniforms {
    struct Lamp {
        Vec4 place;  ///< From the eye. W: one over its range squared.
        Vec4 color;
        Vec4 cone;
        Vec4 attenuation;
    };

    Vec4 inner;
    Vec4 outer;
    Vec4 inner_end;
    Vec4 outer_end;
    Vec4 size;     ///< Half the width and height, growth, and spread.
    Vec4 turning;  ///< Radians of the angle at birth and of the turn in a life, at most; nothing; stretch.
    Vec4 fading;   ///< How fast it fades in, whether it fades out, how much it covers, and one over its softness.
    Vec4 cells;    ///< The first, and their number.
    Vec4 even_light{1};
    Vec4 sun_color{0};
    Vec4 to_sun{0};
    std::array<Lamp, 2> lamps{};  ///< The strongest. The others are part of the even light.
};

[[nodiscard]] LayerUniforms uniforms_of(const Layer& layer, const Frame& frame);

}  // namespace dio::particles
