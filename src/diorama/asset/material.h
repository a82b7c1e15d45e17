#pragma once

#include <optional>
#include <string>

#include "diorama/asset/blend_factor.h"
#include "diorama/asset/texture.h"

namespace dio {

/// A piece of GLSL of the program's own; docs/extending.md says what it must define.
class ShaderAsset final : public Asset {
public:
    ShaderAsset(std::string label, std::string text, std::filesystem::path source = {},
                std::shared_ptr<const ShaderAsset> earlier = {})
        : name(std::move(label)), code(std::move(text)), file(std::move(source)), fallback(std::move(earlier)) {}

    const std::string name;  ///< For error messages.
    const std::string code;
    const std::filesystem::path file;                   ///< Empty unless it was read from one.
    const std::shared_ptr<const ShaderAsset> fallback;  ///< Used if the code does not compile; may be null.
};

using SharedShader = std::shared_ptr<const ShaderAsset>;

[[nodiscard]] SharedShader make_shader(std::string name, std::string code);

template <>
struct PropertyTraits<SharedShader> : detail::AssetTraits<ShaderAsset, PropertyKind::shader> {};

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
enum class Fill : std::uint8_t { solid, lines, points };
constexpr auto enum_names(Fill /*tag*/) { return std::to_array<std::string_view>({"solid", "lines", "points"}); }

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
    Texture occlusion_texture{};  ///< Red darkens ambient and environment light.
    float occlusion_strength = 1;
    Color emissive = colors::black;  ///< Glows, and lights nothing else.
    float emissive_strength = 1;
    Texture emissive_texture{};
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
    float line_width = 1;  ///< Pixels.
    float dash = 0;        ///< Meters of line before each gap; 0 for an unbroken line.
    float gap = 0.1F;
    PointShape point_shape = PointShape::square;
    float point_size = 3;       ///< Pixels, for meshes of points.
    SharedShader shader{};      ///< Changes the surface before it is lit.
    Vec4 shader_parameters{0};  ///< The shader's `parameters`.
    std::string name{};         ///< As in the file that it came from.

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

/// Every texture of a material but its layers, in the order of the renderer's texture units.
inline constexpr std::array material_textures{&Material::texture, &Material::metallic_roughness_texture,
                                              &Material::normal_texture, &Material::occlusion_texture,
                                              &Material::emissive_texture};

}  // namespace dio
