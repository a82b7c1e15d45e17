#include "diorama/render/lighting.h"

#include <algorithm>

namespace dio {
namespace {

Vec3 attenuation_of(const Light& light) { return light.attenuation == Vec3(0) ? Vec3(1, 0, 0) : light.attenuation; }

LightUniforms to_uniforms(const PlacedLight& placed, const DVec3& eye, const LightShadow& shadow) {
    const Light& light = placed.light;
    const Vec3 color = Vec3(to_linear(light.color)) * light.intensity;
    LightUniforms result{
        .place = {placed.placement.origin - eye, light.range > 0 ? 1 / (light.range * light.range) : 0},
        .color = {color, light.lit_layers},
        .specular = {color * Vec3(to_linear(light.specular)), light.baked ? 0 : 1},
        .cone = {0, 0, 0, 1},
        .attenuation = {attenuation_of(light), 0},
        .shadow = shadow.words};
    if (light.kind == LightKind::parallel) {
        result.place = {-direction_of(placed), 0};
        result.attenuation = {1, 0, 0, 0};
        if (shadow.source == ShadowSource::map) {
            result.cone = {shadow.axes[0], 0};
            result.attenuation = {shadow.axes[1], 0};
        }
    } else if (light.kind == LightKind::spot) {
        const float outer = std::cos(radians(light.cone));
        const float scale = 1 / std::max(std::cos(radians(light.cone * (1 - light.softness))) - outer, 1e-4F);
        result.cone = Vec4(-direction_of(placed), -outer) * scale;
    }
    return result;
}

void note_shadow(Variant& variant, std::size_t place, ShadowSource source) {
    variant.lights.shadows |= static_cast<unsigned>(source) << (2 * place);
}

ProjectorUniforms to_projector(const PlacedLight& placed, const Slide& slide, LightUniforms light) {
    const Mat3& basis = placed.placement.basis;
    const auto row = [&](const Vec3& axis) { return Vec4(axis, -dot(axis, Vec3(light.place))); };
    const Vec4 depth = row(direction_of(placed));
    const Vec4 across = row(normalize_or(basis[0], {1, 0, 0})) / (2 * slide.half_size.x);
    const Vec4 down = row(-normalize_or(basis[1], {0, 1, 0})) / (2 * slide.half_size.y);
    return {light, {across + depth / 2.0F, down + depth / 2.0F, depth}};
}

void set_ambient(const ViewSettings& settings, const Vec3& from_lights, FrameUniforms& uniforms) {
    const Vec3 sky = settings.environment ? Vec3(0) : Vec3(to_linear(settings.ambient));
    uniforms.lighting.ambient = {sky * (1 + settings.ambient_from_below) / 2.0F + from_lights,
                                 settings.environment_intensity};
    uniforms.lighting.ambient_slope = {sky * (1 - settings.ambient_from_below) / 2.0F, settings.exposure};
}

}  // namespace

void Lighting::build(const Frame& frame, std::span<const LightShadow> shadows, double near_depth, double far_depth,
                     FrameUniforms& uniforms, Variant& variant) {
    const ViewSettings& settings = frame.settings();
    const Lens& lens = frame.lens();
    const auto& slides = frame.contents().slides;
    LightCode& code = variant.lights;
    candidates_.clear();
    Vec3 ambient(0);
    const auto add = [&](const PlacedLight& placed, const LightShadow& shadow, const Slide* slide) {
        LightUniforms light = to_uniforms(placed, lens.eye, shadow);
        variant.set(Feature::light_layers, placed.light.lit_layers != all_layers);
        if (shadow.source == ShadowSource::map)
            code.shadow_taps = static_cast<std::uint8_t>(settings.quality.shadow_softness);
        ambient += Vec3(to_linear(placed.light.ambient));
        if (slide != nullptr) {
            note_shadow(variant, 2 * most_direct_lights + code.projectors, shadow.source);
            code.painting_slides |= (slide->paints ? 1U : 0U) << code.projectors;
            uniforms.projectors.at(code.projectors++) = to_projector(placed, *slide, light);
        } else if (placed.light.kind != LightKind::parallel) {
            candidates_.push_back({light, reach_of(placed.light, settings.exposure), shadow.source});
        } else if (code.parallel_lights < most_direct_lights) {
            note_shadow(variant, code.parallel_lights, shadow.source);
            uniforms.lighting.parallel_lights.at(code.parallel_lights++) = light;
        } else {
            light.place *= 1e15F;  // A lamp this far off has parallel rays.
            candidates_.push_back({light, unbounded, shadow.source});
        }
    };
    for (std::size_t at = 0; at < frame.lights().size(); ++at) {
        const bool projects = code.projectors < slides.size() && slides[code.projectors].first == at;
        add(frame.lights()[at], shadows.empty() ? LightShadow{} : shadows[at],
            projects ? &slides[code.projectors].second : nullptr);
    }
    const bool unlit = frame.lights().size() == slides.size();
    if (unlit && !settings.environment) {
        for (Light light : default_lights) {
            light.baked = true;
            add({light, {glm::mat3_cast(frame.view().lit_from.value_or(lens.rotation))}}, {}, nullptr);
        }
    }
    set_ambient(settings, ambient, uniforms);
    // The default lights stand for a studio's soft boxes, which a metal would mirror all over.
    if (!settings.environment) uniforms.lighting.ambient.w = unlit ? 2.8F : 1;

    add_local_lights(uniforms, variant);
    uniforms.light_counts = {code.parallel_lights, code.local_lights, 0, 0};
    if (variant.has(Feature::clustered_lights))
        variant.set(Feature::plain_lamps, clusters_.build(candidates_, lens, near_depth, far_depth, uniforms));
}

void Lighting::add_local_lights(FrameUniforms& uniforms, Variant& variant) {
    // The choice goes by the lights in the scene, not those in view, so that moving never changes shaders.
    const auto casts = [](const LocalLight& candidate) { return candidate.shadow != ShadowSource::none; };
    const bool all_fit = candidates_.size() <= most_direct_lights;
    const bool casters_fit = std::cmp_less_equal(std::ranges::count_if(candidates_, casts), most_direct_lights);
    std::size_t kept = 0;
    for (const LocalLight& candidate : candidates_) {
        if (all_fit || (casters_fit && casts(candidate))) {
            note_shadow(variant, most_direct_lights + variant.lights.local_lights, candidate.shadow);
            uniforms.lighting.local_lights.at(variant.lights.local_lights++) = candidate.uniforms;
            continue;
        }
        variant.set(Feature::clustered_lights);
        variant.set(Feature::cluster_maps, candidate.shadow == ShadowSource::map);
        variant.set(Feature::cluster_masks, candidate.shadow == ShadowSource::mask);
        candidates_[kept++] = candidate;
    }
    candidates_.resize(kept);
}

}  // namespace dio
