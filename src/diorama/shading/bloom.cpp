#include "diorama/shading/bloom.h"

#include "diorama/shading/image_steps.h"

namespace dio {
namespace {

const LazyShader excess_shader("Bloom's excess",
#include "bloom_excess.glsl.inc"
);
const LazyShader spread_shader("Bloom's spread",
#include "bloom_spread.glsl.inc"
);
const LazyShader bloom_shader("Bloom",
#include "bloom.glsl.inc"
);

SharedImage add_light_image(Frame& frame, ShaderCall call, Size size) {
    return frame.add_image({.call = std::move(call), .size = size, .storage = TextureStorage::float16});
}

/// The mean of an image and of `levels` further ones, each twice as soft as the last. The number need not be whole.
SharedImage spread(Frame& frame, const StepImage& source, float levels) {
    if (levels <= 0) return source.image;
    const auto soften = [&](const SharedImage& image, float texels, float share, Size size) {
        return add_light_image(
            frame,
            {spread_shader, {texels, share, 0, 0}, {smooth_input("wide", image), smooth_input("own", source.image)}},
            size);
    };
    const Size half = scaled_size(source.size, 0.5F);
    const SharedImage wide = spread(frame, {soften(source.image, 0.9F, 1, half), half}, levels - 1);
    return soften(wide, 0.6F, levels / (levels + 1), source.size);
}

}  // namespace

void Bloom::apply(Node& /*node*/, Frame& frame) const {
    check_properties(*this);
    if (strength == 0) return;
    const Size size = scaled_size(frame.size(), frame.size().height < 400 ? 0.5F : 0.25F);
    const SharedImage excess =
        add_light_image(frame, {excess_shader, {threshold, frame.contents().post_effects.empty() ? 0 : 1, 0, 0}}, size);
    const SharedImage glow = spread(frame, {excess, size}, std::log2(radius * static_cast<float>(size.height)));
    frame.post_process(bloom_shader, to_linear(tint) * strength, {smooth_input("glow", glow)});
}

void Bloom::describe(PropertyList<Bloom>& list) {
    list.name("Bloom", "Spreads the light of what is brighter than white.");
    list.add("strength", &Bloom::strength, "The share of the excess that is spread.", {.at_least = 0, .at_most = 100});
    list.add("threshold", &Bloom::threshold, "Light up to this does not bloom; white is 1.", {.at_least = 0});
    list.add("radius", &Bloom::radius, "As a share of the picture's height.", {.at_least = 0.001F, .at_most = 1});
    list.add("tint", &Bloom::tint, "Multiplies the glow.", unit_range);
}

}  // namespace dio
