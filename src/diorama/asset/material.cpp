#include "diorama/asset/material.h"

#include "diorama/core/fail.h"
#include "diorama/core/property_list.h"

namespace dio {

void BackSide::describe(PropertyList<BackSide>& list) {
    list.name("BackSide", "The colors of the backs of triangles.");
    list.add("color", &BackSide::color, "The base color and opacity.");
    list.add("emissive", &BackSide::emissive, "The color that it glows in.");
    list.add("specular", &BackSide::specular, "The highlight's color, in Phong shading.");
    list.add("shininess", &BackSide::shininess, "The highlight's exponent.", {.at_least = 0, .at_most = 1e4});
    list.add("ambient", &BackSide::ambient, "Multiplies the ambient light, in Phong shading.");
}

void check_material(const Material& material) {
    check_properties(material);
    if (material.layers.size() > most_texture_layers)
        fail("Material.layers: there may be {} at most, not {}", most_texture_layers, material.layers.size());
    for (const TextureLayer& layer : material.layers) {
        if (layer.layout == ImageLayout::flat || !layer.texture.usable()) continue;
        const auto [width, height] = layer.texture.image->image.size();
        const bool cube = layer.layout == ImageLayout::cube;
        if (cube ? height != 6 * width : height % width != 0 || height / width > 256) {
            fail("Material.layers: the image of a {} is a column of {} squares, not {}x{}", cube ? "cube" : "volume",
                 cube ? "6" : "up to 256", width, height);
        }
    }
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
    list.add("source_factor", &Material::source_factor, "Multiplies the surface's color, in custom blending.");
    list.add("destination_factor", &Material::destination_factor, "Multiplies what was there, in custom blending.");
    list.add("double_sided", &Material::double_sided, "Draw and light the back too.");
    list.add("always_cull", &Material::always_cull, "Hide the backs even in a view that shows all backs.");
    list.add("back", &Material::back, "Show the backs, in colors of their own.");
    list.add("unlit", &Material::unlit, "Show the color as it is, with no lighting.");
    list.add("fog", &Material::fog, "Whether fog covers it.");
    list.add("shading", &Material::shading, "The model of light.");
    list.add("specular", &Material::specular, "The highlight's color, in Phong shading.");
    list.add("shininess", &Material::shininess, "The highlight's exponent.", {.at_least = 0, .at_most = 1e4});
    list.add("ambient", &Material::ambient, "Multiplies the ambient light, in Phong shading.");
    list.add("layers", &Material::layers, "Up to eight further textures.");
    list.add("fill", &Material::fill, "What is drawn of triangles.");
    list.add("depth_test", &Material::depth_test, "False draws it after all else, over whatever is nearer.");
    list.add("depth_write", &Material::depth_write, "Whether it hides what is drawn behind it later.");
    list.add("line_width", &Material::line_width, "Pixels.", {.above = 0, .at_most = 1024});
    list.add("dash", &Material::dash, "Meters of line before each gap; 0 for an unbroken line.", {.at_least = 0});
    list.add("gap", &Material::gap, "Meters between dashes.", {.at_least = 0});
    list.add("point_shape", &Material::point_shape, "What points look like.");
    list.add("point_size", &Material::point_size, "Pixels, for meshes of points.", {.above = 0, .at_most = 255});
    list.add("shader", &Material::shader, "GLSL that changes the surface before it is lit.");
    list.add("shader_parameters", &Material::shader_parameters, "The shader's `parameters`.");
    list.add("name", &Material::name, "As in the file that it came from.");
}

}  // namespace dio
