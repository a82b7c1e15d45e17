#include "diorama/asset/material.h"

#include "diorama/core/property_list.h"

namespace dio {

Mat3 Texture::uv_matrix() const {
    const float cosine = std::cos(radians(rotation));
    const float sine = std::sin(radians(rotation));
    return {cosine * scale.x, -sine * scale.x, 0, sine * scale.y, cosine * scale.y, 0, offset.x, offset.y, 1};
}

void Texture::describe(PropertyList<Texture>& list) {
    list.name("Texture", "An image and how it lies on a mesh.");
    list.allow_shorthand();
    list.add("image", &Texture::image, "The image file.");
    list.add("wrap_u", &Texture::wrap_u, "What lies beyond the left and right edges.");
    list.add("wrap_v", &Texture::wrap_v, "What lies beyond the top and bottom edges.");
    list.add("filter", &Texture::filter, "How texels blend.");
    list.add("uv_set", &Texture::uv_set, "Which of the mesh's UVs to use.", {.at_least = 0, .at_most = 1});
    list.add("offset", &Texture::offset, "Added to the UVs last.");
    list.add("scale", &Texture::scale, "Multiplies the UVs first.");
    list.add("rotation", &Texture::rotation, "Degrees that the UVs turn counter-clockwise.");
}

SharedShader make_shader(std::string name, std::string code) {
    return std::make_shared<const ShaderAsset>(std::move(name), std::move(code));
}

void Material::describe(PropertyList<Material>& list) {
    constexpr Range unit{.at_least = 0, .at_most = 1};
    list.name("Material", "How a surface looks.");
    list.add("color", &Material::color, "The base color and opacity.");
    list.add("texture", &Material::texture, "Multiplies the color.");
    list.add("metallic", &Material::metallic, "0 for paint, plastic and stone; 1 for bare metal.", unit);
    list.add("roughness", &Material::roughness, "0 is a mirror, 1 is chalk.", unit);
    list.add("metallic_roughness_texture", &Material::metallic_roughness_texture,
             "Roughness in green, metallic in blue.");
    list.add("normal_texture", &Material::normal_texture, "Tangent-space normals, green up.");
    list.add("normal_scale", &Material::normal_scale, "The strength of the normal texture.");
    list.add("occlusion_texture", &Material::occlusion_texture, "Red darkens ambient and environment light.");
    list.add("occlusion_strength", &Material::occlusion_strength, "The strength of the occlusion texture.", unit);
    list.add("emissive", &Material::emissive, "The color that the surface glows in.");
    list.add("emissive_strength", &Material::emissive_strength, "Multiplies the glow.", {.at_least = 0});
    list.add("emissive_texture", &Material::emissive_texture, "Multiplies the glow.");
    list.add("alpha", &Material::alpha, "What opacity below 1 does.");
    list.add("alpha_cutoff", &Material::alpha_cutoff, "The least opacity that a mask keeps.", {.at_least = 0});
    list.add("double_sided", &Material::double_sided, "Draw and light the back too.");
    list.add("unlit", &Material::unlit, "Show the color as it is, with no lighting.");
    list.add("point_size", &Material::point_size, "Pixels, for meshes of points.", {.above = 0, .at_most = 255});
    list.add("shader", &Material::shader, "GLSL that changes the surface before it is lit.");
    list.add("shader_parameters", &Material::shader_parameters, "The shader's `parameters`.");
    list.add("name", &Material::name, "As in the file that it came from.");
}

}  // namespace dio
