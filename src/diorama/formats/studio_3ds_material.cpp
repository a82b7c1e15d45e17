#include "diorama/core/text.h"
#include "diorama/formats/game_files.h"
#include "diorama/formats/game_materials.h"
#include "diorama/formats/studio_3ds_chunks.h"

namespace dio::studio {
namespace {

Color read_color(const BinaryReader& chunks) {
    std::optional<Color> first;
    for_each_chunk(chunks, [&](Id id, const BinaryReader& contents) {
        if (!first) first = color_in(id, contents);
    });
    return first.value_or(colors::gray);
}

/// From 0 to 1.
float read_share(const BinaryReader& chunks) {
    float share = 0;
    for_each_chunk(chunks, [&](Id id, BinaryReader contents) {
        if (id == Id::whole_percent) share = static_cast<float>(contents.read<std::int16_t>()) / 100;
        if (id == Id::float_percent) share = contents.read<float>();
    });
    // Writers disagree on whether a float counts to 1 or to 100.
    return share > 0 ? std::min(share > 1 ? share / 100 : share, 1.0F) : 0;
}

Texture read_map(const BinaryReader& chunks, Neighbors& neighbors) {
    constexpr unsigned mirrored = 0x02;
    constexpr unsigned untiled = 0x10;
    Texture texture;
    Vec2 shift(0);
    for_each_chunk(chunks, [&](Id id, BinaryReader contents) {
        const auto number = [&] {
            const auto value = contents.read<float>();
            return std::abs(value) < 1e6F ? value : 0;
        };
        if (id == Id::map_name) {
            const std::string_view name = trimmed(contents.padded_text(contents.left()));
            if (!name.empty()) texture.image = neighbors.image(name);
        }
        if (id == Id::map_flags) {
            const auto flags = contents.read<std::uint16_t>();
            if ((flags & untiled) != 0) texture.wrap_u = texture.wrap_v = Wrap::clamp;
            if ((flags & mirrored) != 0) texture.wrap_u = texture.wrap_v = Wrap::mirror;
        }
        if (id == Id::map_u_scale) texture.scale.x = number();
        if (id == Id::map_v_scale) texture.scale.y = number();
        if (id == Id::map_u_offset) shift.x = number();
        if (id == Id::map_v_offset) shift.y = number();
        if (id == Id::map_angle) texture.rotation = number();
    });
    texture.scale = glm::mix(texture.scale, Vec2(1), glm::equal(texture.scale, Vec2(0)));
    // 3D Studio tiles and turns a map about its middle, which the offset moves.
    texture.offset = Vec2(0.5F) - Vec2(texture.uv_matrix() * Vec3(shift + 0.5F, 0));
    return texture;
}

void use_bump_map(Material& material, Texture map) {
    if (!map.usable()) return;
    if (!is_normal_map(map)) map.adjustments.relief = 2;
    material.normal_texture = std::move(map);
}

/// 3D Studio's map says which few parts glow. GLScene's users keep baked light in it, which covers all.
void use_illumination_map(Material& material, Texture map) {
    if (!map.usable()) return;
    if (share_of_pixels(map, [](Rgba8 pixel) { return pixel.r + pixel.g + pixel.b < 24; }) > 0.6) {
        material.emissive = colors::white;
        material.emissive_texture = std::move(map);
        return;
    }
    // A color map that is named again has the light painted in.
    material.unlit = map.image == material.texture.image;
    if (material.unlit) return;
    material.lightmap = std::move(map);
    material.emissive = colors::black;
    material.emissive_texture = {};
}

}  // namespace

std::optional<Color> color_in(Id id, BinaryReader contents) {
    if (id == Id::float_color || id == Id::linear_float_color) return clamped_color(contents.read<Vec3>());
    if (id != Id::byte_color && id != Id::linear_byte_color) return std::nullopt;
    const auto [red, green, blue] = contents.read<std::array<std::uint8_t, 3>>();
    return to_color({red, green, blue});
}

Material read_material(const BinaryReader& chunks, Neighbors& neighbors) {
    Material material;
    std::map<Id, float> shares{{Id::specular_level, 1}};
    std::map<Id, Texture> maps;
    Color specular = colors::black;
    bool adds = false;
    for_each_chunk(chunks, [&](Id id, BinaryReader contents) {
        if (id == Id::material_name) material.name = old_name(contents.padded_text(contents.left()));
        if (id == Id::diffuse) material.color = read_color(contents);
        if (id == Id::specular) specular = read_color(contents);
        if (id == Id::two_sided) material.double_sided = true;
        if (id == Id::additive) adds = true;
        if (id == Id::wire) material.fill = Fill::lines;
        if (id == Id::glossiness || id == Id::specular_level || id == Id::transparency || id == Id::self_illumination)
            shares[id] = read_share(contents);
        if (id == Id::diffuse_map || id == Id::opacity_map || id == Id::bump_map || id == Id::illumination_map)
            maps[id] = read_map(contents, neighbors);
    });
    material.texture = maps[Id::diffuse_map];
    if (material.texture.usable()) material.color = colors::white;
    material.roughness =
        roughness_of_highlight(std::exp2(10 * shares[Id::glossiness]),
                               shares[Id::specular_level] * (specular.r + specular.g + specular.b) / 3);
    if (const float glow = shares[Id::self_illumination]; glow == 1) {
        material.unlit = true;
    } else if (glow > 0) {
        material.emissive = clamped_color(glow * Vec3(material.color.r, material.color.g, material.color.b));
        if (material.texture.usable()) material.emissive_texture = material.texture;
    }
    // Some exporters write the opacity here, so full transparency means none.
    if (shares[Id::transparency] < 1) material.color.a = 1 - shares[Id::transparency];
    use_opacity_texture(material, maps[Id::opacity_map]);
    use_bump_map(material, maps[Id::bump_map]);
    use_illumination_map(material, maps[Id::illumination_map]);
    if (adds && material.blends()) material.alpha = AlphaMode::add;
    return material;
}

}  // namespace dio::studio
