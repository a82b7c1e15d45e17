#include "diorama/nature/water.h"

#include "diorama/core/fail.h"
#include "diorama/nature/node_state.h"
#include "diorama/nature/water_surface.h"
#include "diorama/shading/image_steps.h"

namespace dio {
namespace {

struct WaterState final : nature::State {
    Step step(Object& properties, double seconds) override {
        ripples->advance(unbox<Water>(properties), seconds);
        return ripples->calm() ? Step::still : Step::moved;
    }
    [[nodiscard]] bool is_moving(const Object& /*properties*/) const override { return animated || !ripples->calm(); }

    std::shared_ptr<nature::Ripples> ripples;
};

/// Nothing beside finite water.
std::optional<Vec2> place_on_grid(Node node, const DVec3& place) {
    const auto water = node.get<Water>();
    const DVec3 own = node.world_transform().unapply(place);
    const glm::dvec2 share = glm::dvec2(own.x, own.z) / glm::dvec2(nature::ripple_extent(water)) + 0.5;
    if (!is_finite(own) || (water.size && share != clamp(share, 0.0, 1.0))) return {};
    return Vec2(water.size ? share : fract(share));
}

}  // namespace

std::shared_ptr<Driver> make_driver(const Water& water, const Driver* previous) {
    const auto* before = dynamic_cast<const WaterState*>(previous);
    auto state = std::make_shared<WaterState>();
    const bool fits = before != nullptr && before->ripples->cells() == water.cells;
    state->ripples = fits ? before->ripples : std::make_shared<nature::Ripples>(water.cells);
    state->animated = water.rain_interval > 0 || (water.waves > 0 && water.wave_speed != 0);
    return state;
}

void Water::draw(Node& node, Frame& frame) const {
    nature::draw_water(*this, *nature::state_of<WaterState, Water>(node).ripples, node, frame);
}

void Calls<Water>::splash(const DVec3& place, float force) const {
    if (!(std::abs(force) <= 100)) fail("Water: a splash's force must be -100 to 100, not {}", force);
    if (const std::optional<Vec2> share = place_on_grid(*this, place))
        static_cast<WaterState&>(drive(*this, type_of<Water>()).driver)
            .ripples->drop(*share, force, !get(&Water::size));
}

float Calls<Water>::ripple_at(const DVec3& place) const {
    const std::optional<Vec2> share = place_on_grid(*this, place);
    return share ? nature::state_of<WaterState, Water>(*this).ripples->height_at(*share) : 0;
}

void Water::describe(PropertyList<Water>& list) {
    using T = Water;
    constexpr Range meters{.at_least = 0.001, .at_most = 1e7};
    list.name("Water", "A sea, lake or pool in the node's XZ plane.");
    list.add("size", &T::size, "Meters along X and Z. With none it reaches the horizon.", meters);
    list.add("color", &T::color, "Where it is deep.");
    list.add("clarity", &T::clarity, "Meters of water that let 1/e of the green through.", meters);
    list.add("shore", &T::shore, "Meters of depth over which it fades in.", {.at_least = 0, .at_most = 1000});
    list.add("foam", &T::foam, "Along the shore.", unit_range);
    list.add("waves", &T::waves, "How steep the wind's waves are.", unit_range);
    list.add("wave_length", &T::wave_length, "Meters, of the longest.", meters);
    list.add("wave_speed", &T::wave_speed, "0 holds them still.", {.at_least = -100, .at_most = 100});
    list.add("reflection", &T::reflection, "The sky alone is cheaper.");
    list.add("resolution", &T::resolution, "Of the reflection, as a share of the picture's.",
             {.at_least = 0.05, .at_most = 1});
    list.add("refraction", &T::refraction, "How far waves shift what is below.", {.at_least = 0, .at_most = 10});
    list.add("elasticity", &T::elasticity, "Higher is stiffer, with faster ripples.", {.at_least = 0, .at_most = 1000});
    list.add("damping", &T::damping, "How fast ripples fade, each second.", {.at_least = 0, .at_most = 100});
    list.add("rain_interval", &T::rain_interval, "Seconds between drops; 0 for none.", {.at_least = 0});
    list.add("rain_force", &T::rain_force, "A drop's dent, in cells' widths.", {.at_least = 0, .at_most = 100});
    list.add("cells", &T::cells, "Of the ripples' grid, each way.", {.at_least = 8, .at_most = 512});
}

}  // namespace dio
