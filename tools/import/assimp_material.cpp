#include <algorithm>

#include "answer.h"
#include "assimp_file.h"
#include "diorama/core/text.h"

namespace dio::importer {
namespace {

/// Where two fill one slot, the first counts.
constexpr std::array<std::pair<aiTextureType, Slot>, 12> slots{{
    {aiTextureType_BASE_COLOR, Slot::color},
    {aiTextureType_DIFFUSE, Slot::color},
    {aiTextureType_OPACITY, Slot::opacity},
    {aiTextureType_NORMAL_CAMERA, Slot::normal},
    {aiTextureType_NORMALS, Slot::normal},
    {aiTextureType_HEIGHT, Slot::bump},
    {aiTextureType_EMISSION_COLOR, Slot::emissive},
    {aiTextureType_EMISSIVE, Slot::emissive},
    {aiTextureType_AMBIENT_OCCLUSION, Slot::occlusion},
    {aiTextureType_LIGHTMAP, Slot::occlusion},
    {aiTextureType_METALNESS, Slot::metallic},
    {aiTextureType_DIFFUSE_ROUGHNESS, Slot::roughness},
}};

template <class T>
std::optional<T> property(const aiMaterial& material, const char* key, unsigned type, unsigned index) {
    T value{};
    return material.Get(key, type, index, value) == aiReturn_SUCCESS ? std::optional(value) : std::nullopt;
}

std::optional<Color> color_property(const aiMaterial& material, const char* key, unsigned type, unsigned index) {
    const auto color = property<aiColor4D>(material, key, type, index);
    return color ? std::optional(Color{unit(color->r), unit(color->g), unit(color->b)}) : std::nullopt;
}

Wrap to_wrap(std::optional<int> mode) {
    if (mode == aiTextureMapMode_Mirror) return Wrap::mirror;
    return mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal ? Wrap::clamp : Wrap::repeat;
}

std::vector<Map> read_maps(const aiScene& scene, const aiMaterial& material, UvChannels& channels) {
    std::vector<Map> maps;
    channels = {0, 1};
    for (const auto& [type, slot] : slots) {
        std::string file = property<aiString>(material, AI_MATKEY_TEXTURE(type, 0)).value_or(aiString()).C_Str();
        // X3D lists alternatives, and Blender's procedural textures have no file.
        file.resize(file.starts_with("Procedural,") ? 0 : std::min(file.find('"'), file.size()));
        const bool repeats_color = slot == Slot::occlusion && !maps.empty() && maps[0].file == file;
        if (trimmed(file).empty() || repeats_color || std::ranges::count(maps, slot, &Map::slot) > 0) continue;
        const auto channel = static_cast<unsigned>(property<int>(material, AI_MATKEY_UVWSRC(type, 0)).value_or(0));
        if (maps.empty()) channels = {channel, channel == 0 ? 1U : 0U};
        if (channel != channels[0]) channels[1] = channel;
        maps.push_back({.slot = slot,
                        .file = file,
                        .embedded = static_cast<std::uint32_t>(scene.GetEmbeddedTextureAndIndex(file.c_str()).second),
                        .wrap_u = to_wrap(property<int>(material, AI_MATKEY_MAPPINGMODE_U(type, 0))),
                        .wrap_v = to_wrap(property<int>(material, AI_MATKEY_MAPPINGMODE_V(type, 0))),
                        .second_uvs = channel != channels[0]});
    }
    return maps;
}

}  // namespace

Surface convert(const aiScene& scene, const aiMaterial& material, UvChannels& channels) {
    Surface surface{.name = material.GetName().C_Str(), .maps = read_maps(scene, material, channels)};
    if (surface.name == AI_DEFAULT_MATERIAL_NAME && surface.maps.empty()) return {.double_sided = true};

    surface.color = color_property(material, AI_MATKEY_COLOR_DIFFUSE).value_or(surface.color);
    surface.color = color_property(material, AI_MATKEY_BASE_COLOR).value_or(surface.color);
    // Exporters disagree on which way opacity counts, and none means a surface to be invisible.
    if (const float opacity = unit(property<float>(material, AI_MATKEY_OPACITY).value_or(1)); opacity > 0)
        surface.color.a = opacity;
    surface.emissive = color_property(material, AI_MATKEY_COLOR_EMISSIVE).value_or(colors::black);
    surface.double_sided = property<int>(material, AI_MATKEY_TWOSIDED).value_or(0) != 0;
    if (property<int>(material, AI_MATKEY_BLEND_FUNC) == aiBlendMode_Additive) surface.alpha = AlphaMode::add;

    const std::optional<int> shading = property<int>(material, AI_MATKEY_SHADING_MODEL);
    if (const auto shininess = property<float>(material, AI_MATKEY_SHININESS))
        surface.roughness = roughness_for(*shininess);
    if (shading == aiShadingMode_Gouraud || color_property(material, AI_MATKEY_COLOR_SPECULAR) == colors::black)
        surface.roughness = 1;
    if (const auto metallic = property<float>(material, AI_MATKEY_METALLIC_FACTOR)) {
        surface.metallic = unit(*metallic);
        surface.roughness = unit(property<float>(material, AI_MATKEY_ROUGHNESS_FACTOR).value_or(surface.roughness));
    }
    surface.unlit = shading == aiShadingMode_NoShading;
    if (surface.unlit) {
        // A constant surface has its emission for a color.
        if (surface.emissive != colors::black)
            surface.color = {surface.emissive.r, surface.emissive.g, surface.emissive.b, surface.color.a};
        surface.emissive = colors::black;
        if (!surface.maps.empty() && surface.maps[0].slot == Slot::emissive) surface.maps[0].slot = Slot::color;
    }
    return surface;
}

}  // namespace dio::importer
