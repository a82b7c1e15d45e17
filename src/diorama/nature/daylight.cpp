#include "diorama/nature/daylight.h"

namespace dio::nature {

Daylight daylight_of(const EarthSky& sky) {
    const auto linear = [](const Color& color) { return Vec3(to_linear(color)); };
    const auto risen = [&](float from, float to) { return glm::smoothstep(from, to, sky.sun_elevation); };
    constexpr float last_glow = -12;
    const float twilight = risen(last_glow, 4);
    const float day = twilight * twilight * (0.42F + 0.58F * risen(0, 22));
    const float high = risen(-2, 24);
    const float moon = 1 - risen(last_glow - 10, last_glow);
    const float murk = sky.turbidity / 120;
    const Vec3 night = linear(sky.night_color);
    const Vec3 haze = linear(sky.haze_color);
    const Vec3 dawn = linear(sky.sun_dawn_color);
    const Vec3 gold = mix(dawn, linear(sky.sun_zenith_color), 0.2F) * Vec3(1, 1.08F, 0.4F);
    const Vec3 sun = mix(dawn, linear(sky.sun_zenith_color), std::sqrt(risen(0, 34)));
    const Vec3 moonlight = Vec3(0.55F, 0.7F, 1) * moon;
    const Vec3 zenith = mix(linear(sky.sky_color), haze, 0.6F * murk * murk);
    // Away from a low sun, its red and the sky's blue make a pale gray.
    const Vec3 horizon = mix(0.72F * haze + 0.28F * gold, haze, high);

    return {.toward = sky.sun_elevation > last_glow ? sun_direction(sky) : -sun_direction(sky),
            .zenith = night + mix(mix(zenith, haze, 0.1F), zenith, high) * day,
            .horizon = 2.6F * night + horizon * day,
            .afterglow = (mix(dawn, gold, twilight) * 1.1F - 0.55F * day * haze) * (twilight * (1 - high)),
            .halo = sun * (risen(-6, 2) * (0.55F + murk)) + moonlight * 0.05F,
            .disk = sun * (24 * risen(-3, 0)) + sqrt(moonlight) * 1.3F,
            .deep = night + linear(sky.deep_color) * day,
            .cloud_light = 3.0F * night +
                           mix(mix(dawn, gold, twilight) + 0.12F * haze, Vec3(1.02F), high) * risen(-9, 3) +
                           moonlight * 0.025F,
            .cloud_shade = 1.5F * night + mix(horizon, Vec3(0.55F), 0.5F * high) * (0.8F * day),
            .direct = sun * (1.45F * risen(-1, 6) * (1 - 0.45F * murk)) + moonlight * 0.24F,
            .ambient = 3.0F * night + Vec3(0.075F, 0.095F, 0.15F) * (1 - 0.6F * day) +
                       (mix(zenith, haze, 0.6F) + gold * (0.3F * (1 - high))) * (0.5F * std::sqrt(day)),
            .darkness = 1 - risen(-11, -2)};
}

}  // namespace dio::nature
