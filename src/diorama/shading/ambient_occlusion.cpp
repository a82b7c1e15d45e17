#include "diorama/shading/ambient_occlusion.h"

#include "diorama/shading/image_steps.h"

namespace dio {
namespace {

constexpr const char* depths_code =
#include "occlusion_depths.glsl.inc"
    ;
const LazyShader occlusion_shader("AmbientOcclusion",
#include "occlusion.glsl.inc"
                                  , depths_code);
const LazyShader smoothing_shader("AmbientOcclusion's smoothing",
#include "occlusion_smoothing.glsl.inc"
                                  , depths_code);

}  // namespace

void AmbientOcclusion::apply(Node& /*node*/, Frame& frame) const {
    check_properties(*this);
    if (strength == 0) return;
    const Uniform depths{"depths", Texture{frame.depth_image(resolution), Wrap::clamp, Wrap::clamp, Filter::nearest}};
    SharedImage image =
        frame.add_image({.call = {occlusion_shader, {radius, strength, 0, 0}, {depths}}, .scale = resolution});
    for (const Vec2& axis : {Vec2(1, 0), Vec2(0, 1)}) {
        ShaderCall call{smoothing_shader, {radius, 0, axis}, {depths, smooth_input("rough", image)}};
        image = frame.add_image({.call = std::move(call), .scale = resolution});
    }
    frame.darken_ambient(image);
}

void AmbientOcclusion::describe(PropertyList<AmbientOcclusion>& list) {
    using T = AmbientOcclusion;
    list.name("AmbientOcclusion", "Darkens the ambient light in creases.");
    list.add("radius", &T::radius, "Meters; 0 for a tenth of the picture's height.", {.at_least = 0, .at_most = 1e9});
    list.add("strength", &T::strength, "0 turns it off.", {.at_least = 0, .at_most = 10});
    list.add("resolution", &T::resolution, "As a share of the picture's.", {.at_least = 0.1, .at_most = 1});
}

}  // namespace dio
