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
    if (material.passes.size() > most_shader_passes)
        fail("Material.passes: there may be {} at most, not {}", most_shader_passes, material.passes.size());
    at_place([] { return "Material.reflections"; }, [&] { check_layout({material.reflections}, ImageLayout::cube); });
    for (const TextureLayer& layer : material.layers)
        at_place([] { return "Material.layers"; }, [&] { check_layout(layer.texture, layer.layout); });
}

Material material_of(const ShaderPass& pass, Material base) {
    base.passes.clear();
    if (!pass.textured) {
        for (const auto member : material_textures) base.*member = {};
        base.layers.clear();
    }
    const bool chains = pass.order == PassOrder::within && base.shader && !base.shader->has_whole_stage();
    if (chains && pass.shader && !pass.shader->has_whole_stage()) {
        base.shader = chain_shaders({base.shader, pass.shader});
    } else if (pass.shader || pass.order != PassOrder::within) {
        base.shader = pass.shader;
    }
    for (const Uniform& uniform : pass.uniforms) set_uniform(base.uniforms, uniform);
    if (pass.faces != PassFaces::same) {
        base.back.reset();
        base.double_sided = pass.faces == PassFaces::both;
        base.always_cull = !base.double_sided;
    }
    if (pass.alpha && pass.alpha != AlphaMode::automatic) base.alpha = *pass.alpha;
    base.depth_write = pass.depth_write.value_or(base.depth_write);
    base.fill = pass.fill.value_or(base.fill);
    base.line_width = pass.line_width.value_or(base.line_width);
    base.unlit = base.unlit || pass.unlit;
    base.fog = base.fog && pass.fog;
    base.depth_bias += pass.depth_bias;
    base.margin += pass.margin;
    return base;
}

void ShaderPass::describe(PropertyList<ShaderPass>& list) {
    list.name("ShaderPass", "A further drawing of a mesh.");
    list.add("shader", &ShaderPass::shader, "In place of the material's.");
    list.add("uniforms", &ShaderPass::uniforms, "These win over the material's.");
    list.add("order", &ShaderPass::order, "When it is drawn, against the material's own drawing.");
    list.add("repeats", &ShaderPass::repeats, "How many times it is drawn.", {.at_least = 1, .at_most = 256});
    list.add("faces", &ShaderPass::faces, "The sides of the triangles that it draws.");
    list.add("alpha", &ShaderPass::alpha, "Replaces the material's.");
    list.add("depth_write", &ShaderPass::depth_write, "Replaces the material's.");
    list.add("fill", &ShaderPass::fill, "Replaces the material's.");
    list.add("line_width", &ShaderPass::line_width, "Replaces the material's.", {.above = 0, .at_most = 1024});
    list.add("unlit", &ShaderPass::unlit, "Leave out the lighting.");
    list.add("textured", &ShaderPass::textured, "False leaves out the material's textures and layers.");
    list.add("fog", &ShaderPass::fog, "Whether fog covers it.");
    list.add("depth_bias", &ShaderPass::depth_bias, "Pixels' worth of depth by which it counts as nearer.");
    list.add("margin", &ShaderPass::margin, "Meters by which the shader may move a vertex.", {.at_least = 0});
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
    list.add("normal_space", &Material::normal_space, "What the normal texture's channels hold.");
    list.add("occlusion_texture", &Material::occlusion_texture, "Red darkens ambient and environment light.");
    list.add("occlusion_strength", &Material::occlusion_strength, "The strength of the occlusion texture.", unit);
    list.add("emissive", &Material::emissive, "The color that the surface glows in.");
    list.add("emissive_strength", &Material::emissive_strength, "Multiplies the glow.", {.at_least = 0});
    list.add("emissive_texture", &Material::emissive_texture, "Multiplies the glow.");
    list.add("lightmap", &Material::lightmap, "Baked light, in place of the ambient light and of baked lights.");
    list.add("lightmap_strength", &Material::lightmap_strength, "Multiplies the lightmap.", {.at_least = 0});
    list.add("reflections", &Material::reflections, "A cube that it mirrors in place of the environment.");
    list.add("ior", &Material::ior, "The index of refraction.", {.at_least = 1, .at_most = 1000});
    list.add("reflectance", &Material::reflectance, "The strength and tint of a non-metal's reflection.");
    list.add("clear_coat", &Material::clear_coat, "A layer of varnish.");
    list.add("sheen", &Material::sheen, "The glow of cloth at its rim.");
    list.add("transmission", &Material::transmission, "Light passes through, as in glass.");
    list.add("anisotropy", &Material::anisotropy, "Stretched highlights, as on brushed metal.");
    list.add("iridescence", &Material::iridescence, "The colors of a thin film.");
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
    list.add("depth_bias", &Material::depth_bias, "Pixels' worth of depth by which its triangles count as nearer.");
    list.add("line_width", &Material::line_width, "Pixels.", {.above = 0, .at_most = 1024});
    list.add("dash", &Material::dash, "Meters of line before each gap; 0 for an unbroken line.", {.at_least = 0});
    list.add("gap", &Material::gap, "Meters between dashes.", {.at_least = 0});
    list.add("point_shape", &Material::point_shape, "What points look like.");
    list.add("point_size", &Material::point_size, "Pixels, for meshes of points.", {.above = 0, .at_most = 255});
    list.add("shader", &Material::shader, "GLSL that changes its vertices, surface or lighting, or replaces them.");
    list.add("shader_parameters", &Material::shader_parameters, "The shader's `parameters()`.");
    list.add("uniforms", &Material::uniforms, "Values for the shader, by name.");
    list.add("margin", &Material::margin, "Meters by which the shader may move a vertex.", {.at_least = 0});
    list.add("passes", &Material::passes, "Up to sixteen further drawings of the mesh.");
    list.add("name", &Material::name, "As in the file that it came from.");
}

}  // namespace dio
