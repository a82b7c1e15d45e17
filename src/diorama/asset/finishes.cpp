#include "diorama/asset/finishes.h"

#include "diorama/core/property_list.h"

namespace dio {
namespace {

constexpr Range finish_share{.at_least = 0, .at_most = 1};

}  // namespace

void Reflectance::describe(PropertyList<Reflectance>& list) {
    list.name("Reflectance", "The strength and tint of a non-metal's reflection.");
    list.add("weight", &Reflectance::weight, "Multiplies the reflection.", finish_share);
    list.add("texture", &Reflectance::texture, "Its alpha multiplies the weight.");
    list.add("tint", &Reflectance::tint, "Linear; multiplies the reflection head on.", {.at_least = 0});
    list.add("tint_texture", &Reflectance::tint_texture, "Multiplies the tint.");
}

void ClearCoat::describe(PropertyList<ClearCoat>& list) {
    list.name("ClearCoat", "A layer of varnish.");
    list.add("weight", &ClearCoat::weight, "How much of it there is.", finish_share);
    list.add("texture", &ClearCoat::texture, "Its red multiplies the weight.");
    list.add("roughness", &ClearCoat::roughness, "Of the coat.", finish_share);
    list.add("roughness_texture", &ClearCoat::roughness_texture, "Its green multiplies the roughness.");
    list.add("normal_texture", &ClearCoat::normal_texture, "The coat's own bumps.");
    list.add("normal_scale", &ClearCoat::normal_scale, "Their strength.");
}

void Sheen::describe(PropertyList<Sheen>& list) {
    list.name("Sheen", "The glow of cloth at its rim.");
    list.add("color", &Sheen::color, "The glow's color.");
    list.add("texture", &Sheen::texture, "Multiplies the color.");
    list.add("roughness", &Sheen::roughness, "How far in from the rim it reaches.", finish_share);
    list.add("roughness_texture", &Sheen::roughness_texture, "Its alpha multiplies the roughness.");
}

void Transmission::describe(PropertyList<Transmission>& list) {
    list.name("Transmission", "Light passes through, as in glass.");
    list.add("weight", &Transmission::weight, "The share of the diffuse light that passes instead.", finish_share);
    list.add("texture", &Transmission::texture, "Its red multiplies the weight.");
    list.add("thickness", &Transmission::thickness, "In the mesh's units; 0 for a thin wall.", {.at_least = 0});
    list.add("thickness_texture", &Transmission::thickness_texture, "Its green multiplies the thickness.");
    list.add("attenuation_color", &Transmission::attenuation_color, "What white light becomes inside.");
    list.add("attenuation_distance", &Transmission::attenuation_distance, "Meters in which it does; 0 for never.",
             {.at_least = 0});
}

void Anisotropy::describe(PropertyList<Anisotropy>& list) {
    list.name("Anisotropy", "Stretched highlights, as on brushed metal.");
    list.add("strength", &Anisotropy::strength, "How far they stretch.", finish_share);
    list.add("rotation", &Anisotropy::rotation, "Degrees counter-clockwise from the tangent.");
    list.add("texture", &Anisotropy::texture, "A direction in red and green, and the strength in blue.");
}

void Iridescence::describe(PropertyList<Iridescence>& list) {
    list.name("Iridescence", "The colors of a thin film.");
    list.add("weight", &Iridescence::weight, "How much of it there is.", finish_share);
    list.add("texture", &Iridescence::texture, "Its red multiplies the weight.");
    list.add("ior", &Iridescence::ior, "The film's index of refraction.", {.at_least = 1, .at_most = 1000});
    list.add("thinnest", &Iridescence::thinnest, "Nanometers.", {.at_least = 0});
    list.add("thickest", &Iridescence::thickest, "Nanometers.", {.at_least = 0});
    list.add("thickness_texture", &Iridescence::thickness_texture, "Its green runs between those two.");
}

}  // namespace dio
