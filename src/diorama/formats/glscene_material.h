#pragma once

#include "diorama/formats/form.h"

namespace dio::glscene {

/// The words of GLScene's choices, in the order in which its binary files number them.
inline constexpr auto blending_modes = std::to_array<std::string_view>(
    {"bmOpaque", "bmTransparency", "bmAdditive", "bmAlphaTest50", "bmAlphaTest100", "bmModulate", "bmCustom"});
inline constexpr auto blend_factors = std::to_array<std::string_view>(
    {"bfZero", "bfOne", "bfSrcColor", "bfOneMinusSrcColor", "bfDstColor", "bfOneMinusDstColor", "bfSrcAlpha",
     "bfOneMinusSrcAlpha", "bfDstAlpha", "bfOneMinusDstAlpha"});
inline constexpr auto culling_modes = std::to_array<std::string_view>({"fcBufferDefault", "fcCull", "fcNoCull"});
inline constexpr auto polygon_modes = std::to_array<std::string_view>({"pmFill", "pmLines", "pmPoints"});
inline constexpr auto texture_modes =
    std::to_array<std::string_view>({"tmDecal", "tmModulate", "tmBlend", "tmReplace", "tmAdd"});
inline constexpr auto wrap_modes =
    std::to_array<std::string_view>({"twBoth", "twNone", "twVertical", "twHorizontal", "twSeparate"});
inline constexpr auto separate_wraps = std::to_array<std::string_view>(
    {"twRepeat", "twClampToEdge", "twClampToBorder", "twMirrorRepeat", "twMirrorClampToEdge", "twMirrorClampToBorder"});
inline constexpr auto magnifiers = std::to_array<std::string_view>({"maNearest", "maLinear"});
inline constexpr auto mapping_modes =
    std::to_array<std::string_view>({"tmmUser", "tmmObjectLinear", "tmmEyeLinear", "tmmSphere", "tmmCubeMapReflection",
                                     "tmmCubeMapNormal", "tmmCubeMapLight0", "tmmCubeMapCamera"});
inline constexpr auto alpha_sources = std::to_array<std::string_view>(
    {"tiaDefault", "tiaAlphaFromIntensity", "tiaSuperBlackTransparent", "tiaLuminance", "tiaLuminanceSqrt", "tiaOpaque",
     "tiaTopLeftPointColorTransparent", "tiaInverseLuminance", "tiaInverseLuminanceSqrt",
     "tiaBottomRightPointColorTransparent"});

/// What a form's viewer and lights do to all its materials.
struct Surroundings {
    std::optional<Vec3> ambient{};  ///< All ambient light together. Without it, a material takes the view's in full.
    bool lighting = true;
    bool culling = true;
};

/// The material that the keys under "Material." describe. Throws if one is bad.
[[nodiscard]] Material read_material(const Properties& owner, Neighbors& neighbors, const Surroundings& around = {});
/// Told of a material that has to do without its texture, or without all.
using MaterialFault = FunctionRef<void(const std::string& name, const Error& error)>;
/// The items of a library, in order, with their names, their textures' placement and their second textures.
[[nodiscard]] std::vector<Material> read_library(std::span<const Properties> items, Neighbors& neighbors,
                                                 const Surroundings& around, const MaterialFault& on_fault);
/// For an alpha source, by its number.
[[nodiscard]] Adjustments alpha_adjustments(std::size_t source);

/// The materials of a .glml file. Throws.
[[nodiscard]] std::vector<Material> read_glml(const Source& source);
[[nodiscard]] std::string write_glml(std::span<const Material> materials);
[[nodiscard]] Material kept_by_glml(const Material& material);

}  // namespace dio::glscene
