#include "diorama/render/finish_code.h"

#include <fmt/core.h>

namespace dio {
namespace {

constexpr std::array part_macros{"IOR",          "REFLECTANCE", "CLEAR_COAT", "SHEEN",
                                 "TRANSMISSION", "ANISOTROPY",  "IRIDESCENCE"};
constexpr unsigned anisotropy_part = 5;
constexpr unsigned coat_normal_texture = 4;

template <auto Finish, auto Member>
const Texture* find_in_finish(const Material& material) {
    return material.*Finish ? &(*(material.*Finish).*Member) : nullptr;
}

constexpr std::array<TextureSlot, finish_texture_count> all_finish_textures{{
    {"reflectance_texture", find_in_finish<&Material::reflectance, &Reflectance::texture>},
    {"reflectance_tint_texture", find_in_finish<&Material::reflectance, &Reflectance::tint_texture>, true},
    {"coat_texture", find_in_finish<&Material::clear_coat, &ClearCoat::texture>},
    {"coat_roughness_texture", find_in_finish<&Material::clear_coat, &ClearCoat::roughness_texture>},
    {"coat_normal_texture", find_in_finish<&Material::clear_coat, &ClearCoat::normal_texture>},
    {"sheen_texture", find_in_finish<&Material::sheen, &Sheen::texture>, true},
    {"sheen_roughness_texture", find_in_finish<&Material::sheen, &Sheen::roughness_texture>},
    {"transmission_texture", find_in_finish<&Material::transmission, &Transmission::texture>},
    {"thickness_texture", find_in_finish<&Material::transmission, &Transmission::thickness_texture>},
    {"anisotropy_texture", find_in_finish<&Material::anisotropy, &Anisotropy::texture>},
    {"film_texture", find_in_finish<&Material::iridescence, &Iridescence::texture>},
    {"film_thickness_texture", find_in_finish<&Material::iridescence, &Iridescence::thickness_texture>},
}};

}  // namespace

std::span<const TextureSlot, finish_texture_count> finish_textures() { return all_finish_textures; }

bool FinishCode::needs_tangents() const {
    return ((parts >> anisotropy_part | textures >> coat_normal_texture) & 1U) != 0;
}

std::uint16_t finish_parts(const Material& material) {
    const std::array<bool, part_macros.size()> present{material.ior != 1.5F,
                                                       material.reflectance.has_value(),
                                                       material.clear_coat.has_value(),
                                                       material.sheen.has_value(),
                                                       material.transmission.has_value(),
                                                       material.anisotropy.has_value(),
                                                       material.iridescence.has_value()};
    unsigned parts = 0;
    for (unsigned at = 0; at < present.size(); ++at) parts |= (present.at(at) ? 1U : 0U) << at;
    return static_cast<std::uint16_t>(parts);
}

std::string finish_macros(const FinishCode& code) {
    std::string text = fmt::format("#define FINISHES {}\n#define FINISH_TEXTURES {}\n#define DECODED_FINISHES {}\n",
                                   code.parts, code.textures, code.decoded);
    for (unsigned at = 0; at < part_macros.size(); ++at)
        text += fmt::format("#define HAS_{} {}\n", part_macros.at(at), code.parts >> at & 1U);
    return text;
}

FinishUniforms finish_uniforms(const Material& material) {
    FinishUniforms uniforms{};
    auto& [reflectance, coat, sheen, glass, absorption, stretch, film, more] = uniforms.words;
    more.x = material.ior;
    if (const auto& finish = material.reflectance) reflectance = {finish->tint, finish->weight};
    if (const auto& finish = material.clear_coat) coat = {finish->weight, finish->roughness, finish->normal_scale, 0};
    if (const auto& finish = material.sheen) sheen = {Vec3(to_linear(finish->color)), finish->roughness};
    if (const auto& finish = material.transmission) {
        glass = {finish->weight, finish->thickness, 0, 0};
        if (finish->attenuation_distance > 0)
            absorption = glm::log2(glm::max(to_linear(finish->attenuation_color), 1e-12F)) /
                         std::max(finish->attenuation_distance, 1e-12F);
    }
    if (const auto& finish = material.anisotropy)
        stretch = {std::cos(radians(finish->rotation)), std::sin(radians(finish->rotation)), finish->strength, 0};
    if (const auto& finish = material.iridescence)
        film = {finish->weight, finish->ior, finish->thinnest, finish->thickest};
    return uniforms;
}

}  // namespace dio
