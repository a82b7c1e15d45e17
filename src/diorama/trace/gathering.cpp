#include "diorama/trace/gathering.h"

namespace dio::trace {

Gatherer::Gatherer(const TracedScene& scene, const Contact& contact, float span, std::size_t seed)
    : scene_(scene), state_(contact.body->state), spot_(spot_of(contact)), span_(span), seed_(seed) {
    if (!contact.back) leave_solids();
}

// Filtering carries a texel's light one texel far. So one whose center is just inside a wall would darken the floor
// beside it, or carry daylight under it. It takes the light from just outside instead.
void Gatherer::leave_solids() {
    const Mat3 axes = axes_around(spot_.flat_normal);
    // Above the faces that rest on this one.
    const Vec3 lift = spot_.flat_normal * (spot_.margin + 0.01F * span_);
    float nearest = 1.5F * span_;
    std::optional<Vec3> outside;
    for (int turn = 0; turn < 8; ++turn) {
        const Vec3 direction = axes * Vec3(rotate(Vec2(1, 0), 45.0F * static_cast<float>(turn) + 3), 0);
        const Contact contact = scene_.first_contact({spot_.position + lift, direction, nearest}, Sight::solid);
        if (!contact || !contact.back || !contact.body->plain) continue;
        const Spot wall = spot_of(contact);
        const Vec3 outward = -wall.flat_normal + project(wall.flat_normal, spot_.flat_normal);
        nearest = contact.distance;
        outside = wall.position - lift + normalize_or(outward, direction) * (2 * wall.margin + 0.03F * span_);
    }
    if (outside) spot_.position = *outside;
}

Vec3 Gatherer::lamp_light(std::span<const Lamp> lamps) const {
    // Points all over the texel smooth a shadow's edge. They stay on this side of any wall.
    constexpr int most_points = 16;
    const Vec3 center = spot_.start(spot_.flat_normal) + spot_.bulge;
    const Mat3 axes = axes_around(spot_.flat_normal);
    std::array<Vec3, most_points> points{};
    int known = 0;
    const auto point = [&](int index) {
        for (; known <= index; ++known) {
            const int ring = known / 4;
            const float radius = span_ * (0.85F - 0.17F * static_cast<float>(ring));
            const int degrees = known % 4 * 90 + ring * 34 + 10;
            const Vec3 direction = axes * Vec3(rotate(Vec2(1, 0), static_cast<float>(degrees)), 0);
            const Contact wall = scene_.first_contact({center, direction, radius}, Sight::solid);
            points[known] = center + direction * (wall ? wall.distance / 2 : radius);
        }
        return points[index];
    };

    Vec3 sum(0);
    for (const Lamp& lamp : lamps) {
        const Arrival arrival = lamp.arrival(spot_.position, state_.layers);
        const Vec3 light = arrival.light * (dot(arrival.direction, spot_.normal) / pi);
        if (!(largest(light) > 0)) continue;
        Vec3 passed(state_.receives_shadows ? 0 : 1);
        int count = state_.receives_shadows ? 0 : 1;
        bool even = true;
        for (; state_.receives_shadows && count < (even ? 4 : most_points); ++count) {
            const Vec3 from = point(count);
            const Vec3 share = lamp.passage(scene_, from, lamp.arrival(from, state_.layers));
            even = even && nearly_equal(share * static_cast<float>(count), passed, 0.01);
            passed += share;
        }
        sum += light * passed / static_cast<float>(count);
    }
    return sum;
}

Speck Gatherer::gather(int samples, const FunctionRef<PathResult(Sampler&)>& follow) const {
    constexpr int proof_of_burial = 12;
    Tally light;
    int buried = 0;
    for (int sample = 0; sample < samples; ++sample) {
        Sampler sampler(seed_, sample);
        const PathResult path = follow(sampler);
        light.add(path.light);
        buried += path.buried ? 1 : 0;
        if (buried == proof_of_burial && buried == sample + 1) return {};
    }
    return {light.average(), light.variance(), spot_.position, spot_.normal, span_};
}

Speck Gatherer::other_light(const PathFollower& follower, int samples) const {
    return gather(samples, [&](Sampler& sampler) { return follower.from_surface(spot_, sampler); });
}

Speck Gatherer::openness(float reach, int samples) const {
    const Mat3 axes = axes_around(spot_.normal);
    return gather(samples, [&](Sampler& sampler) {
        Vec3 direction = axes * cosine_direction(sampler.pair());
        if (dot(direction, spot_.flat_normal) < 0) direction = reflect(direction, spot_.flat_normal);
        const Contact contact = scene_.first_contact({spot_.start(spot_.flat_normal), direction, reach}, Sight::solid);
        if (!contact) return PathResult{.light = Vec3(1)};
        // What is nearly out of reach hides little, so that the darkening has no rim.
        const float share = contact.distance / reach;
        return PathResult{.light = Vec3(share * share),
                          .buried = contact.back && contact.body->plain && !contact.body->look->shows_back()};
    });
}

}  // namespace dio::trace
