#include "diorama/shading/light_shafts.h"

#include <algorithm>

#include "diorama/shading/image_steps.h"

namespace dio {
namespace {

const LazyShader glare_shader("LightShafts' glare",
#include "shaft_glare.glsl.inc"
);
const LazyShader shafts_shader("LightShafts",
#include "shafts.glsl.inc"
);

std::optional<PlacedLight> source_of_shafts(Ref<Light> chosen, const Frame& frame) {
    if (chosen)
        return chosen.visible() ? std::optional(PlacedLight{chosen.get(), chosen.world_transform()}) : std::nullopt;
    const std::span<const PlacedLight> lights = frame.lights();
    if (lights.size() == frame.contents().slides.size()) return {};
    const auto sun =
        std::ranges::find(lights, LightKind::parallel, [](const PlacedLight& placed) { return placed.light.kind; });
    return sun != lights.end() ? *sun : lights.front();
}

}  // namespace

void LightShafts::apply(Node& node, Frame& frame) const {
    check_properties(*this);
    const std::optional<PlacedLight> source = source_of_shafts((light ? light : node).as<Light>(), frame);
    if (!source) return;
    const Lens& lens = frame.lens();
    const Vec3 direction = normalize_or(source->placement.basis * source->light.direction, {0, 0, -1});
    const bool parallel = source->light.kind == LightKind::parallel;
    const DVec3 place = lens.project(parallel ? lens.eye - DVec3(direction) * 1e12 : source->placement.origin);
    if (place.z <= 0) return;
    const double outside = std::max(std::abs(place.x), std::abs(place.y)) - 1;
    const float gain =
        strength * std::min(source->light.intensity, 1.0F) * static_cast<float>(std::clamp(1 - outside, 0.0, 1.0));
    if (gain <= 0) return;

    const Vec2 center(0.5 + place.x / 2, 0.5 - place.y / 2);
    // A lamp's own bulb is a little nearer than it is, and must not hide it.
    const Vec4 parameters(center, radius, 0.9 * std::min(place.z, 1e18));
    const Size size = scaled_size(frame.size(), 0.25F);
    const Uniform depths{"depths", Texture{frame.depth_image(0.5F), Wrap::clamp, Wrap::clamp, Filter::nearest}};
    const SharedImage glare = frame.add_image({.call = {glare_shader, parameters, {depths}}, .size = size});
    const Color& color = source->light.color;
    frame.post_process(shafts_shader, Vec4(color.r * tint.r, color.g * tint.g, color.b * tint.b, 0.5F) * gain,
                       {smooth_input("rays", streaked(frame, {glare, size}, center, Vec2(0.9F)).image)});
}

void LightShafts::describe(PropertyList<LightShafts>& list) {
    using T = LightShafts;
    list.name("LightShafts", "Rays that fan out from a light, between the things in front of it.");
    list.add("light", &T::light, "None for its own node, the first parallel light, or the first of all.");
    list.add("strength", &T::strength, "0 turns it off.", {.at_least = 0, .at_most = 10});
    list.add("radius", &T::radius, "Of the glare, as a share of the height.", {.at_least = 0.01F, .at_most = 2});
    list.add("tint", &T::tint, "Multiplies the light's color.", unit_range);
}

}  // namespace dio
