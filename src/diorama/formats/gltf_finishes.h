#pragma once

#include <array>

#include "diorama/asset/material.h"

/// Where glTF's extensions keep a material's finishes, for the reader and the writer alike.
namespace dio::gltf {

inline constexpr const char* ior_extension = "KHR_materials_ior";
inline constexpr const char* variants_extension = "KHR_materials_variants";
inline constexpr std::array<std::string_view, 9> finish_extensions{ior_extension,
                                                                   variants_extension,
                                                                   "KHR_materials_specular",
                                                                   "KHR_materials_clearcoat",
                                                                   "KHR_materials_sheen",
                                                                   "KHR_materials_transmission",
                                                                   "KHR_materials_volume",
                                                                   "KHR_materials_anisotropy",
                                                                   "KHR_materials_iridescence"};

struct NumberRule {
    float usual = 0;  ///< What glTF takes if the key is missing.
    float least = 0;
    float most = 1;
    float unit = 1;  ///< Ours, in one of glTF's.
};

/// `codec.enter(extension, finish)` says whether to go on with that extension's keys. For each of them it then gets
/// number(), color(), vector() or texture(); the last may bring a normal texture's scale.
template <class AnyMaterial, class Codec>
void visit_finishes(AnyMaterial& material, Codec& codec) {
    constexpr float endless = 1e30F;
    if (auto& finish = material.reflectance; codec.enter("KHR_materials_specular", finish)) {
        codec.number("specularFactor", finish->weight, {1});
        codec.texture("specularTexture", finish->texture);
        codec.vector("specularColorFactor", finish->tint);
        codec.texture("specularColorTexture", finish->tint_texture);
    }
    if (auto& finish = material.clear_coat; codec.enter("KHR_materials_clearcoat", finish)) {
        codec.number("clearcoatFactor", finish->weight, {});
        codec.texture("clearcoatTexture", finish->texture);
        codec.number("clearcoatRoughnessFactor", finish->roughness, {});
        codec.texture("clearcoatRoughnessTexture", finish->roughness_texture);
        codec.texture("clearcoatNormalTexture", finish->normal_texture, &finish->normal_scale);
    }
    if (auto& finish = material.sheen; codec.enter("KHR_materials_sheen", finish)) {
        codec.color("sheenColorFactor", finish->color, 0);
        codec.texture("sheenColorTexture", finish->texture);
        codec.number("sheenRoughnessFactor", finish->roughness, {});
        codec.texture("sheenRoughnessTexture", finish->roughness_texture);
    }
    if (auto& finish = material.transmission; codec.enter("KHR_materials_transmission", finish)) {
        codec.number("transmissionFactor", finish->weight, {});
        codec.texture("transmissionTexture", finish->texture);
        if (codec.enter("KHR_materials_volume", finish)) {
            codec.number("thicknessFactor", finish->thickness, {0, 0, endless});
            codec.texture("thicknessTexture", finish->thickness_texture);
            codec.color("attenuationColor", finish->attenuation_color, 1);
            codec.number("attenuationDistance", finish->attenuation_distance, {0, 0, endless});
        }
    }
    if (auto& finish = material.anisotropy; codec.enter("KHR_materials_anisotropy", finish)) {
        codec.number("anisotropyStrength", finish->strength, {});
        codec.number("anisotropyRotation", finish->rotation, {0, -endless, endless, degrees(1.0F)});
        codec.texture("anisotropyTexture", finish->texture);
    }
    if (auto& finish = material.iridescence; codec.enter("KHR_materials_iridescence", finish)) {
        codec.number("iridescenceFactor", finish->weight, {});
        codec.texture("iridescenceTexture", finish->texture);
        codec.number("iridescenceIor", finish->ior, {1.3F, 1, 1000});
        codec.number("iridescenceThicknessMinimum", finish->thinnest, {100, 0, endless});
        codec.number("iridescenceThicknessMaximum", finish->thickest, {400, 0, endless});
        codec.texture("iridescenceThicknessTexture", finish->thickness_texture);
    }
}

}  // namespace dio::gltf
