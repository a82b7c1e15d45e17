#pragma once

#include "diorama/asset/material.h"
#include "diorama/gfx/device.h"

namespace dio {

/// Where shaders expect things.
namespace slot {
inline constexpr unsigned frame_uniforms = 0;
inline constexpr unsigned style_uniforms = 1;
inline constexpr unsigned layer_uniforms = 2;
inline constexpr unsigned finish_uniforms = 3;
inline constexpr unsigned first_own_block = 4;
inline constexpr unsigned end_own_blocks = 24;
// Each program shares out the texture units below these among its other samplers.
inline constexpr unsigned cluster_lights = 19;
inline constexpr unsigned cluster_lists = 20;
inline constexpr unsigned picture = 21;
inline constexpr unsigned picture_light = 22;
inline constexpr unsigned picture_depth = 23;
inline constexpr unsigned peeled_depth = 24;
inline constexpr unsigned pose_table = 25;
inline constexpr unsigned morph_targets = 26;
inline constexpr unsigned sun_maps = 27;
inline constexpr unsigned lamp_maps = 28;
inline constexpr unsigned shadow_mask = 29;
inline constexpr unsigned screen_occlusion = 30;
// Attribute locations 0 to 8 are the mesh's streams.
inline constexpr unsigned first_instance_attribute = 9;
inline constexpr unsigned first_influence_attribute = 14;
}  // namespace slot

/// What the engine's own code is called where a user's shader has taken its name.
inline constexpr std::string_view hidden_prefix = "dio_";

/// A texture of a material, and its sampler's name.
struct TextureSlot {
    std::string_view name;
    const Texture* (*find)(const Material&);
    bool holds_colors = false;
};
/// Those of material_textures, in that order.
[[nodiscard]] std::span<const TextureSlot> texture_slots();

/// What a shader gets for a uniform that nobody gives a value.
enum class Supplied : std::uint8_t {
    model_matrix,  // Those up to material_color differ from instance to instance.
    model_view_matrix,
    model_view_projection_matrix,
    normal_matrix,
    instance_number,
    material_color,
    view_matrix,
    projection_matrix,
    view_projection_matrix,
    eye_projection_matrix,
    camera_position,
    time,
    viewport_size,
    light_count,
    light_position,
    light_color,
    ambient_color,
    mesh_min,
    mesh_max,
    pass_share,
    nothing,
};

/// A linked program, and where each of its uniforms comes from.
struct Program {
    enum class Source : std::uint8_t { named, material_texture, layer, environment, reflections, slide };
    struct Input {
        gfx::Variable variable;
        Source source = Source::named;
        const TextureSlot* texture = nullptr;
        std::size_t index = 0;  ///< Of the layer or slide.
        Supplied supplied = Supplied::nothing;
        unsigned unit = 0;
        bool reported = false;
    };
    struct Block {
        int index;
        std::string name;
        unsigned slot;
        gfx::BufferId buffer;
        std::vector<std::byte> bytes;
        bool given = false;  ///< The last draw had a buffer of the user's for it.
    };

    /// Takes over the program, unless it throws because that has too many samplers or blocks.
    Program(gfx::Device& device, gfx::ProgramId linked, std::string label);
    void destroy(gfx::Device& device) const;

    /// Throws unless its geometry stage, if it has one, takes these.
    void check_primitive(gfx::Primitive given) const;

    gfx::ProgramId id;
    std::optional<gfx::Primitive> geometry_input;
    std::vector<gfx::Variable> images;  ///< Of a kernel.
    std::string name;                   ///< Of the user's shader.
    std::vector<Input> inputs;
    std::vector<Block> blocks;  ///< The user's own.
    bool whole = false;         ///< The fragment stage is the user's alone.
    bool has_named = false;
    bool per_instance = false;  ///< Each instance needs a call of its own.
    bool checked = false;       ///< For values that it has no uniform for.
};

}  // namespace dio
