#include "diorama/shading/filters.h"

#include "diorama/shading/image_steps.h"

namespace dio {
namespace {

constexpr const char* brightness_code =
#include "brightness.glsl.inc"
    ;
const LazyShader grayscale_shader("Grayscale",
#include "grayscale.glsl.inc"
                                  , brightness_code);
const LazyShader thermal_shader("Thermal",
#include "thermal.glsl.inc"
                                , brightness_code);
const LazyShader dream_shader("Dream",
#include "dream.glsl.inc"
                              , brightness_code);
const LazyShader night_vision_shader("NightVision",
#include "night_vision.glsl.inc"
                                     , brightness_code);
const LazyShader square_means_shader("Pixelate's means",
#include "square_means.glsl.inc"
);
const LazyShader pixelate_shader("Pixelate",
#include "pixelate.glsl.inc"
);
const LazyShader posterize_shader("Posterize",
#include "posterize.glsl.inc"
);
const LazyShader ice_shader("Frost's ice",
#include "ice.glsl.inc"
);
const LazyShader frost_shader("Frost",
#include "frost.glsl.inc"
);
const LazyShader distortion_shader("Distortion",
#include "distortion.glsl.inc"
);

}  // namespace

void Grayscale::apply(Node& /*node*/, Frame& frame) const {
    check_properties(*this);
    frame.post_process(grayscale_shader, Vec4(amount));
}

void Grayscale::describe(PropertyList<Grayscale>& list) {
    list.name("Grayscale", "Takes the color out of the picture, and keeps its brightness.");
    list.add("amount", &Grayscale::amount, "0 leaves the picture as it is.", unit_range);
}

void Thermal::apply(Node& /*node*/, Frame& frame) const {
    check_properties(*this);
    frame.post_process(thermal_shader, Vec4(amount));
}

void Thermal::describe(PropertyList<Thermal>& list) {
    list.name("Thermal", "Shows brightness as a thermal camera shows heat.");
    list.add("amount", &Thermal::amount, "0 leaves the picture as it is.", unit_range);
}

void Dream::apply(Node& /*node*/, Frame& frame) const {
    check_properties(*this);
    frame.post_process(dream_shader, Vec4(amount),
                       {smooth_input("soft", blurred(frame, {nullptr, frame.size()}, radius).image)});
}

void Dream::describe(PropertyList<Dream>& list) {
    list.name("Dream", "A soft, pale glow that thickens toward the edges.");
    list.add("amount", &Dream::amount, "0 leaves the picture as it is.", unit_range);
    list.add("radius", &Dream::radius, "Of the glow, as a share of the picture's height.", unit_range);
}

void NightVision::apply(Node& /*node*/, Frame& frame) const {
    check_properties(*this);
    frame.post_process(night_vision_shader, {gain, noise, vignette, std::fmod(std::floor(frame.time() * 30), 251)});
}

void NightVision::describe(PropertyList<NightVision>& list) {
    list.name("NightVision", "Amplifies the picture in grainy green, as seen through goggles.");
    list.add("gain", &NightVision::gain, "Multiplies the brightness of dark things.", {.at_least = 0, .at_most = 100});
    list.add("noise", &NightVision::noise, "How grainy it is.", unit_range);
    list.add("vignette", &NightVision::vignette, "How dark it is outside the eyepieces.", unit_range);
}

void Pixelate::apply(Node& /*node*/, Frame& frame) const {
    check_properties(*this);
    const Size size = frame.size();
    const int side = std::max((size.height + rows / 2) / rows, 1);
    const Size squares{(size.width + side - 1) / side, (size.height + side - 1) / side};
    const SharedImage means =
        frame.add_image({.call = {square_means_shader, Vec4(static_cast<float>(side))}, .size = squares});
    frame.post_process(pixelate_shader, Vec4(static_cast<float>(side)), {smooth_input("means", means)});
}

void Pixelate::describe(PropertyList<Pixelate>& list) {
    list.name("Pixelate", "Shows the picture as large squares, each of its mean color.");
    list.add("rows", &Pixelate::rows, "Squares in the picture's height, as nearly as whole pixels allow.",
             {.at_least = 1, .at_most = 16384});
}

void Posterize::apply(Node& /*node*/, Frame& frame) const {
    check_properties(*this);
    frame.post_process(posterize_shader, Vec4(static_cast<float>(levels - 1)));
}

void Posterize::describe(PropertyList<Posterize>& list) {
    list.name("Posterize", "Leaves each channel only a few values.");
    list.add("levels", &Posterize::levels, "Values of each channel, with none and full.",
             {.at_least = 2, .at_most = 256});
}

void Frost::apply(Node& /*node*/, Frame& frame) const {
    check_properties(*this);
    // The ice never changes, so it is drawn once.
    static const SharedImage ice_image = drawn_image();
    const SharedImage ice =
        frame.add_image({.call = {ice_shader}, .size = {512, 512}, .output = ice_image, .revision = 1});
    frame.post_process(frost_shader, {amount, grain, 0, 0},
                       {{"ice", Texture{.image = ice, .filter = Filter::linear}},
                        smooth_input("soft", blurred(frame, {nullptr, frame.size()}, 0.012F).image)});
}

void Frost::describe(PropertyList<Frost>& list) {
    list.name("Frost", "Shows the picture through a frosted pane, which is clearest in the middle.");
    list.add("amount", &Frost::amount, "How far the ice has grown.", unit_range);
    list.add("grain", &Frost::grain, "Multiplies the size of the crystals.", {.at_least = 0.1, .at_most = 10});
}

void Distortion::apply(Node& /*node*/, Frame& frame) const {
    check_properties(*this);
    frame.post_process(distortion_shader, {amount, 2 * pi * waves, 2 * pi * std::fmod(frame.time() * speed, 1), 0});
}

void Distortion::describe(PropertyList<Distortion>& list) {
    list.name("Distortion", "Makes the picture ripple, as hot air or water does.");
    list.add("amount", &Distortion::amount, "How far it moves, as a share of the picture's height.",
             {.at_least = 0, .at_most = 0.25});
    list.add("waves", &Distortion::waves, "Waves in the picture's height.", {.at_least = 0, .at_most = 1000});
    list.add("speed", &Distortion::speed, "Waves that pass in a second.", {.at_least = -100, .at_most = 100});
}

}  // namespace dio
