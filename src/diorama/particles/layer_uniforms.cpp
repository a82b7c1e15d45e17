#include "diorama/particles/layer_uniforms.h"

#include <algorithm>
#include <numbers>

#include "diorama/core/angles.h"
#include "diorama/particles/shapes.h"

namespace dio::particles {
namespace {

/// A cloud scatters light all round, where a wall that faces the light throws it all back.
constexpr float scattered = 0.6F;

float strength(const Vec3& light) { return light.r + light.g + light.b; }

Vec3 shining(const PlacedLight& placed) {
    const Vec3 direction = placed.placement.basis * placed.light.direction;
    return length(direction) > 0 ? normalize(direction) : Vec3(0, -1, 0);
}

LayerUniforms::Lamp lamp_of(const PlacedLight& placed, const Vec3& color, const DVec3& eye) {
    const Light& light = placed.light;
    LayerUniforms::Lamp lamp{{placed.placement.origin - eye, light.range > 0 ? 1 / (light.range * light.range) : 0},
                             {color, 0},
                             {0, 0, 0, 1},
                             {light.attenuation == Vec3(0) ? Vec3(1, 0, 0) : light.attenuation, 0}};
    if (light.kind == LightKind::spot) {
        const float outer = std::cos(radians(light.cone));
        lamp.cone = Vec4(shining(placed), -outer) /
                    std::max(std::cos(radians(light.cone * (1 - light.softness))) - outer, 1e-4F);
    }
    return lamp;
}

/// What is left of a lamp at a distance.
Vec3 light_at(const LayerUniforms::Lamp& lamp, float gap) {
    const float used = std::min(gap * gap * lamp.place.w, 1.0F);
    const float fade = 1 - used * used;
    return Vec3(lamp.color) * fade * fade / std::max(dot(Vec3(lamp.attenuation), Vec3(1, gap, gap * gap)), 0.01F);
}

Vec3 mean_light(const EnvironmentAsset& environment) {
    Vec3 sum(0);
    for (const HdrImage& face : environment.reflections().back()) sum += face.at(face.width() / 2, face.height() / 2);
    return sum / 6.0F;
}

void add_lights(const Layer& layer, const Frame& frame, LayerUniforms& uniforms) {
    const ViewSettings& settings = frame.settings();
    const DVec3& eye = frame.lens().eye;
    Vec3 even = settings.environment ? mean_light(*settings.environment) * settings.environment_intensity
                                     : Vec3(to_linear(settings.ambient)) * (1 + settings.ambient_from_below) / 2.0F;
    if (frame.lights().empty() && !settings.environment) even += 0.65F;
    std::array<float, 2> strengths{};
    const auto evenly = [&](const LayerUniforms::Lamp& lamp) {
        const Vec3 way = Vec3(layer.box.center() - eye) - Vec3(lamp.place);
        const float gap = std::max(length(way), 1e-6F);
        const float in_cone = std::clamp(dot(lamp.cone, Vec4(way / gap, 1)), 0.0F, 1.0F);
        return light_at(lamp, gap) * in_cone * in_cone;
    };
    for (const PlacedLight& placed : frame.lights()) {
        const Light& light = placed.light;
        even += Vec3(to_linear(light.ambient));
        if ((light.lit_layers & layer.layers) == 0) continue;
        Vec3 color = Vec3(to_linear(light.color)) * light.intensity * scattered;
        if (light.kind == LightKind::parallel) {
            if (strength(color) > strength(uniforms.sun_color)) {
                color = std::exchange(uniforms.sun_color, Vec4(color, 0));
                uniforms.to_sun = Vec4(-shining(placed), 0);
            }
            even += color;
            continue;
        }
        LayerUniforms::Lamp lamp = lamp_of(placed, color, eye);
        const DVec3& origin = placed.placement.origin;
        float most = strength(
            light_at(lamp, static_cast<float>(distance(origin, glm::clamp(origin, layer.box.min, layer.box.max)))));
        for (std::size_t at = 0; at < strengths.size(); ++at) {
            if (most <= strengths.at(at)) continue;
            std::swap(most, strengths.at(at));
            std::swap(lamp, uniforms.lamps.at(at));
        }
        even += evenly(lamp);
    }
    uniforms.even_light = Vec4(even, 0);
}

}  // namespace

LayerUniforms uniforms_of(const Layer& layer, const Frame& frame) {
    const Emitter& look = layer.look;
    const auto linear = [&](const Color& color) { return to_linear(color) * Vec4(Vec3(look.brightness), 1); };
    const Color edge = look.edge_color.value_or(look.color);
    const bool line = look.look == ParticleLook::line;
    const bool turns = !line && (look.rotation_spread > 0 || (look.look == ParticleLook::puff && look.aspect == 1));
    // A line is thin even at an aspect of 1.
    const float wide = std::sqrt(look.aspect);
    LayerUniforms uniforms{
        .inner = linear(look.color),
        .outer = linear(edge),
        .inner_end = linear(look.end_color.value_or(look.color)),
        .outer_end = linear(look.end_color.value_or(edge)),
        .size = {look.size * wide * (line ? 0.1F : 1), look.size / wide, look.growth, line ? 0 : look.size_spread},
        .turning = {turns || line ? 2 * std::numbers::pi_v<float> : 0, turns ? look.rotation_spread * look.life : 0, 0,
                    layer.stretch},
        .fading = {look.fade == ParticleFade::in_and_out ? 8 : 0, look.fade == ParticleFade::none ? 0 : 1,
                   1 - look.glow, look.softness > 0 ? 1 / std::max(look.softness, 1e-6F) : 1e9F},
        .cells = {cells_of(look), 0, 0}};
    if (look.lit && frame.settings().lighting) add_lights(layer, frame, uniforms);
    return uniforms;
}

}  // namespace dio::particles
