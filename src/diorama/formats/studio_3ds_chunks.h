#pragma once

#include "diorama/formats/binary_reader.h"

/// What the parts of the 3DS reader share.
namespace dio::studio {

/// Only those that are read.
enum class Id : std::uint16_t {
    float_color = 0x0010,
    byte_color = 0x0011,
    linear_byte_color = 0x0012,
    linear_float_color = 0x0013,
    whole_percent = 0x0030,
    float_percent = 0x0031,
    editor = 0x3D3D,
    library = 0x3DAA,
    object = 0x4000,
    mesh = 0x4100,
    vertices = 0x4110,
    faces = 0x4120,
    face_material = 0x4130,
    uvs = 0x4140,
    smoothing = 0x4150,
    mesh_frame = 0x4160,
    light = 0x4600,
    spot = 0x4610,
    light_off = 0x4620,
    light_multiplier = 0x465B,
    camera = 0x4700,
    scene = 0x4D4D,
    material_name = 0xA000,
    diffuse = 0xA020,
    specular = 0xA030,
    glossiness = 0xA040,
    specular_level = 0xA041,
    transparency = 0xA050,
    two_sided = 0xA081,
    additive = 0xA083,
    self_illumination = 0xA084,
    wire = 0xA085,
    diffuse_map = 0xA200,
    opacity_map = 0xA210,
    bump_map = 0xA230,
    map_name = 0xA300,
    illumination_map = 0xA33D,
    map_flags = 0xA351,
    map_u_scale = 0xA354,
    map_v_scale = 0xA356,
    map_u_offset = 0xA358,
    map_v_offset = 0xA35A,
    map_angle = 0xA35C,
    material = 0xAFFF,
    keyframer = 0xB000,
    ambient_node = 0xB001,
    object_node = 0xB002,
    camera_node = 0xB003,
    camera_target_node = 0xB004,
    light_node = 0xB005,
    spot_target_node = 0xB006,
    spot_node = 0xB007,
    segment = 0xB008,
    node_header = 0xB010,
    instance_name = 0xB011,
    pivot = 0xB013,
    position_track = 0xB020,
    rotation_track = 0xB021,
    scale_track = 0xB022,
    roll_track = 0xB024,
    morph_track = 0xB026,
    node_id = 0xB030,
    project = 0xC23D,
};

/// Calls `visit(id, contents)` for each chunk that is left.
template <class Visit>
void for_each_chunk(BinaryReader chunks, const Visit& visit) {
    constexpr std::size_t header_bytes = 6;
    while (chunks.left() >= header_bytes) {
        const auto id = chunks.read<Id>();
        const auto size = chunks.read<std::uint32_t>();
        if (size == 0 && id == Id{}) return;  // Padding.
        if (size < header_bytes) chunks.fail_here("a chunk is smaller than its header");
        visit(id, chunks.chunk(size - std::int64_t{header_bytes}));
    }
}

/// The color among some chunks, if this one is one.
[[nodiscard]] std::optional<Color> color_in(Id id, BinaryReader contents);
[[nodiscard]] Material read_material(const BinaryReader& chunks, Neighbors& neighbors);

}  // namespace dio::studio
