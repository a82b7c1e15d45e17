#include "diorama/shading/projector.h"

#include "diorama/render/frame.h"

namespace dio {

void Projector::draw(Node& node, Frame& frame) const {
    if (!texture.usable()) return;
    const Size pixels = texture.image->image.size();
    const float shape = aspect > 0 ? aspect : static_cast<float>(pixels.width) / static_cast<float>(pixels.height);
    Slide slide{texture, Vec2(shape, 1) * std::tan(radians(fov) / 2), paints};
    slide.texture.wrap_u = slide.texture.wrap_v = Wrap::clamp;
    Light light{.color = color, .intensity = intensity, .range = range, .lit_layers = lit_layers, .shadows = shadows};
    if (paints) {
        // Paint covers by the lamp's strength, of which the attenuation is a part and the intensity is not.
        light.intensity = 1;
        light.attenuation.x = 1 / std::clamp(intensity, 1e-6F, 1.0F);
    }
    frame.add_projector(light, node.world_transform(), std::move(slide));
}

void Projector::describe(PropertyList<Projector>& list) {
    list.name("Projector", "Throws an image along its -Z.");
    list.add("texture", &Projector::texture, "The image.");
    list.add("fov", &Projector::fov, "Degrees that the image's height spans.", {.at_least = 0.01, .at_most = 160});
    list.add("aspect", &Projector::aspect, "Width over height; 0 for the image's.", {.at_least = 0, .at_most = 100});
    list.add("paints", &Projector::paints, "Color what it reaches, rather than light it.");
    list.add("color", &Projector::color, "Multiplies the image.", {.at_least = 0});
    list.add("intensity", &Projector::intensity, "As a light's, or the paint's opacity.", {.at_least = 0});
    list.add("range", &Projector::range, "Meters at which it has faded; 0 for no limit.", {.at_least = 0});
    list.add("shadows", &Projector::shadows, "Things in its way keep it from what is behind them.");
    list.add("lit_layers", &Projector::lit_layers, "The layers that it reaches, a bit each.");
}

}  // namespace dio
