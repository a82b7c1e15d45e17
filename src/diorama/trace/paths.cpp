#include "diorama/trace/paths.h"

namespace dio::trace {
namespace {

/// As in the rasterizer, the default lights stand for soft boxes, which make the mirrored sky this much brighter.
constexpr float soft_box_gain = 2.8F;
/// Once a path has scattered, nothing is smoother than this. It trades sharp caustics for the absence of specks.
constexpr float scattered_roughness = 0.3F;
constexpr std::size_t most_lamps_at_once = 4;
/// Glass does not count among the bounces, but it too has a limit.
constexpr int most_surfaces = 320;

}  // namespace

struct PathFollower::Path {
    Beam beam;
    Sight sight = Sight::eye;
    PathResult result{};
    Vec3 weight{1};
    Vec3 sky_weight{1};
    Vec3 absorption{0};
    float density = 0;   ///< Of the last bounce, if rays were also aimed from there.
    float traveled = 0;  ///< Meters since then.
    int bounces = 0;
    bool scattered = false;
};

PathResult PathFollower::from_eye(const Beam& beam, Sampler& sampler) const {
    Path path{beam};
    follow(path, sampler);
    return path.result;
}

PathResult PathFollower::from_surface(const Spot& spot, Sampler& sampler) const {
    const Bsdf matte(spot.normal);
    Path path{.beam = {}, .result = {.light = area_light(spot, matte, sampler)}};
    if (go_on(path, spot, matte, false, sampler)) follow(path, sampler);
    return path.result;
}

void PathFollower::reach_sky(Path& path) const {
    if (path.result.color.w == 0) path.result.color = Vec4(mean(path.weight));
    if (path.bounces == 0 && !rules_.shows_sky) {
        path.result.background = path.weight;
        return;
    }
    const Arrival sky = sources_.sky.arrival(path.beam.direction);
    const float share = path.density > 0 ? technique_share(path.density, sky.density) : 1;
    const Vec3 light = path.sky_weight * sky.light * share;
    path.result.light += path.scattered ? min(light, rules_.brightest) : light;
    path.result.covered = true;
}

void PathFollower::follow(Path& path, Sampler& sampler) const {
    for (int surfaces = 0; surfaces < most_surfaces; ++surfaces) {
        const Contact contact = scene_.first_contact(path.beam, path.sight, sampler.bits());
        if (!contact) reach_sky(path);
        if (!contact || !meet(path, contact, surfaces == 0, sampler)) return;
    }
}

bool PathFollower::meet(Path& path, const Contact& contact, bool first, Sampler& sampler) const {
    PathResult& result = path.result;
    const Body& body = *contact.body;
    const Look& look = *body.look;
    const Material& material = look.material;
    if (first) {
        result.covered = true;
        result.depth = contact.distance;
        result.fogged = material.fog;
        result.buried = contact.back && body.plain && !look.shows_back();
    }
    if (path.absorption != Vec3(0)) path.weight *= exp(-path.absorption * contact.distance);
    path.traveled += contact.distance;
    const Spot spot = spot_of(contact);
    if (body.reflectivity > 0 && !contact.back && sampler.pair().x < body.reflectivity) {
        if (first) {
            result.position = spot.position;
            result.normal = spot.normal;
        }
        const Vec3 direction = reflect(path.beam.direction, spot.flat_normal);
        path.beam = {spot.start(direction), direction};
        path.weight *= body.mirror_tint;
        path.sky_weight *= body.mirror_tint;
        path.density = 0;
        if (!path.scattered) path.sight = Sight::mirror;
        return true;
    }
    const TexturePlace place = texture_place(contact);
    const Vec3 color = max(color_at(contact, place), 0.0F);
    const Vec3 to_eye = -path.beam.direction;
    const auto add = [&](const Vec3& light) {
        result.light += path.scattered ? min(path.weight * light, rules_.brightest) : path.weight * light;
    };

    Vec3 glow = glow_at(contact, place);
    if (path.density > 0 && glow != Vec3(0)) {
        const float cosine = std::abs(dot(to_eye, spot.flat_normal));
        glow *= technique_share(path.density, sources_.glows.density(body, path.traveled, cosine));
    }
    if (material.alpha == AlphaMode::add) {
        add(glow + color);
        path.beam.origin = spot.start(path.beam.direction);
        path.sky_weight = path.weight;
        return true;
    }
    if (material.unlit || !rules_.lighting || (rules_.shows_lightmaps && look.lightmap)) {
        add(glow + (look.lightmap ? color * Vec3(look.lightmap(place)) * material.lightmap_strength : color));
        return false;
    }
    add(glow);
    if (path.bounces > rules_.bounces && !look.is_glass()) return false;

    const float least_roughness = path.scattered && !look.is_glass() ? scattered_roughness : 0;
    const Bsdf bsdf(contact, spot, place, min(color, 1.0F), to_eye, least_roughness);
    if (result.color.w == 0 && !bsdf.is_sharp()) result.color = Vec4(color, 1) * mean(path.weight);
    if (first) {
        result.position = spot.position;
        result.normal = bsdf.normal();
    }
    const bool inside = contact.back && look.is_solid();
    if (!inside) {
        // Lamps shine straight through glass instead of casting caustics.
        if (!path.scattered || !look.is_glass()) add(lamp_light(spot, bsdf, body.state, !path.scattered, sampler));
        add(area_light(spot, bsdf, sampler));
    }
    if (!go_on(path, spot, bsdf, look.is_solid(), sampler)) return false;
    const bool enters = (dot(path.beam.direction, spot.flat_normal) < 0) != contact.back;
    if (look.is_solid()) path.absorption = enters ? look.absorption : Vec3(0);
    return true;
}

bool PathFollower::go_on(Path& path, const Spot& spot, const Bsdf& bsdf, bool refracts, Sampler& sampler) const {
    Bounce bounce = bsdf.sample(sampler);
    const bool reflects = bounce.density > 0;
    // A shading normal can send a ray to the wrong side of its triangle, where no ray was aimed.
    if ((dot(bounce.direction, spot.flat_normal) < 0) != bounce.crosses) {
        bounce.direction = reflect(bounce.direction, spot.flat_normal);
        bounce.density = 0;
    }
    Vec3 weight = path.weight;
    if (path.bounces >= 2) {
        const float survival = std::min(2 * largest(weight * (bounce.diffuse + bounce.specular)), 1.0F);
        if (!(to_share(sampler.bits()) < survival)) return false;
        weight /= survival;
    }
    path.weight = weight * (bounce.diffuse + bounce.specular);
    path.sky_weight = weight * (bounce.diffuse + bounce.specular * (sources_.by_default ? soft_box_gain : 1));
    // Aimed rays pass through thin glass, so behind it they still share the work.
    if (!bounce.crosses || refracts) {
        path.density = bounce.density;
        path.traveled = 0;
    }
    path.bounces += reflects ? 1 : 0;
    path.scattered = path.scattered || bounce.scatters;
    if (path.scattered) {
        path.sight = Sight::scattered;
    } else if (reflects || refracts) {
        path.sight = Sight::mirror;
    }
    path.beam = {spot.start(bounce.direction), bounce.direction};
    return largest(path.weight) > 0;
}

Vec3 PathFollower::lamp_light(const Spot& spot, const Bsdf& bsdf, NodeState state, bool all, Sampler& sampler) const {
    const auto shine = [&](const Lamp& lamp) {
        const Arrival arrival = lamp.arrival(spot.position, state.layers);
        if (arrival.light == Vec3(0)) return Vec3(0);
        const Scatter scatter = bsdf.lamp_reflection(arrival.direction);
        const Vec3 light = arrival.light * (scatter.diffuse + scatter.specular * lamp.specular());
        if (light == Vec3(0) || !state.receives_shadows) return light;
        return light * lamp.passage(scene_, spot.start(spot.flat_normal) + spot.bulge, arrival);
    };
    const std::vector<Lamp>& lamps = sources_.lamps;
    Vec3 sum(0);
    if (lamps.size() <= (all ? most_lamps_at_once : 1)) {
        for (const Lamp& lamp : lamps) sum += shine(lamp);
        return sum;
    }
    const auto worth = [&](const Lamp& lamp) {
        const Arrival arrival = lamp.arrival(spot.position, state.layers);
        return mean(arrival.light) * std::max(dot(arrival.direction, bsdf.normal()), 0.0F);
    };
    float total = 0;
    for (const Lamp& lamp : lamps) total += worth(lamp);
    float left = sampler.pair().x * total;
    for (const Lamp& lamp : lamps) {
        const float own = worth(lamp);
        if (left < own) return shine(lamp) * (total / own);
        left -= own;
    }
    return sum;
}

Vec3 PathFollower::area_light(const Spot& spot, const Bsdf& bsdf, Sampler& sampler) const {
    const Vec3 start = spot.start(spot.flat_normal);
    const auto shine = [&](const Arrival& arrival) {
        if (arrival.light == Vec3(0) || dot(arrival.direction, spot.flat_normal) <= 0) return Vec3(0);
        const auto [diffuse, specular, density] = bsdf.reflection(arrival.direction);
        const Vec3 light = arrival.light * (diffuse + specular) * technique_share(arrival.density, density);
        return light == Vec3(0) ? light : light * scene_.passage({start, arrival.direction, arrival.distance});
    };
    Vec3 sum(0);
    if (sources_.sky.is_sampled()) sum += shine(sources_.sky.sample(sampler.pair()));
    if (!sources_.glows.empty()) sum += shine(sources_.glows.sample(start, sampler.pair()));
    return sum;
}

}  // namespace dio::trace
