#pragma once

#include "diorama/asset/texture.h"
#include "diorama/render/finish_code.h"
#include "diorama/render/settings.h"
#include "diorama/render/steady_words.h"

namespace dio {

/// Each is a macro of the shaders. A program holds only the code that its features need, since on a
/// software driver every instruction counts.
enum class Feature : std::uint8_t {
    color_texture,  // The textures come first, in the order of material_textures.
    metallic_roughness_texture,
    normal_texture,
    occlusion_texture,
    emissive_texture,
    lightmap,
    normals,
    colors,
    uvs,
    second_uvs,
    uv_transform,
    tangents,
    points,
    lit,
    emissive,
    alpha_mask,
    smooth_mask,
    alpha_blend,
    two_sided,
    orthographic,
    environment,
    clustered_lights,
    light_layers,
    decode_color,
    decode_emissive,
    decode_lightmap,
    layers,
    phong,
    back_side,
    additive,
    straight_alpha,
    ribbons,
    dashes,
    round_points,
    smooth_points,
    faces_camera,
    stays_upright,
    peeled,
    morphed,
    smooth_sections,
    two_channel_normals,
    object_normals,
    own_reflections,
    screen_occlusion,
    cluster_maps,
    cluster_masks,
    plain_lamps,
    shades,  ///< The fragment functions of the user's shader are called.
    count,
};

enum class ProgramKind : std::uint8_t { surface, backdrop, post_effect, image_pass, composite, shadow_volume, paint };

/// What a surface's program writes.
enum class Output : std::uint8_t {
    color,
    data,    ///< Depth, node, and normal in two words.
    depth,   ///< Meters.
    shadow,  ///< FrameUniforms::paint.
};

/// How a light finds its shadow.
enum class ShadowSource : std::uint8_t { none, map, mask };

/// What a program needs to know of a texture layer.
struct LayerCode {
    bool used = false;
    bool decodes = false;
    LayerMode mode{};
    LayerTarget target{};
    Mapping mapping{};
    ImageLayout layout{};
    Comparison comparison{};
    std::uint8_t reading = 0;  ///< Of a comparison: 0 into all channels, 1 into the color, 2 into alpha.
};

/// What a picture's lights ask of a lit program.
struct LightCode {
    std::uint8_t parallel_lights = 0;
    std::uint8_t local_lights = 0;
    std::uint8_t projectors = 0;
    std::uint8_t shadow_taps = 0;
    /// Two bits of ShadowSource for each parallel light, local light and projector, four places for each kind.
    std::uint32_t shadows : 24 = 0;
    std::uint32_t painting_slides : 4 = 0;  ///< A bit for each projector.
    std::uint32_t decoded_slides : 4 = 0;
};

struct Variant {
    std::uint64_t features = 0;
    ProgramKind kind = ProgramKind::surface;
    Output output = Output::color;
    ToneMap tone_map = ToneMap::none;
    FogMode fog = FogMode::none;
    std::uint8_t sections = 0;
    std::uint8_t influences = 0;  ///< The most joints that move one vertex.
    std::uint8_t outputs = 1;     ///< Of color.
    LightCode lights{};
    FinishCode finishes{};
    const SteadyWords* steady_words = nullptr;
    std::array<LayerCode, most_texture_layers> layers{};

    void set(Feature feature, bool on = true) {
        features |= std::uint64_t{on ? 1U : 0U} << static_cast<unsigned>(feature);
    }
    void clear(Feature feature) { features &= ~(std::uint64_t{1} << static_cast<unsigned>(feature)); }
    [[nodiscard]] bool has(Feature feature) const { return (features >> static_cast<unsigned>(feature) & 1U) != 0; }
};

}  // namespace dio
