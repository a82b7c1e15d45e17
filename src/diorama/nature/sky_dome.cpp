#include "diorama/nature/sky_dome.h"

#include <algorithm>

#include "diorama/nature/node_state.h"
#include "diorama/nature/star_chart.h"
#include "diorama/shading/image_steps.h"

namespace dio {
namespace {

struct DomeState final : nature::State {
    std::shared_ptr<nature::StarChart> chart;
    SharedImage shades;
};

Color band_color(std::span<const SkyBand> bands, float elevation) {
    Vec4 color(0);
    float nearest = 360;
    for (const SkyBand& band : bands) {
        const float within = std::clamp(elevation, std::min(band.start, band.stop), std::max(band.start, band.stop));
        if (std::abs(within - elevation) > nearest) continue;
        nearest = std::abs(within - elevation);
        const float share = band.stop == band.start ? 0 : (within - band.start) / (band.stop - band.start);
        color = mix(std::bit_cast<Vec4>(band.start_color), std::bit_cast<Vec4>(band.stop_color), share);
    }
    return std::bit_cast<Color>(color);
}

/// Along it runs sin / (|sin| + cos) of the elevation, which a shader finds faster than the angle.
Image shades_of(std::span<const SkyBand> bands) {
    constexpr int width = 2048;
    Image image({width, 1});
    for (int x = 0; x < width; ++x) {
        const float place = static_cast<float>(2 * x + 1) / width - 1;
        image.at(x, 0) = to_rgba8(band_color(bands, degrees(std::atan2(place, 1 - std::abs(place)))));
    }
    return image;
}

}  // namespace

std::shared_ptr<Driver> make_driver(const SkyDome& dome, const Driver* previous) {
    const auto* before = dynamic_cast<const DomeState*>(previous);
    auto state = std::make_shared<DomeState>();
    state->chart = nature::StarChart::of(dome.stars, before != nullptr ? before->chart : nullptr);
    state->shades = share(shades_of(dome.bands));
    state->animated = dome.stars.twinkle;
    return state;
}

void SkyDome::draw(Node& node, Frame& frame) const {
    constexpr const char* code =
#include "sky_dome.glsl.inc"
        ;
    static const SharedShader plain = nature::sky_shader("SkyDome", code, false);
    static const SharedShader starry = nature::sky_shader("SkyDome", code, true);
    const auto& state = nature::state_of<DomeState, SkyDome>(node);
    Uniforms uniforms{smooth_input("dome_shades", state.shades), {"sky_turn", nature::turn_into(node)}};
    if (!state.chart->empty()) state.chart->add_uniforms(stars, 1, uniforms);
    frame.set_backdrop(
        {state.chart->empty() ? plain : starry, std::bit_cast<Vec4>(frame.settings().background), std::move(uniforms)});
}

void SkyBand::describe(PropertyList<SkyBand>& list) {
    constexpr Range elevation{.at_least = -90, .at_most = 90};
    list.name("SkyBand", "A ring of sky between two elevations.");
    list.add("start", &SkyBand::start, "Degrees above the horizon.", elevation);
    list.add("stop", &SkyBand::stop, "Degrees above the horizon.", elevation);
    list.add("start_color", &SkyBand::start_color);
    list.add("stop_color", &SkyBand::stop_color);
}

void SkyDome::describe(PropertyList<SkyDome>& list) {
    list.name("SkyDome", "A sky of colored bands and stars.");
    list.add("bands", &SkyDome::bands, "Later ones cover earlier ones.");
    list.add("stars", &SkyDome::stars);
}

}  // namespace dio
