#pragma once

#include <tsl/robin_map.h>

#include "diorama/asset/material.h"
#include "diorama/asset/mesh.h"
#include "diorama/gfx/device.h"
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
    data_output,
    decode_color,
    decode_emissive,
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
    count,
};

enum class ProgramKind : std::uint8_t { surface, backdrop, post_effect, composite };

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

struct Variant {
    std::uint64_t features = 0;
    ProgramKind kind = ProgramKind::surface;
    ToneMap tone_map = ToneMap::none;
    FogMode fog = FogMode::none;
    std::uint8_t parallel_lights = 0;
    std::uint8_t local_lights = 0;
    std::uint8_t sections = 0;
    std::uint8_t influences = 0;  ///< The most joints that move one vertex.
    const SteadyWords* steady_words = nullptr;
    std::array<LayerCode, most_texture_layers> layers{};

    void set(Feature feature, bool on = true) {
        features |= std::uint64_t{on ? 1U : 0U} << static_cast<unsigned>(feature);
    }
    [[nodiscard]] bool has(Feature feature) const { return (features >> static_cast<unsigned>(feature) & 1U) != 0; }
};

/// Where shaders expect things.
namespace slot {
inline constexpr unsigned frame_uniforms = 0;
inline constexpr unsigned style_uniforms = 1;
inline constexpr unsigned layer_uniforms = 2;
// Texture units 0 to 4 are the material's.
inline constexpr unsigned reflections = 5;
inline constexpr unsigned cluster_lights = 6;
inline constexpr unsigned cluster_lists = 7;
inline constexpr unsigned picture = 8;
inline constexpr unsigned peeled_depth = 9;
inline constexpr unsigned first_layer = 10;
inline constexpr unsigned pose_table = first_layer + most_texture_layers;
inline constexpr unsigned morph_targets = pose_table + 1;
// Attribute locations 0 to 8 are the mesh's streams.
inline constexpr unsigned first_instance_attribute = 9;
inline constexpr unsigned first_influence_attribute = 14;
}  // namespace slot

/// The programs of one device, each compiled on first use.
class ShaderLibrary {
public:
    /// `custom` may be null. If it does not compile, that is logged once, and the result is the
    /// program with its fallback, or without it, or none for a post effect.
    [[nodiscard]] gfx::ProgramId program(gfx::Device& device, Variant variant, const SharedShader& custom = {},
                                         std::span<const VertexAttribute> attributes = {});
    /// Frees the programs of custom shaders that no longer exist.
    void sweep(gfx::Device& device);

private:
    using Key = std::array<std::uint64_t, 5>;
    struct KeyHash {
        std::size_t operator()(const Key& key) const {
            return Hash().add(key[0]).add(key[1]).add(key[2]).add(key[3]).add(key[4]).value();
        }
    };
    struct Entry {
        gfx::ProgramId program;
        std::weak_ptr<const ShaderAsset> custom;
    };

    template <class Doomed>
    void drop_if(gfx::Device& device, const Doomed& doomed);

    std::vector<std::uint64_t> steady_hashes_;  ///< Of the programs, oldest first.
    tsl::robin_map<Key, Entry, KeyHash> programs_;
};

/// GLSL that defines fog_amount(), for programs outside the library.
[[nodiscard]] std::string_view fog_shader_source();

}  // namespace dio
