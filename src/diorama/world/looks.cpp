#include "diorama/world/looks.h"

#include <algorithm>

#include "diorama/core/property_list.h"

namespace dio {
namespace {

/// Covers the fields in which styles usually differ. The rest is left to the comparison.
Hash hash_style(const Material& material) {
    Hash hash;
    for (const auto member : material_textures) {
        const Texture& texture = material.*member;
        if (texture.image)
            hash.add_address(texture.image.get()).add_number(texture.offset.x).add_number(texture.offset.y);
    }
    hash.add_number(material.emissive.r + 3 * material.emissive.g + 7 * material.emissive.b +
                    material.emissive_strength);
    for (const TextureLayer& layer : material.layers)
        hash.add_address(layer.texture.image.get()).add_number(layer.texture.offset.x);
    if (material.shading == Shading::phong)
        hash.add_number(material.shininess + material.specular.r + 3 * material.specular.g);
    if (material.shader) hash.add_number(dot(material.shader_parameters, Vec4(1, 3, 7, 13)));
    for (const Uniform& uniform : material.uniforms) {
        for (const double number : uniform.value) hash.add_number(number);
        if (uniform.color) PropertyTraits<Color>::hash(*uniform.color, hash);
    }
    return hash;
}

Material style_of(const Material& material) {
    Material style = material;
    if (style.alpha == AlphaMode::automatic) style.alpha = style.blends() ? AlphaMode::blend : AlphaMode::opaque;
    style.color = colors::white;
    style.metallic = style.roughness = 0;
    style.name.clear();
    return style;
}

MeshEntry make_mesh_entry(const SharedMesh& mesh) {
    const auto [center, radius] = mesh->sphere();
    const bool centered = length(center) <= radius / 16;
    return {centered ? DVec3(0) : center, static_cast<float>(std::min(radius + (centered ? length(center) : 0), 1e38)),
            centered, mesh->serial(), mesh};
}

template <class Integer>
Integer to_unit_integer(float value) {
    return static_cast<Integer>(std::lround(value * std::numeric_limits<Integer>::max()));
}

}  // namespace

Looks::Looks() {
    posings_.add_private({});
    meshes_.add_private({});
    materials_.add_private(make_entry({}));
}

MeshId Looks::add_mesh(const SharedMesh& mesh) {
    if (!mesh || mesh->box().empty()) return retain_mesh(no_mesh);
    return meshes_.share(
        Hash().add(mesh->serial()).value(), [&](const MeshEntry& entry) { return entry.mesh.get() == mesh.get(); },
        [&] { return make_mesh_entry(mesh); });
}

StyleId Looks::add_style(const Material& material) {
    const Material style = style_of(material);
    return styles_.share(
        hash_style(style).value(), [&](const Style& other) { return other.material == style; },
        [&] {
            check_material(style);
            largest_margin_ = std::max(largest_margin_, style.margin);
            for (const ShaderPass& pass : style.passes)
                largest_margin_ = std::max(largest_margin_, style.margin + pass.margin);
            return Style(style);
        });
}

MaterialEntry Looks::make_entry(const Material& material) {
    const Vec4 color = to_linear(material.color);
    const auto in_range = [](float value) { return value >= 0 && value <= 1; };
    if (!std::ranges::all_of(std::array{color.r, color.g, color.b, color.a, material.metallic, material.roughness},
                             in_range)) {
        check_properties(material);
    }
    const StyleId style = add_style(material);
    const Material& main = styles_[style].main();
    const bool lets_light_through = main.alpha > AlphaMode::blend ||
                                    (main.alpha == AlphaMode::blend && color.a < 0.5F) ||
                                    (main.transmission && main.transmission->weight > 0.5F);
    bool textured = !material.layers.empty();
    for_each_texture(material, [&](const Texture& texture) { textured = textured || texture.usable(); });
    using Channel = std::uint16_t;
    return {.tint = {{to_unit_integer<Channel>(color.r), to_unit_integer<Channel>(color.g),
                      to_unit_integer<Channel>(color.b), to_unit_integer<Channel>(color.a)},
                     to_unit_integer<std::uint8_t>(material.metallic),
                     to_unit_integer<std::uint8_t>(material.roughness)},
            .blends = styles_[style].blends,
            .refracts = styles_[style].reads_behind && !main.blends(),
            .on_top = !material.depth_test,
            .textured = textured,
            .needs_full_detail = styles_[style].has_shader || material.fill != Fill::solid || !material.passes.empty(),
            .casts_shadows = !lets_light_through && main.fill == Fill::solid && main.depth_test,
            .style = style,
            .alpha = material.alpha,
            .color = material.color,
            .metallic = material.metallic,
            .roughness = material.roughness,
            .name = material.name};
}

MaterialId Looks::add_material(const Material& material) {
    Hash hash = hash_style(material);
    PropertyTraits<Color>::hash(material.color, hash);
    hash.add_number(material.metallic).add_number(material.roughness);
    if (!material.name.empty()) PropertyTraits<std::string>::hash(material.name, hash);
    const auto matches = [&](const MaterialEntry& entry) {
        return entry.color == material.color && entry.metallic == material.metallic &&
               entry.roughness == material.roughness && entry.alpha == material.alpha && entry.name == material.name &&
               styles_[entry.style].material == style_of(material);
    };
    return materials_.share(hash.value(), matches, [&] { return make_entry(material); });
}

MaterialId Looks::add_changeable_material(const Material& material) {
    return materials_.add_private(make_entry(material));
}

void Looks::change_material(MaterialId id, const Material& material) {
    styles_.release(std::exchange(materials_[id], make_entry(material)).style);
}

void Looks::change_styles(const FunctionRef<void(Material&)>& change) {
    for (StyleId id = 0; id < styles_.id_limit(); ++id) {
        Material changed = styles_[id].material;
        change(changed);
        if (changed != styles_[id].material) styles_[id] = Style(std::move(changed));
    }
}

void Looks::release_material(MaterialId id) {
    materials_.release(id, [&](const MaterialEntry& entry) { styles_.release(entry.style); });
}

Material Looks::material(MaterialId id) const {
    const MaterialEntry& entry = materials_[id];
    Material material = styles_[entry.style].material;
    material.color = entry.color;
    material.metallic = entry.metallic;
    material.roughness = entry.roughness;
    material.alpha = entry.alpha;
    material.name = entry.name;
    return material;
}

}  // namespace dio
