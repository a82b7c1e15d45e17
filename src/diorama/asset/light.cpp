#include "diorama/asset/light.h"

#include "diorama/core/property_list.h"

namespace dio {

void ShadowOptions::describe(PropertyList<ShadowOptions>& list) {
    list.name("ShadowOptions", "How a light's shadows look.");
    list.add("technique", &ShadowOptions::technique, "Maps, a projection onto one plane, or volumes.");
    list.add("strength", &ShadowOptions::strength, "The share of the light that a shadow takes away.",
             {.at_least = 0, .at_most = 1});
    list.add("distance", &ShadowOptions::distance, "Meters from the camera that a sun's maps reach; 0 chooses.",
             {.at_least = 0});
    list.add("clearance", &ShadowOptions::clearance, "Meters around a lamp within which nothing casts.", {.above = 0});
    list.add("casting_layers", &ShadowOptions::casting_layers, "The layers that cast, a bit each.");
    list.add("plane", &ShadowOptions::plane, "The plane of planar shadows, as a, b, c, d of ax + by + cz + d = 0.");
}

void Light::describe(PropertyList<Light>& list) {
    list.name("Light", "An omni, spot or parallel light.");
    list.add("kind", &Light::kind, "Where the light comes from.");
    list.add("color", &Light::color, "The light's color.");
    list.add("intensity", &Light::intensity, "At 1, a matte white surface that faces it looks white.", {.at_least = 0});
    list.add("direction", &Light::direction, "Where a spot or parallel light shines, in the node's own space.");
    list.add("range", &Light::range, "Meters at which it has faded to nothing; 0 for no limit.", {.at_least = 0});
    list.add("attenuation", &Light::attenuation, "Constant, linear and quadratic falloff.", {.at_least = 0});
    list.add("cone", &Light::cone, "Degrees from a spot's axis to its edge.", {.above = 0, .at_most = 90});
    list.add("softness", &Light::softness, "The outer share of the cone that fades.", {.at_least = 0, .at_most = 1});
    list.add("specular", &Light::specular, "Multiplies the color in highlights.");
    list.add("ambient", &Light::ambient, "Added to the view's ambient light.");
    list.add("lit_layers", &Light::lit_layers, "The layers that it lights, a bit each.");
    list.add("shadows", &Light::shadows, "Whether it casts shadows.");
    list.add("shadow", &Light::shadow, "How those look.");
    list.add("baked", &Light::baked, "Lightmaps hold it already, so it lights only surfaces that have none.");
}

}  // namespace dio
