#include "diorama/particles/swarm.h"

#include <numbers>

namespace dio::particles {

void Swarm::set_motion(const Motion& motion) {
    const Motion old = std::exchange(motion_, motion);
    if (old.acceleration != motion.acceleration || old.drag != motion.drag) {
        for (std::size_t at = first_; at < births_.size(); ++at) {
            const float age = static_cast<float>(now_) - births_[at];
            const float slowing = 1 + motion.drag * age;
            const Vec3 was = row(velocities_, at);
            const Vec3 velocity = (old.velocity_at(was, age) - motion.velocity_at(Vec3(0), age)) * (slowing * slowing);
            const Vec3 shift = old.offset(was, age) - motion.offset(velocity, age);
            for (int axis = 0; axis < 3; ++axis) {
                places_[axis][at] += shift[axis];
                velocities_[axis][at] = velocity[axis];
            }
        }
        rebase(anchor_);
    }
    advance(0, anchor_);
}

void Swarm::drop(std::size_t count) {
    first_ += count;
    dead_ += static_cast<std::uint32_t>(count);
}

void Swarm::advance(double seconds, const DVec3& source) {
    now_ += seconds;
    const std::span living(births_.data() + first_, size());
    drop(std::ranges::partition_point(living, [&](float birth) { return now_ - birth >= motion_.life; }) -
         living.begin());
    constexpr double farthest = 256;
    if (first_ >= size() || distance(source, anchor_) > farthest) rebase(source);
}

void Swarm::rebase(const DVec3& anchor) {
    const std::size_t count = size();
    const auto close_up = [&](FlatArray<float>& column, double change) {
        for (std::size_t at = 0; at < count; ++at) column[at] = static_cast<float>(column[first_ + at] + change);
        column.resize(count);
    };
    for (int axis = 0; axis < 3; ++axis) {
        close_up(places_[axis], anchor_[axis] - anchor[axis]);
        close_up(velocities_[axis], 0);
    }
    close_up(births_, -now_);
    anchor_ = anchor;
    now_ = 0;
    first_ = 0;
    place_extent_ = velocity_extent_ = {};
    for (std::size_t at = 0; at < count; ++at) {
        place_extent_.add(row(places_, at));
        velocity_extent_.add(row(velocities_, at));
    }
}

void Swarm::add(const DVec3& position, const Vec3& velocity, float age) {
    const Vec3 place(position - anchor_);
    for (int axis = 0; axis < 3; ++axis) {
        places_[axis].push_back(place[axis]);
        velocities_[axis].push_back(velocity[axis]);
    }
    births_.push_back(static_cast<float>(now_ - age));
    place_extent_.add(place);
    velocity_extent_.add(velocity);
}

Particle Swarm::at(std::size_t index) const {
    const std::size_t at = first_ + index;
    const float age = std::max(static_cast<float>(now_) - births_[at], 0.0F);
    const Vec3 velocity = row(velocities_, at);
    return {anchor_ + DVec3(row(places_, at) + motion_.offset(velocity, age)), motion_.velocity_at(velocity, age), age};
}

Aabb Swarm::box() const {
    if (size() == 0) return {};
    const float age = at(0).age;
    const float travel = age / (1 + motion_.drag * age);
    const Vec3 gained = motion_.acceleration * (age / 2);
    const Vec3 low = glm::min(velocity_extent_.low + glm::min(gained, 0.0F), 0.0F);
    const Vec3 high = glm::max(velocity_extent_.high + glm::max(gained, 0.0F), 0.0F);
    return {anchor_ + DVec3(place_extent_.low + low * travel), anchor_ + DVec3(place_extent_.high + high * travel)};
}

void Swarm::fill(const DVec3& eye, std::uint32_t layer, std::span<Speck> specks) const {
    const Vec3 origin(anchor_ - eye);
    const Vec3 pull = motion_.acceleration / 2.0F;
    const float drag = motion_.drag;
    const float pace = 1 / motion_.life;
    const auto now = static_cast<float>(now_);
    const auto start = [&](const FlatArray<float>& column) { return column.data() + first_; };
    const std::array place{start(places_[0]), start(places_[1]), start(places_[2])};
    const std::array velocity{start(velocities_[0]), start(velocities_[1]), start(velocities_[2])};
    const float* births = start(births_);
    // Multiples of the golden ratio spread evenly.
    constexpr std::uint32_t golden = 0x9E3779B9;
    std::uint32_t own = dead_ * golden;
    // Plain floats and no branches, so that it is vectorized.
#pragma omp simd linear(own : golden)
    for (std::size_t at = 0; at < specks.size(); ++at) {
        const float age = now - births[at];
        const float travel = age / (1 + drag * age);
        Speck& speck = specks[at];
        speck.place.x = origin.x + place[0][at] + (velocity[0][at] + pull.x * age) * travel;
        speck.place.y = origin.y + place[1][at] + (velocity[1][at] + pull.y * age) * travel;
        speck.place.z = origin.z + place[2][at] + (velocity[2][at] + pull.z * age) * travel;
        speck.bits = speck_bits(age * pace, own >> 20U, layer);
        own += golden;
    }
}

void Swarm::aim(const Lens& lens, std::span<Speck> specks) const {
    const Mat3 to_view = glm::mat3_cast(conjugate(lens.rotation));
    constexpr std::uint32_t own_bits = 4095U << 5U;
    for (std::size_t index = 0; index < specks.size(); ++index) {
        Speck& speck = specks[index];
        const Vec3 place = to_view * speck.place;
        const Vec3 way = to_view * at(index).velocity;
        const Vec2 seen = lens.orthographic ? Vec2(way) : Vec2(place) * way.z - Vec2(way) * place.z;
        const float turns = std::atan2(-seen.x, seen.y) / (2 * std::numbers::pi_v<float>);
        speck.bits =
            (speck.bits & ~own_bits) | (static_cast<std::uint32_t>(std::lround(turns * 4096)) << 5U & own_bits);
    }
}

}  // namespace dio::particles
