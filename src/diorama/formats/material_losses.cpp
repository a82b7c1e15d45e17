#include "diorama/formats/material_losses.h"

#include <fmt/format.h>

#include <set>

#include "diorama/core/fail.h"
#include "diorama/core/property_list.h"
#include "diorama/core/text.h"

namespace dio {
namespace {

constexpr std::array mtl_textures{&Material::texture, &Material::emissive_texture, &Material::normal_texture};

template <class... Members>
Material only_fields(const Material& material, Members... members) {
    Material kept{.color = material.color, .name = material.name};
    ((kept.*members = material.*members), ...);
    return kept;
}

}  // namespace

Material kept_by_gltf(const Material& material) {
    Material kept = only_fields(material, &Material::metallic, &Material::roughness, &Material::normal_scale,
                                &Material::occlusion_strength, &Material::emissive, &Material::emissive_strength,
                                &Material::alpha_cutoff, &Material::double_sided, &Material::unlit, &Material::ior,
                                &Material::reflectance, &Material::clear_coat, &Material::sheen,
                                &Material::transmission, &Material::anisotropy, &Material::iridescence);
    kept.alpha = std::min(material.alpha, AlphaMode::blend);
    for (const auto member : material_textures) {
        Texture& texture = kept.*member = material.*member;
        for (Wrap* wrap : {&texture.wrap_u, &texture.wrap_v}) *wrap = *wrap == Wrap::border ? Wrap::clamp : *wrap;
    }
    return kept;
}

const Texture* shared_placement(const Material& material) {
    const Texture* first = nullptr;
    for (const auto member : mtl_textures) {
        const Texture& texture = material.*member;
        if (!texture.usable()) continue;
        if (first == nullptr) first = &texture;
        if (texture.uv_set != first->uv_set || texture.uv_matrix() != first->uv_matrix()) return nullptr;
    }
    return first;
}

Material kept_by_obj(const Material& material) {
    // Readers of OBJ show both sides.
    Material kept =
        only_fields(material, &Material::metallic, &Material::roughness, &Material::emissive, &Material::double_sided);
    kept.alpha = material.alpha == AlphaMode::mask ? AlphaMode::blend : std::min(material.alpha, AlphaMode::blend);
    for (const auto member : mtl_textures) {
        Texture& texture = kept.*member = material.*member;
        if (texture.wrap_u != Wrap::clamp || texture.wrap_v != Wrap::clamp)
            texture.wrap_u = texture.wrap_v = Wrap::repeat;
        if (shared_placement(material) != nullptr) continue;
        texture.uv_set = 0;
        texture.rotation = 0;
    }
    return kept;
}

Material kept_by_ply(const Material& material) {
    // The finish is a matter of the viewer's taste in this format, and the writer warns of textures itself.
    return only_fields(material, &Material::metallic, &Material::roughness, &Material::double_sided, &Material::alpha,
                       &Material::texture);
}

void warn_of_losses(const ModelData& model, Material (*kept)(const Material&), const std::filesystem::path& file) {
    std::set<std::string> lost;
    for (const Material& material : model.materials) {
        for (const Member& member : properties_of<Material>().differences(Boxed(material), Boxed(kept(material))))
            lost.insert(member.name);
    }
    if (lost.empty()) return;
    warn("{}: the format cannot hold all of these material properties: {}", on_one_line(file.string()),
         fmt::join(lost, ", "));
}

}  // namespace dio
