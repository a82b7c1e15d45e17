#include "diorama/particles/emitter.h"

#include "diorama/particles/spring.h"

namespace dio {
namespace {

particles::Spring& spring_of(Node node) { return particles::driver_of<particles::Spring>(node, type_of<Emitter>()); }

particles::Spring& changed_spring(Node node) {
    return static_cast<particles::Spring&>(drive(node, type_of<Emitter>()).driver);
}

}  // namespace

void Emitter::describe(PropertyList<Emitter>& list) {
    using namespace particles;
    list.name("Emitter", "Gives off particles: sparks, rain, snow or smoke.");
    list.add("interval", &Emitter::interval, "Seconds between births; 0 for none.", amounts);
    list.add("life", &Emitter::life, "Seconds.", lives);
    list.add("emitting", &Emitter::emitting, "False lets the living die out.");
    list.add("seed", &Emitter::seed, "The same seed gives the same particles.");
    list.add("position_spread", &Emitter::position_spread, "Meters that births lie from the node at most.", amounts);
    list.add("spread_range", &Emitter::spread_range, "Multiplies that along each axis.", vectors);
    list.add("mask", &Emitter::mask, "Particles are born on its bright pixels.");
    list.add("velocity", &Emitter::velocity, "Meters a second at birth.", vectors);
    list.add("velocity_spread", &Emitter::velocity_spread, "Meters a second, in any direction.", amounts);
    list.add("local_velocity", &Emitter::local_velocity, "The velocity turns with the node.");
    list.add("acceleration", &Emitter::acceleration, "Gravity and wind, in meters a second squared.", vectors);
    list.add("drag", &Emitter::drag, "How soon the air slows them.", {.at_least = 0, .at_most = 1000});
    list.add("rotation_spread", &Emitter::rotation_spread, "Radians a second that they turn at most.", amounts);
    list.add("look", &Emitter::look, "What a particle is drawn as.");
    list.add("sides", &Emitter::sides, "Of a polygon.", {.at_least = 3, .at_most = 12});
    list.add("image", &Emitter::image, "Of a sprite.");
    list.add("size", &Emitter::size, "Meters from a particle's center to its edge.", lengths);
    list.add("size_spread", &Emitter::size_spread, "The share by which sizes differ.", shares);
    list.add("growth", &Emitter::growth, "The size at death over that at birth.", {.at_least = 0, .at_most = 1000});
    list.add("aspect", &Emitter::aspect, "Width over height.", ratios);
    list.add("color", &Emitter::color, "At the center; alpha is the opacity.");
    list.add("edge_color", &Emitter::edge_color, "At the edge, if it differs.");
    list.add("end_color", &Emitter::end_color, "What both turn into with age.");
    list.add("brightness", &Emitter::brightness, "Multiplies the colors.", amounts);
    list.add("fade", &Emitter::fade, "How the opacity changes with age.");
    list.add("glow", &Emitter::glow, "0 covers what is behind, and 1 adds to it.", shares);
    list.add("lit", &Emitter::lit, "The scene's lights shine on them.");
    list.add("softness", &Emitter::softness, "Meters over which they fade before a surface.", amounts);
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): a hook.
void Emitter::settle(Node& node) const { particles::settle_source(node); }

SharedFigure make_figure(const Emitter& emitter) { return particles::source_figure(particles::reach_of(emitter)); }

std::shared_ptr<Driver> make_driver(const Emitter& emitter, const Driver* previous) {
    return std::make_shared<particles::Spring>(emitter, std::nullopt, previous);
}

void Calls<Emitter>::burst(int count) const { changed_spring(*this).burst(*this, count); }

void Calls<Emitter>::clear() const { changed_spring(*this).state->swarm.clear(); }

std::size_t Calls<Emitter>::count() const { return spring_of(*this).state->swarm.size(); }

std::vector<Particle> Calls<Emitter>::particles() const { return spring_of(*this).particles(); }

void Calls<Emitter>::on_draw(std::function<void(Frame&, std::span<const Particle>)> draw) const {
    changed_spring(*this).state->draw = std::move(draw);
}

}  // namespace dio
