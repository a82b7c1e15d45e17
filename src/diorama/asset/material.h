#pragma once

#include <optional>
#include <string>

#include "diorama/asset/blend_factor.h"
#include "diorama/asset/finishes.h"
#include "diorama/asset/shader.h"

namespace dio {

enum class AlphaMode : std::uint8_t {
    automatic,  ///< Blends if the color's alpha is below 1.
    opaque,
    mask,  ///< Cuts away where alpha is below alpha_cutoff.
    blend,
    add,     ///< Adds its light, times its alpha, to what is behind.
    custom,  ///< Blends by the material's two factors.
};
constexpr auto enum_names(AlphaMode /*tag*/) {
    return std::to_array<std::string_view>({"automatic", "opaque", "mask", "blend", "add", "custom"});
}

enum class Shading : std::uint8_t {
    physical,  ///< glTF's metal-rough model.
    phong,     ///< Blinn-Phong, with `specular`, `shininess` and `ambient` in place of `metallic` and `roughness`.
};
constexpr auto enum_names(Shading /*tag*/) { return std::to_array<std::string_view>({"physical", "phong"}); }

/// What is drawn of triangles.
enum class Fill : std::uint8_t {
    solid,
    lines,
    points,
    creases,  ///< The edges at which the surface ends, or bends by over 25 degrees.
};
constexpr auto enum_names(Fill /*tag*/) {
    return std::to_array<std::string_view>({"solid", "lines", "points", "creases"});
}

enum class DepthWrite : std::uint8_t {
    automatic,  ///< Unless the material blends.
    on,
    off,
};
constexpr auto enum_names(DepthWrite /*tag*/) { return std::to_array<std::string_view>({"automatic", "on", "off"}); }

enum class PointShape : std::uint8_t {
    square,
    round,
    smooth,  ///< Fades toward its rim, if the material blends.
};
constexpr auto enum_names(PointShape /*tag*/) { return std::to_array<std::string_view>({"square", "round", "smooth"}); }

/// The colors of the backs of triangles. The textures are those of the front.
struct BackSide {
    Color color{0.8F, 0.8F, 0.8F};  ///< Vertex colors do not tint it.
    Color emissive = colors::black;
    Color specular = colors::gray;  ///< These three are for Shading::phong.
    float shininess = 32;
    Color ambient = colors::white;

    bool operator==(const BackSide&) const = default;
    static void describe(PropertyList<BackSide>& list);
};

/// What the channels of a normal texture hold.
enum class NormalSpace : std::uint8_t {
    tangent,
    two_channel,  ///< X and Y of the tangent space; Z follows from them.
    object,       ///< The normal in the mesh's own space.
};
constexpr auto enum_names(NormalSpace /*tag*/) {
    return std::to_array<std::string_view>({"tangent", "two_channel", "object"});
}

enum class PassOrder : std::uint8_t {
    after,
    before,
    instead,
    within,  ///< No further drawing: its shader is chained after the material's own, and its other fields change that.
};
constexpr auto enum_names(PassOrder /*tag*/) {
    return std::to_array<std::string_view>({"after", "before", "instead", "within"});
}

enum class PassFaces : std::uint8_t { same, front, back, both };
constexpr auto enum_names(PassFaces /*tag*/) {
    return std::to_array<std::string_view>({"same", "front", "back", "both"});
}

inline constexpr std::size_t most_shader_passes = 16;

/// A further drawing of a mesh, straight before or after its material's own, or in place of that. It starts from
/// the material, with its textures. Those before and after cast no shadows.
struct ShaderPass {
    SharedShader shader{};  ///< In place of the material's; may be null.
    Uniforms uniforms{};    ///< These win over the material's.
    PassOrder order = PassOrder::after;
    int repeats = 1;  ///< 1 to 256. The shader tells them apart by `pass_share()`.
    PassFaces faces = PassFaces::same;
    std::optional<AlphaMode> alpha{};  ///< Each of these replaces the material's.
    std::optional<DepthWrite> depth_write{};
    std::optional<Fill> fill{};
    std::optional<float> line_width{};
    bool unlit = false;
    bool textured = true;  ///< False leaves out the material's textures and layers.
    bool fog = true;
    float depth_bias = 0;  ///< As Material's.
    float margin = 0;      ///< As Material's.

    bool operator==(const ShaderPass&) const = default;
    static void describe(PropertyList<ShaderPass>& list);
};

/// How a surface looks; by default in glTF's metal-rough model. Each texture multiplies the value beside it.
/// Materials that differ only in color, metallic, roughness and name draw in one call.
struct Material {
    Color color{0.8F, 0.8F, 0.8F};
    Texture texture{};
    float metallic = 0;                    ///< 0 for paint, plastic and stone; 1 for bare metal.
    float roughness = 0.5F;                ///< 0 is a mirror, 1 is chalk.
    Texture metallic_roughness_texture{};  ///< Roughness in green, metallic in blue.
    Texture normal_texture{};              ///< Tangent space, green up.
    float normal_scale = 1;
    NormalSpace normal_space = NormalSpace::tangent;
    Texture occlusion_texture{};  ///< Red darkens ambient and environment light.
    float occlusion_strength = 1;
    Color emissive = colors::black;  ///< Glows, and lights nothing else.
    float emissive_strength = 1;
    Texture emissive_texture{};
    /// Baked light, in place of the ambient light and of lights that are `baked`. Its `uv_set` is usually 1.
    Texture lightmap{};
    float lightmap_strength = 1;
    /// A cube that it mirrors in place of the view's environment, such as that of a ReflectionProbe.
    SharedImage reflections{};
    float ior = 1.5F;  ///< The index of refraction, which also sets how much a non-metal reflects.
    std::optional<Reflectance> reflectance{};
    std::optional<ClearCoat> clear_coat{};
    std::optional<Sheen> sheen{};
    std::optional<Transmission> transmission{};
    std::optional<Anisotropy> anisotropy{};
    std::optional<Iridescence> iridescence{};
    AlphaMode alpha = AlphaMode::automatic;
    float alpha_cutoff = 0.5F;
    BlendFactor source_factor = BlendFactor::destination_color;  ///< For AlphaMode::custom; these two multiply.
    BlendFactor destination_factor = BlendFactor::zero;
    bool double_sided = false;
    bool always_cull = false;        ///< Hides the backs even in a view that shows all backs.
    std::optional<BackSide> back{};  ///< Shows the backs, in colors of their own.
    bool unlit = false;
    bool fog = true;
    Shading shading = Shading::physical;
    Color specular = colors::gray;
    float shininess = 32;                ///< The highlight's exponent.
    Color ambient = colors::white;       ///< Multiplies the ambient light.
    std::vector<TextureLayer> layers{};  ///< Eight at most.
    Fill fill = Fill::solid;
    bool depth_test = true;  ///< False draws it after all else, over whatever is nearer.
    DepthWrite depth_write = DepthWrite::automatic;
    float depth_bias = 0;  ///< Pixels' worth of depth by which its triangles count as nearer, as a decal needs.
    float line_width = 1;  ///< Pixels.
    float dash = 0;        ///< Meters of line before each gap; 0 for an unbroken line.
    float gap = 0.1F;
    PointShape point_shape = PointShape::square;
    float point_size = 3;       ///< Pixels, for meshes of points.
    SharedShader shader{};      ///< See docs/shaders.md.
    Vec4 shader_parameters{0};  ///< The shader's `parameters()`.
    Uniforms uniforms{};
    float margin = 0;  ///< Meters by which the shader may move a vertex, for culling and the depth range.
    std::vector<ShaderPass> passes{};  ///< Sixteen at most.
    std::string name{};                ///< As in the file that it came from.

    [[nodiscard]] bool blends() const {
        return alpha >= AlphaMode::blend ||
               (alpha == AlphaMode::automatic &&
                (color.a < 1 || (back && back->color.a < 1) || point_shape == PointShape::smooth));
    }
    bool operator==(const Material&) const = default;
    static void describe(PropertyList<Material>& list);
};

/// Throws if a field is out of range, or a layer's image does not suit its layout.
void check_material(const Material& material);

/// The textures that every material has a field for, in the order of the renderer's features.
inline constexpr std::array material_textures{&Material::texture,          &Material::metallic_roughness_texture,
                                              &Material::normal_texture,   &Material::occlusion_texture,
                                              &Material::emissive_texture, &Material::lightmap};

/// Calls `visit(texture)` for those, and for the textures of its finishes and uniforms, but not for its layers.
template <class AnyMaterial, class Visit>
void for_each_texture(AnyMaterial& material, const Visit& visit) {
    for (const auto member : material_textures) visit(material.*member);
    const auto visit_finish = [&]<class Finish>(Finish& finish) {
        if (!finish) return;
        for (const auto member : finish->textures()) visit(*finish.*member);
    };
    visit_finish(material.reflectance);
    visit_finish(material.clear_coat);
    visit_finish(material.sheen);
    visit_finish(material.transmission);
    visit_finish(material.anisotropy);
    visit_finish(material.iridescence);
    const auto visit_uniforms = [&](auto& uniforms) {
        for (auto& uniform : uniforms) {
            if (uniform.texture) visit(*uniform.texture);
        }
    };
    visit_uniforms(material.uniforms);
    for (auto& pass : material.passes) visit_uniforms(pass.uniforms);
}

/// The material with which a pass draws.
[[nodiscard]] Material material_of(const ShaderPass& pass, Material base);

}  // namespace dio
