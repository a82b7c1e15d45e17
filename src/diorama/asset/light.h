#pragma once

#include "diorama/core/property_traits.h"

namespace dio {

/// Sets of up to 16 layers, a bit each. A camera, light or ray meets the nodes that share a layer with it.
using LayerMask = std::uint16_t;
inline constexpr LayerMask all_layers = 0xFFFF;

/// The mask of one layer, 0 to 15. Nodes are on layer 0 unless told otherwise.
[[nodiscard]] constexpr LayerMask layer(unsigned number) { return static_cast<LayerMask>(1U << number); }

enum class LightKind : std::uint8_t {
    omni,      ///< From a point, in all directions.
    spot,      ///< From a point, in a cone.
    parallel,  ///< From far away, like the sun.
};
constexpr auto enum_names(LightKind /*tag*/) { return std::to_array<std::string_view>({"omni", "spot", "parallel"}); }

enum class ShadowTechnique : std::uint8_t {
    map,     ///< Soft-edged, from anything onto anything.
    planar,  ///< Sharp, onto one plane.
    volume,  ///< Sharp, onto all that is opaque. Masks and shaders do not shape them.
};
constexpr auto enum_names(ShadowTechnique /*tag*/) {
    return std::to_array<std::string_view>({"map", "planar", "volume"});
}

/// How a light's shadows look. ViewSettings::quality sets the size and filter of all maps.
struct ShadowOptions {
    ShadowTechnique technique = ShadowTechnique::map;
    float strength = 1;  ///< The share of the light that a shadow takes away; 0 to 1.
    /// Meters from the camera within which a parallel light's maps cast. With 0 it is 200, or more in a scene
    /// whose nearest visible thing is far off.
    float distance = 0;
    float clearance = 0.02F;  ///< Meters around a lamp within which nothing casts into its maps.
    LayerMask casting_layers = all_layers;
    /// For planar shadows: the world's points whose (x, y, z, 1) has a dot product of zero with it. Without
    /// one, they fall on the largest face in view that is turned to the light.
    std::optional<Vec4> plane{};

    bool operator==(const ShadowOptions&) const = default;
    static void describe(PropertyList<ShadowOptions>& list);
};

/// A scene with no visible Light and no environment gets default lights that follow the camera.
struct Light {
    LightKind kind = LightKind::omni;
    Color color = colors::white;
    float intensity = 1;       ///< At 1, a matte white surface that faces the light looks white.
    Vec3 direction{0, 0, -1};  ///< Where a spot or parallel light shines, in the node's own space.
    float range = 0;           ///< Meters at which the light has faded smoothly to nothing; 0 for no limit.
    /// At distance d the light is divided by x + y * d + z * d * d. Real lamps have {0, 0, 1}.
    Vec3 attenuation{1, 0, 0};
    float cone = 30;                 ///< Degrees from a spot's axis to its edge; 90 at most.
    float softness = 0.25F;          ///< The outer share of the cone over which a spot fades.
    Color specular = colors::white;  ///< Multiplies `color` in highlights.
    Color ambient = colors::black;   ///< Added to the view's ambient light, everywhere.
    LayerMask lit_layers = all_layers;
    bool shadows = false;
    ShadowOptions shadow{};
    bool baked = false;  ///< Lightmaps hold it already, so it lights only surfaces that have none.

    static constexpr bool faces_negative_z = true;
    bool operator==(const Light&) const = default;
    static void describe(PropertyList<Light>& list);
};

/// A photographer's key, fill and rim light, in view space.
inline constexpr std::array default_lights{
    Light{.kind = LightKind::parallel,
          .color = {1, 0.98F, 0.94F},
          .intensity = 0.85F,
          .direction = {0.5F, -0.6F, -0.62F}},
    Light{
        .kind = LightKind::parallel, .color = {0.9F, 0.94F, 1}, .intensity = 0.2F, .direction = {-0.8F, 0.1F, -0.45F}},
    Light{.kind = LightKind::parallel, .intensity = 0.45F, .direction = {-0.55F, -0.45F, 0.7F}},
};

}  // namespace dio
