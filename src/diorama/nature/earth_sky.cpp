#include "diorama/nature/earth_sky.h"

#include <algorithm>

#include "diorama/nature/daylight.h"
#include "diorama/nature/node_state.h"
#include "diorama/nature/relief_image.h"
#include "diorama/nature/star_chart.h"
#include "diorama/shading/image_steps.h"

namespace dio {
namespace {

class EarthState final : public nature::State {
public:
    Step step(Object& properties, double seconds) override {
        auto& sky = unbox<EarthSky>(properties);
        if (sky.sun_speed == 0) return Step::still;
        // Degrees along the sun's circle, from the pole that it is leaving.
        const double sign = sky.sun_speed > 0 ? 1 : -1;
        const double along = std::fmod(90 + sign * sky.sun_elevation + std::abs(sky.sun_speed) * seconds, 360.0);
        sky.sun_elevation = static_cast<float>(sign * (90 - std::abs(along - 180)));
        if (along >= 180) {
            sky.sun_speed = -sky.sun_speed;
            if (!at_pole) turn(sky);
        }
        at_pole = std::abs(sky.sun_elevation) == 90;
        return Step::moved;
    }

    void follow(Object& properties) override {
        auto& sky = unbox<EarthSky>(properties);
        if (!std::exchange(at_pole, std::abs(sky.sun_elevation) == 90) && at_pole) turn(sky);
    }

    std::shared_ptr<nature::StarChart> chart;
    bool at_pole = false;

private:
    static void turn(EarthSky& sky) {
        if (sky.turn_at_poles) sky.sun_azimuth = std::fmod(sky.sun_azimuth + 180, 360.0F);
    }
};

Color color_of_light(const Vec3& light) { return from_linear({glm::clamp(light, 0.0F, 1.0F), 1}); }

void light_scene(const EarthSky& sky, const nature::Daylight& day, const Mat3& turn, Frame& frame) {
    const float peak = std::max({day.direct.r, day.direct.g, day.direct.b, 1e-6F});
    frame.add_light({.kind = LightKind::parallel,
                     .color = color_of_light(day.direct / peak),
                     .intensity = peak * sky.light,
                     .direction = -(day.toward * turn),
                     .shadows = sky.shadows && day.toward.y > 0},
                    {});
    frame.settings().ambient = color_of_light(day.ambient * sky.light);
}

/// A view has one color of fog, so it gets the horizon's straight ahead.
Color horizon_ahead(const nature::Daylight& day, const Vec3& forward, float exposure) {
    const float side = 0.5F + 0.4F * dot(Vec2(forward.x, forward.z), Vec2(day.toward.x, day.toward.z));
    const Vec3 light = (day.horizon + day.afterglow * (side * side * side * side)) * exposure;
    return color_of_light(light / std::max({light.r, light.g, light.b, 1.0F}) * 0.94F);
}

}  // namespace

Vec3 sun_direction(const EarthSky& sky) { return Star{180 - sky.sun_azimuth, sky.sun_elevation}.direction(); }

std::shared_ptr<Driver> make_driver(const EarthSky& sky, const Driver* previous) {
    const auto* before = dynamic_cast<const EarthState*>(previous);
    auto state = std::make_shared<EarthState>();
    state->chart = nature::StarChart::of(sky.stars, before != nullptr ? before->chart : nullptr);
    state->at_pole = before != nullptr ? before->at_pole : std::abs(sky.sun_elevation) == 90;
    state->follows = true;
    state->animated = sky.sun_speed != 0 || sky.stars.twinkle || (sky.clouds > 0 && sky.wind != 0);
    return state;
}

void EarthSky::draw(Node& node, Frame& frame) const {
    if (frame.view().data) return;
    constexpr const char* code =
#include "earth_sky.glsl.inc"
        ;
    static const SharedShader by_day = nature::sky_shader("EarthSky", code, false);
    static const SharedShader by_night = nature::sky_shader("EarthSky", code, true);
    const nature::Daylight day = nature::daylight_of(*this);
    const Mat3 turn = nature::turn_into(node);
    if (light > 0) light_scene(*this, day, turn, frame);

    ViewSettings& settings = frame.settings();
    const Color horizon = horizon_ahead(day, turn * frame.lens().forward(), settings.exposure);
    if (fog && settings.fog.mode == FogMode::none)
        settings.fog = {.mode = FogMode::exponential, .end = 60000 / std::sqrt(turbidity), .density = 2.2F};
    if (fog) settings.fog.color = horizon;

    const Vec4 shape(22 / std::sqrt(turbidity), clouds > 0 ? 0.82F - 0.7F * clouds : 2,
                     glm::fract(frame.time() * wind * 0.0012), 0);
    Uniforms uniforms{{"sky_turn", turn},
                      {"sky_sun", day.toward},
                      {"sky_rim", Vec3(horizon.r, horizon.g, horizon.b)},
                      {"sky_lights", std::array{day.zenith, day.horizon, day.afterglow, day.halo, day.disk, day.deep,
                                                day.cloud_light, day.cloud_shade}},
                      {"sky_clouds", Texture{.image = nature::cloud_relief(), .filter = Filter::linear}}};
    nature::StarChart& chart = *nature::state_of<EarthState, EarthSky>(node).chart;
    const float starlight = chart.empty() ? 0 : (fade_stars ? day.darkness : 1);
    if (starlight > 0) chart.add_uniforms(stars, starlight, uniforms);
    frame.set_backdrop({starlight > 0 ? by_night : by_day, shape, std::move(uniforms)});
}

void EarthSky::describe(PropertyList<EarthSky>& list) {
    using T = EarthSky;
    list.name("EarthSky", "The Earth's sky, which lights the scene and colors its fog.");
    list.add("sun_elevation", &T::sun_elevation, "Degrees above the horizon.", {.at_least = -90, .at_most = 90});
    list.add("sun_azimuth", &T::sun_azimuth, "Degrees from north (-Z) toward east (+X).");
    list.add("sun_speed", &T::sun_speed, "Degrees of elevation a second.", {.at_least = -1e4, .at_most = 1e4});
    list.add("turn_at_poles", &T::turn_at_poles, "Turns the sun by 180 degrees when it reaches 90 or -90.");
    list.add("turbidity", &T::turbidity, "How hazy the air is.", {.at_least = 1, .at_most = 120});
    list.add("sky_color", &T::sky_color, "Overhead, by day.");
    list.add("haze_color", &T::haze_color, "At the horizon, by day.");
    list.add("night_color", &T::night_color);
    list.add("deep_color", &T::deep_color, "Below the horizon, by day.");
    list.add("sun_dawn_color", &T::sun_dawn_color);
    list.add("sun_zenith_color", &T::sun_zenith_color);
    list.add("clouds", &T::clouds, "How much of the sky they cover.", unit_range);
    list.add("wind", &T::wind, "How fast the clouds drift.", {.at_least = -1000, .at_most = 1000});
    list.add("stars", &T::stars);
    list.add("fade_stars", &T::fade_stars, "False shows them by day too.");
    list.add("light", &T::light, "Multiplies its light; 0 leaves the scene's alone.", {.at_least = 0, .at_most = 100});
    list.add("shadows", &T::shadows, "Of the sun and the moon.");
    list.add("fog", &T::fog, "Colors the view's fog, and makes one if there is none.");
}

}  // namespace dio
