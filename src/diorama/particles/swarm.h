#pragma once

#include "diorama/core/flat_array.h"
#include "diorama/particles/layer.h"
#include "diorama/render/lens.h"

namespace dio::particles {

/// What all of a swarm's particles obey.
struct Motion {
    Vec3 acceleration{0};
    float drag = 0;
    float life = 1;

    /// How far a particle has come.
    [[nodiscard]] Vec3 offset(const Vec3& velocity, float age) const {
        return (velocity + acceleration * (age / 2)) * (age / (1 + drag * age));
    }
    [[nodiscard]] Vec3 velocity_at(const Vec3& velocity, float age) const {
        const float slowing = 1 + drag * age;
        return (velocity + acceleration * (age / 2 * (1 + slowing))) / (slowing * slowing);
    }
};

/// Particles in flat arrays, the oldest first. Each keeps only how it was born, and its place is a function of its age.
/// So a step touches just those that are born or die, and the outcome does not depend on the steps' lengths.
class Swarm {
public:
    /// The living go on from where they are.
    void set_motion(const Motion& motion);
    /// Lets time pass, and the old die. Births will be near `source`.
    void advance(double seconds, const DVec3& source);
    /// No older than the one before it.
    void add(const DVec3& position, const Vec3& velocity, float age);
    void clear() { drop(size()); }

    [[nodiscard]] std::size_t size() const { return births_.size() - first_; }
    [[nodiscard]] Particle at(std::size_t index) const;
    /// Holds the centers of all.
    [[nodiscard]] Aabb box() const;
    /// One speck for each particle, relative to `eye`.
    void fill(const DVec3& eye, std::uint32_t layer, std::span<Speck> specks) const;
    /// Gives those specks the angles at which they move across the picture.
    void aim(const Lens& lens, std::span<Speck> specks) const;

private:
    struct Extent {
        Vec3 low{std::numeric_limits<float>::max()};
        Vec3 high{std::numeric_limits<float>::lowest()};

        void add(const Vec3& value) {
            low = glm::min(low, value);
            high = glm::max(high, value);
        }
    };
    using Columns = std::array<FlatArray<float>, 3>;

    [[nodiscard]] static Vec3 row(const Columns& columns, std::size_t at) {
        return {columns[0][at], columns[1][at], columns[2][at]};
    }
    void drop(std::size_t count);
    /// Closes the gap that the dead have left, and counts places from `anchor` and times from now.
    void rebase(const DVec3& anchor);

    Motion motion_;
    Columns places_;  ///< Relative to the anchor, so that floats will do anywhere in the world.
    Columns velocities_;
    FlatArray<float> births_;
    Extent place_extent_;
    Extent velocity_extent_;
    DVec3 anchor_{0};
    double now_ = 0;
    std::size_t first_ = 0;
    std::uint32_t dead_ = 0;  ///< Of all time. It wraps.
};

}  // namespace dio::particles
