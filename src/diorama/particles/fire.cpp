#include "diorama/particles/fire.h"

#include "diorama/particles/spring.h"

namespace dio {
namespace {

Emitter emitter_of(const Fire& fire) {
    const Color& center = fire.center_color;
    const Color& edge = fire.edge_color;
    return {.interval = fire.interval,
            .life = fire.life,
            .emitting = fire.burning,
            .seed = fire.seed,
            .position_spread = fire.radius + fire.crown,
            .velocity = fire.direction,
            .velocity_spread = 0.2F * fire.burst,
            .local_velocity = false,
            .acceleration = fire.drift,
            .rotation_spread = 2,
            .look = ParticleLook::puff,
            .size = fire.size,
            .size_spread = 0.3F,
            .growth = 0.3F,
            .color = {center.r, center.g, center.b, center.a * fire.density},
            .edge_color = Color{edge.r, edge.g, edge.b, edge.a * fire.density},
            .end_color = Color{edge.r * 0.7F, edge.g * 0.4F, edge.b * 0.4F, edge.a * fire.density},
            .brightness = fire.brightness,
            .fade = ParticleFade::in_and_out,
            .glow = 0.42F,
            .lit = false,
            .softness = fire.size / 3};
}

}  // namespace

void Fire::describe(PropertyList<Fire>& list) {
    using namespace particles;
    list.name("Fire", "Sets its parent alight.");
    list.add("burst", &Fire::burst, "Meters a second at which the flames shoot up.", amounts);
    list.add("radius", &Fire::radius, "Meters within which flames start.", amounts);
    list.add("crown", &Fire::crown, "Meters that they reach out from there, in a ring.", amounts);
    list.add("density", &Fire::density, "Opacity.", shares);
    list.add("direction", &Fire::direction, "Meters a second that flames start with.", vectors);
    list.add("drift", &Fire::drift, "Updraft and wind, in meters a second squared.", vectors);
    list.add("evaporation", &Fire::evaporation, "Below 1 squashes flames, and above 1 stretches them.", ratios);
    list.add("center_color", &Fire::center_color, "Of a young flame's center.");
    list.add("edge_color", &Fire::edge_color, "Of its edge.");
    list.add("brightness", &Fire::brightness, "Multiplies the colors.", amounts);
    list.add("interval", &Fire::interval, "Seconds between particles.", lengths);
    list.add("life", &Fire::life, "Seconds that a particle lasts.", lives);
    list.add("size", &Fire::size, "Meters from a particle's center to its edge.", lengths);
    list.add("on_surface", &Fire::on_surface, "Flames rise from the parent's mesh, if it has one.");
    list.add("burning", &Fire::burning, "False lets it die down.");
    list.add("seed", &Fire::seed, "The same seed gives the same flames.");
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): a hook.
void Fire::settle(Node& node) const { particles::settle_source(node); }

SharedFigure make_figure(const Fire& fire) {
    Emitter emitter = emitter_of(fire);
    emitter.velocity.y += fire.burst;
    return particles::source_figure(particles::reach_of(emitter));
}

std::shared_ptr<Driver> make_driver(const Fire& fire, const Driver* previous) {
    const particles::Flames flames{fire.radius, fire.crown, fire.burst, fire.evaporation, fire.on_surface};
    return std::make_shared<particles::Spring>(emitter_of(fire), flames, previous);
}

}  // namespace dio
