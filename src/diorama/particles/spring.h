#pragma once

#include "diorama/particles/source.h"
#include "diorama/particles/swarm.h"

namespace dio::particles {

/// What flames add to an emitter's properties.
struct Flames {
    float radius = 0;
    float crown = 0;
    float burst = 0;
    float stretch = 1;
    bool on_surface = false;
};

/// The one particle system: the driver of an Emitter or a Fire.
class Spring final : public Source {
public:
    /// Takes over the particles of `previous`, if there is one. Throws if there would be too many.
    Spring(Emitter emitter, const std::optional<Flames>& flames, const Driver* previous);

    [[nodiscard]] bool is_moving(const Object& properties) const override;
    void add_layers(Frame& frame, const Affine& placement, const DVec3& shift,
                    std::vector<Layer>& layers) const override;
    void burst(Node node, int count);
    [[nodiscard]] std::vector<Particle> particles(const DVec3& shift = DVec3(0)) const;

    /// What outlasts a change of the properties.
    struct State {
        Swarm swarm;
        std::uint64_t born = 0;
        double waited = 0;  ///< Seconds since the last birth.
        std::optional<DVec3> last_origin;
        std::vector<Vec3> spots;  ///< Where births may be, on the mask or mesh.
        std::shared_ptr<const Asset> spots_of;
        Node spots_part;  ///< The first part of the model that they are on.
        std::function<void(Frame&, std::span<const Particle>)> draw;
    };
    std::shared_ptr<State> state;

private:
    void advance(Node& node, double seconds) override;
    /// Brings the spots up to date, and returns the space that births are in.
    [[nodiscard]] Affine prepare(Node node);
    void give_birth(const Affine& space, const Vec3& velocity, float age);
    [[nodiscard]] Vec3 start_velocity(Node node) const;

    Emitter emitter_;
    std::optional<Flames> flames_;
};

/// About where an emitter's particles go, in its node's space.
[[nodiscard]] Aabb reach_of(const Emitter& emitter);

}  // namespace dio::particles
