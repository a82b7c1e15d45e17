#include "diorama/trace/bsdf.h"

namespace dio::trace {
namespace {

constexpr float coat_reflectance = 0.04F;

/// The narrowest is the rasterizer's, so that a lamp's highlight is the same in both.
float width_of(float roughness) { return std::clamp(roughness * roughness, 0.003F, 1.0F); }

/// A shading normal may face away from the eye; this is the nearest that does not.
Vec3 turned_to_eye(const Vec3& normal, const Vec3& to_eye) {
    const float lack = 0.01F - dot(normal, to_eye);
    return lack > 0 ? normalize_or(normal + to_eye * lack, to_eye) : normal;
}

/// Airy's sum for a film over a base that reflects this much in air, at three wavelengths for each channel.
Vec3 film_reflectance(float facing, float ior, float nanometers, const Vec3& base) {
    const float inner = std::sqrt(std::max(1 - (1 - facing * facing) / (ior * ior), 0.0F));
    const float top = -std::sqrt(fresnel(facing, ior));
    const Vec3 root = sqrt(glm::clamp(base, 0.0F, 0.999F));
    const Vec3 base_ior = (1.0F + root) / (1.0F - root);
    const Vec3 bottom = (ior - base_ior) / (ior + base_ior);
    Vec3 sum(0);
    for (const float shift : {-28.0F, 0.0F, 28.0F}) {
        const Vec3 beat = 2 * top * bottom * cos(4 * pi * ior * nanometers * inner / (Vec3(610, 545, 455) + shift));
        sum += (top * top + bottom * bottom + beat) / max(1.0F + top * top * bottom * bottom + beat, 1e-6F);
    }
    return glm::clamp(sum / 3.0F, 0.0F, 1.0F);
}

}  // namespace

float fresnel(float cosine, float ratio) {
    const float square = 1 - (1 - cosine * cosine) / (ratio * ratio);
    if (!(square > 0)) return 1;
    const float inner = std::sqrt(square);
    const Vec2 amplitudes((cosine - ratio * inner) / (cosine + ratio * inner),
                          (ratio * cosine - inner) / (ratio * cosine + inner));
    return dot(amplitudes, amplitudes) / 2;
}

Bsdf::Bsdf(const Contact& contact, const Spot& spot, const TexturePlace& place, const Vec3& color, const Vec3& to_eye,
           float least_roughness)
    : to_eye_(to_eye) {
    const Body& body = *contact.body;
    const Look& look = *body.look;
    const Material& material = look.material;
    const Vec3 normal = turned_to_eye(
        bumped_normal(contact, spot, place, look.normal, material.normal_scale, material.normal_space), to_eye);
    axes_ = axes_around(normal);
    const Vec4 finish = glm::clamp(look.metallic_roughness(place), 0.0F, 1.0F);
    facets_.width = Vec2(width_of(std::max(body.roughness * finish.g, least_roughness)));
    if (const auto& anisotropy = material.anisotropy) {
        const Vec3 texel = look.anisotropy ? look.anisotropy(place) : Vec4(1, 0.5F, 1, 1);
        const Vec3 grain =
            texture_axes(contact, spot, look.normal) * Vec3(rotate(Vec2(texel) * 2.0F - 1.0F, anisotropy->rotation), 0);
        axes_[0] = normalize_or(grain - normal * dot(normal, grain), axes_[0]);
        axes_[1] = cross(normal, axes_[0]);
        const float strength = std::clamp(anisotropy->strength * texel.b, 0.0F, 1.0F);
        facets_.width.x = glm::mix(facets_.width.y, 1.0F, strength * strength);
    }
    eye_ = to_eye * axes_;

    if (material.shading == Shading::phong) {
        const bool back = contact.back && material.back;
        diffuse_ = color;
        highlight_ = to_linear(back ? material.back->specular : material.specular);
        shininess_ = back ? material.back->shininess : material.shininess;
        return;
    }
    if (look.is_solid()) {
        const float ior = std::max(material.ior, 1.0F);
        inside_ = contact.back;
        ratio_ = inside_ ? 1 / ior : ior;
    }
    if (inside_) {
        transmitted_ = Vec3(1);
        chances_ = {0, 0, 0, 1};
        return;
    }
    set_base(contact, place, color, body.metallic * finish.b);
    if (material.sheen) add_sheen(look, place);
    if (material.clear_coat) add_coat(contact, spot, place, least_roughness);
    chances_.x = mean(diffuse_) + mean(sheen_) / 2;
    chances_.w = mean(transmitted_);
    // A faint, sharp reflection needs more samples than its brightness would earn it.
    for (const int lobe : {1, 2}) chances_[lobe] = std::max(chances_[lobe], std::min(3 * chances_[lobe], 0.15F));
    chances_ /= std::max(dot(chances_, Vec4(1)), 1e-20F);
}

void Bsdf::set_base(const Contact& contact, const TexturePlace& place, const Vec3& color, float metallic) {
    const Look& look = *contact.body->look;
    const Material& material = look.material;
    const float amplitude = (material.ior - 1) / (material.ior + 1);
    Vec3 paint(amplitude * amplitude);
    Vec3 paint_grazing(material.ior == 1 ? 0 : 1);
    if (const auto& reflectance = material.reflectance) {
        const float weight = reflectance->weight * look.reflectance(place).a;
        paint = min(paint * reflectance->tint * Vec3(look.reflectance_tint(place)), 1.0F) * weight;
        paint_grazing *= weight;
    }
    Vec3 metal = color;
    Vec3 metal_grazing(1);
    if (const auto& film = material.iridescence) {
        const float thickness = glm::mix(film->thinnest, film->thickest, look.film_thickness(place).g);
        const float weight = thickness > 0 ? film->weight * look.film(place).r : 0;
        const auto cover = [&](Vec3& head_on, Vec3& grazing) {
            const Vec3 seen = film_reflectance(eye_.z, film->ior, thickness, head_on);
            head_on = mix(head_on, seen, weight);
            grazing = mix(grazing, seen, weight);
        };
        cover(paint, paint_grazing);
        cover(metal, metal_grazing);
    }

    // Turquin's scaling gives back the light that bounces among the facets more than once.
    const Vec2 albedo = facets_.albedo(eye_.z);
    const float lost = 1 / (albedo.x + albedo.y) - 1;
    const Vec3 paint_gain = 1.0F + paint * lost;
    const Vec3 metal_gain = 1.0F + metal * lost;
    head_on_ = mix(paint * paint_gain, metal * metal_gain, metallic);
    grazing_ = mix(paint_grazing * paint_gain, metal_grazing * metal_gain, metallic);
    chances_.y = mean(head_on_) * albedo.x + mean(grazing_) * albedo.y;
    const float entering = 1 - largest((paint * albedo.x + paint_grazing * albedo.y) * paint_gain);
    const float clear = look.is_glass() ? material.transmission->weight * look.transmission(place).r : 0;
    const Vec3 inner = color * ((1 - metallic) * std::max(entering, 0.0F));
    diffuse_ = inner * (1 - clear);
    transmitted_ = inner * clear;
}

void Bsdf::dim(float share) {
    for (Vec3* lobe : {&diffuse_, &head_on_, &grazing_, &transmitted_, &sheen_}) *lobe *= share;
    chances_.y *= share;
}

void Bsdf::add_sheen(const Look& look, const TexturePlace& place) {
    const Vec3 color = min(to_linear(look.material.sheen->color) * look.sheen(place), 1.0F);
    sheen_roughness_ = look.material.sheen->roughness * std::clamp(look.sheen_roughness(place).a, 0.0F, 1.0F);
    const float albedo = sheen_albedo(eye_.z, sheen_roughness_);
    dim(1 - largest(color) * std::min(albedo, 1.0F));
    sheen_ = color / std::max(albedo, 1.0F);
}

void Bsdf::add_coat(const Contact& contact, const Spot& spot, const TexturePlace& place, float least_roughness) {
    const Look& look = *contact.body->look;
    const ClearCoat& coat = *look.material.clear_coat;
    coat_ = coat.weight * std::clamp(look.coat(place).r, 0.0F, 1.0F);
    coat_axes_ = axes_around(turned_to_eye(
        bumped_normal(contact, spot, place, look.coat_normal, coat.normal_scale, NormalSpace::tangent), to_eye_));
    coat_facets_.width = Vec2(width_of(std::max(coat.roughness * look.coat_roughness(place).g, least_roughness)));
    chances_.z = coat_ * dot(coat_facets_.albedo(dot(coat_axes_[2], to_eye_)), Vec2(coat_reflectance, 1));
    dim(1 - chances_.z);
}

Scatter Bsdf::reflection(const Vec3& to_light) const {
    Scatter result;
    const Vec3 light = to_light * axes_;
    if (light.z > 0) {
        result = {.diffuse = diffuse_ * (light.z / pi), .density = chances_.x * light.z / pi};
        if (sheen_ != Vec3(0)) result.diffuse += sheen_ * sheen_lobe(eye_, light, sheen_roughness_);
    }
    if (chances_.y + chances_.z <= 0) return result;
    const Vec3 half = normalize_or(to_eye_ + to_light, normal());
    const float grazing = grazing_share(std::min(dot(half, to_eye_), 1.0F));
    const Vec2 lobe = facets_.reflection(eye_, light, half * axes_);
    result.specular = mix(head_on_, grazing_, grazing) * lobe.x;
    result.density += chances_.y * lobe.y;
    if (coat_ > 0) {
        const Vec2 shine = coat_facets_.reflection(to_eye_ * coat_axes_, to_light * coat_axes_, half * coat_axes_);
        result.specular += coat_ * glm::mix(coat_reflectance, 1.0F, grazing) * shine.x;
        result.density += chances_.z * shine.y;
    }
    return result;
}

Scatter Bsdf::lamp_reflection(const Vec3& to_light) const {
    Scatter result = reflection(to_light);
    if (highlight_ == Vec3(0)) return result;
    const float alignment = std::max(dot(normalize_or(to_eye_ + to_light, normal()), normal()), 1e-6F);
    const float fade = std::clamp(10 * dot(to_light, normal()), 0.0F, 1.0F);
    result.specular = highlight_ * (std::pow(alignment, shininess_) * fade / pi);
    return result;
}

Bounce Bsdf::cross_surface(const Vec2& chance, float choice) const {
    const auto through = [&](const Vec3& facet) {
        const Vec3 mirrored = reflect(-eye_, facet);
        if (ratio_ == 0) return std::pair(mirrored * Vec3(1, 1, -1), true);
        // From outside, the specular lobe has taken the reflected share already.
        if (inside_ && choice < fresnel(dot(eye_, facet), ratio_)) return std::pair(mirrored, false);
        return std::pair(glm::refract(-eye_, facet, 1 / ratio_), true);
    };
    const bool polished = facets_.width.x <= width_of(0);
    auto [direction, crosses] = through(polished ? Vec3(0, 0, 1) : facets_.sample_normal(eye_, chance));
    if ((direction.z < 0) != crosses) direction.z = -direction.z;
    return {.direction = axes_ * direction, .diffuse = transmitted_ / chances_.w, .crosses = crosses};
}

Bounce Bsdf::sample(Sampler& sampler) const {
    const Vec2 chance = sampler.pair();
    const Vec2 choice = chances_.x == 1 ? Vec2(0) : sampler.pair();
    if (choice.x >= 1 - chances_.w) return cross_surface(chance, choice.y);
    Bounce bounce{.scatters = choice.x < chances_.x};
    if (bounce.scatters) {
        bounce.direction = axes_ * cosine_direction(chance);
    } else if (choice.x < chances_.x + chances_.y || coat_ == 0) {
        bounce.direction = reflect(-to_eye_, axes_ * facets_.sample_normal(eye_, chance));
    } else {
        bounce.direction = reflect(-to_eye_, coat_axes_ * coat_facets_.sample_normal(to_eye_ * coat_axes_, chance));
    }
    const auto [diffuse, specular, density] = reflection(bounce.direction);
    if (!(density > 0)) return {};
    bounce.diffuse = diffuse / density;
    bounce.specular = specular / density;
    bounce.density = density;
    return bounce;
}

}  // namespace dio::trace
