#pragma once

#include "diorama/scene/node.h"

namespace dio {

/// Alive at once, in one Emitter or Fire.
inline constexpr int most_particles = 2'000'000;

enum class ParticleLook : std::uint8_t {
    dot,      ///< Round and soft.
    puff,     ///< A ragged cloud, for smoke and dust.
    polygon,  ///< With sharp edges; see `sides`.
    line,     ///< A streak along its motion.
    sprite,   ///< The emitter's `image`.
    custom,   ///< Whatever the function given to on_draw() draws.
};
constexpr auto enum_names(ParticleLook /*tag*/) {
    return std::to_array<std::string_view>({"dot", "puff", "polygon", "line", "sprite", "custom"});
}

enum class ParticleFade : std::uint8_t { none, out, in_and_out };
constexpr auto enum_names(ParticleFade /*tag*/) {
    return std::to_array<std::string_view>({"none", "out", "in_and_out"});
}

/// Gives off particles, which then move through the world on their own. Add it below any node.
/// Each "spread" is the most by which a particle differs, either way.
struct Emitter {
    float interval = 0.004F;  ///< Seconds between births; 0 for none but those of burst().
    float life = 2;           ///< Seconds. Over `interval`, it must not exceed most_particles.
    bool emitting = true;     ///< False lets the living die out.
    int seed = 1;             ///< The same seed gives the same particles, at any frame rate.

    float position_spread = 0.05F;  ///< Meters, times `spread_range` along each of the node's axes.
    Vec3 spread_range{1};
    SharedImage mask{};      ///< If set, they are born on its bright, opaque pixels. It covers that box's X and Y.
    Vec3 velocity{0, 1, 0};  ///< Meters a second.
    float velocity_spread = 0.75F;  ///< Meters a second, in any direction.
    bool local_velocity = true;     ///< `velocity` turns with the node.
    Vec3 acceleration{0};           ///< Gravity and wind: meters a second squared, in the world.
    float drag = 0;                 ///< At age t, it has gone 1 / (1 + drag t) as far as it would have.
    float rotation_spread = 0;      ///< Radians a second. Above 0, each also starts at an angle of its own.

    ParticleLook look = ParticleLook::dot;
    int sides = 6;                      ///< Of a polygon; 3 to 12.
    SharedImage image{};                ///< Of a sprite.
    float size = 0.03F;                 ///< Meters from its center to its edge.
    float size_spread = 0.5F;           ///< A share of that; 0 to 1.
    float growth = 1;                   ///< Its size at death over that at birth.
    float aspect = 1;                   ///< Width over height. The area stays the same.
    Color color = colors::white;        ///< At its center. Alpha is its opacity.
    std::optional<Color> edge_color{};  ///< If it differs.
    std::optional<Color> end_color{};   ///< What both turn into with age.
    float brightness = 1;               ///< Multiplies the colors. Above 1, they bloom.
    ParticleFade fade = ParticleFade::out;
    float glow = 0;         ///< From 0, which covers what is behind, to 1, which only adds to it and needs no sorting.
    bool lit = true;        ///< By the scene's lights and ambient light.
    float softness = 0.1F;  ///< Meters over which it fades before a surface. 0 spares a copy of the depth buffer.

    void settle(Node& node) const;
    static void describe(PropertyList<Emitter>& list);
};

[[nodiscard]] SharedFigure make_figure(const Emitter& emitter);
[[nodiscard]] std::shared_ptr<Driver> make_driver(const Emitter& emitter, const Driver* previous);

/// One particle as it is now, in world space.
struct Particle {
    DVec3 position;
    Vec3 velocity;
    float age;  ///< Seconds.
};

template <>
class Calls<Emitter> : public Node {
public:
    using Node::Node;
    /// Gives off this many at once. Throws if they would be more than most_particles.
    void burst(int count) const;
    /// Removes the living.
    void clear() const;
    [[nodiscard]] std::size_t count() const;
    /// The oldest first.
    [[nodiscard]] std::vector<Particle> particles() const;
    /// Draws the custom look, in each picture. It must leave the scene alone, and is not saved.
    void on_draw(std::function<void(Frame&, std::span<const Particle>)> draw) const;
};

}  // namespace dio
