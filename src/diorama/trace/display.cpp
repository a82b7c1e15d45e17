#include "diorama/trace/display.h"

#include "diorama/trace/sampler.h"

namespace dio::trace {
namespace {

Vec3 neutral_curve(Vec3 light) {
    constexpr float knee = 0.76F;
    const float darkest = std::min(-largest(-light), 0.08F);
    light -= darkest - 6.25F * darkest * darkest;
    const float peak = std::max(largest(light), knee);
    const float new_peak = 1 - (1 - knee) * (1 - knee) / (peak + 1 - 2 * knee);
    const float kept = 1 / (0.15F * (peak - new_peak) + 1);
    return new_peak * (light * (kept / peak) + (1 - kept));
}

Vec3 aces_curve(const Vec3& light) {
    const Mat3 to_aces(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const Mat3 from_aces(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
    const Vec3 x = to_aces * light / 0.6F;
    return from_aces * ((x * (x + 0.0245786F) - 0.000090537F) / (x * (0.983729F * x + 0.4329510F) + 0.238081F));
}

Vec3 agx_curve(const Vec3& light) {
    const Mat3 to_2020(0.6274, 0.0691, 0.0164, 0.3293, 0.9195, 0.0880, 0.0433, 0.0113, 0.8956);
    const Mat3 from_2020(1.6605, -0.1246, -0.0182, -0.5876, 1.1329, -0.1006, -0.0728, -0.0083, 1.1187);
    const Mat3 inset(0.856627, 0.137319, 0.111898, 0.095121, 0.761242, 0.076799, 0.048252, 0.101439, 0.811302);
    const Mat3 outset(1.127101, -0.141330, -0.141330, -0.110607, 1.157824, -0.110607, -0.016494, -0.016494, 1.251936);
    Vec3 x = glm::clamp((log2(max(inset * (to_2020 * light), 1e-10F)) + 12.47393F) / 16.5F, 0.0F, 1.0F);
    x = (((((15.5F * x - 40.14F) * x + 31.96F) * x - 6.868F) * x + 0.4298F) * x + 0.1191F) * x - 0.00232F;
    return from_2020 * pow(max(outset * x, 1e-10F), Vec3(2.2F));
}

}  // namespace

Vec3 tone_mapped(Vec3 light, ToneMap map) {
    light = glm::clamp(light, 0.0F, 1e9F);
    if (map == ToneMap::neutral) light = neutral_curve(light);
    if (map == ToneMap::aces) light = aces_curve(light);
    if (map == ToneMap::agx) light = agx_curve(light);
    return glm::clamp(light, 0.0F, 1.0F);
}

float fog_amount(const Fog& fog, float gap) {
    if (fog.mode == FogMode::none) return 0;
    const float share = std::clamp((gap - fog.start) / (fog.end - fog.start), 0.0F, 1.0F);
    if (fog.mode == FogMode::linear) return share;
    const auto hidden = [&](float thickness) {
        return std::expm1(fog.mode == FogMode::exponential ? -thickness : -thickness * thickness);
    };
    return hidden(share * fog.density) / std::min(hidden(fog.density), -1e-30F);
}

}  // namespace dio::trace
