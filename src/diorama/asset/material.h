#pragma once

#include <string>

#include "diorama/asset/image.h"

namespace dio {

enum class Wrap : std::uint8_t { repeat, clamp, mirror };
constexpr auto enum_names(Wrap /*tag*/) { return std::to_array<std::string_view>({"repeat", "clamp", "mirror"}); }

enum class Filter : std::uint8_t {
    smooth,   ///< Trilinear, with mipmaps.
    linear,   ///< No mipmaps.
    nearest,  ///< Square texels up close.
};
constexpr auto enum_names(Filter /*tag*/) { return std::to_array<std::string_view>({"smooth", "linear", "nearest"}); }

/// An image and how it lies on a mesh. UV (0, 0) is the image's top left corner.
struct Texture {
    SharedImage image{};
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    Filter filter = Filter::smooth;
    int uv_set = 0;      ///< 0 for Mesh::uvs, 1 for Mesh::second_uvs.
    Vec2 offset{0};      ///< Added to the UVs last.
    Vec2 scale{1};       ///< Multiplies the UVs first.
    float rotation = 0;  ///< Degrees that the UVs turn counter-clockwise.

    /// False if there is no image, or its file is missing.
    [[nodiscard]] bool usable() const { return image && !image->image.empty(); }
    /// Takes a mesh's UV to the image's.
    [[nodiscard]] Mat3 uv_matrix() const;
    bool operator==(const Texture&) const = default;
    static void describe(PropertyList<Texture>& list);
};

/// A piece of GLSL of the program's own; docs/extending.md says what it must define.
class ShaderAsset final : public Asset {
public:
    ShaderAsset(std::string label, std::string text) : name(std::move(label)), code(std::move(text)) {}

    const std::string name;  ///< For error messages.
    const std::string code;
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
};
constexpr auto enum_names(AlphaMode /*tag*/) {
    return std::to_array<std::string_view>({"automatic", "opaque", "mask", "blend"});
}

/// How a surface looks: glTF's metal-rough model. Each texture multiplies the value beside it.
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
    bool double_sided = false;
    bool unlit = false;
    float point_size = 3;       ///< Pixels, for meshes of points.
    SharedShader shader{};      ///< Changes the surface before it is lit.
    Vec4 shader_parameters{0};  ///< The shader's `parameters`.
    std::string name{};         ///< As in the file that it came from.

    [[nodiscard]] bool blends() const {
        return alpha == AlphaMode::blend || (alpha == AlphaMode::automatic && color.a < 1);
    }
    bool operator==(const Material&) const = default;
    static void describe(PropertyList<Material>& list);
};

/// Every texture of a material, in the order of the renderer's texture units.
inline constexpr std::array material_textures{&Material::texture, &Material::metallic_roughness_texture,
                                              &Material::normal_texture, &Material::occlusion_texture,
                                              &Material::emissive_texture};

}  // namespace dio
