#include "diorama/formats/glscene_material.h"

#include <algorithm>

#include "diorama/core/fail.h"

namespace dio::glscene {
namespace {

constexpr std::array layer_modes{LayerMode::decal, LayerMode::modulate, LayerMode::blend, LayerMode::replace,
                                 LayerMode::add};

Vec3 rgb_of(const Color& color) { return {color.r, color.g, color.b}; }

void read_wraps(const Properties& owner, Texture& texture) {
    constexpr std::array wraps{Wrap::repeat, Wrap::clamp, Wrap::border, Wrap::mirror, Wrap::mirror, Wrap::mirror};
    const std::string_view mode = wrap_modes[owner.choice("Material.Texture.TextureWrap", wrap_modes)];
    if (mode == "twNone" || mode == "twVertical") texture.wrap_u = Wrap::clamp;
    if (mode == "twNone" || mode == "twHorizontal") texture.wrap_v = Wrap::clamp;
    if (mode != "twSeparate") return;
    texture.wrap_u = wraps[owner.choice("Material.Texture.TextureWrapS", separate_wraps)];
    texture.wrap_v = wraps[owner.choice("Material.Texture.TextureWrapT", separate_wraps)];
    texture.border = owner.color("Material.Texture.BorderColor", colors::transparent);
}

/// Its image is null if the texture is off, or gets its picture from the program.
TextureLayer read_layer(const Properties& owner, Neighbors& neighbors) {
    const auto key = [](const char* name) { return std::string("Material.Texture.") + name; };
    TextureLayer layer;
    Texture& texture = layer.texture;
    if (!owner.flag(key("Disabled"), !owner.flag(key("Enabled"), false))) {
        const std::string file = owner.text(key("Image.PictureFileName"));
        texture.image = file.empty() ? owner.picture(key("Image.Picture.Data")) : neighbors.image(file);
    }
    if (!texture.image) {
        owner.ignore("Material.Texture.");
        return layer;
    }
    for (const char* hint : {"ImageClassName", "MinFilter", "FilteringQuality", "Compression", "TextureWrap"})
        owner.ignore(key(hint));
    read_wraps(owner, texture);
    if (owner.choice(key("MagFilter"), magnifiers, 1) == 0) texture.filter = Filter::nearest;
    texture.adjustments = alpha_adjustments(owner.choice(key("ImageAlpha"), alpha_sources));
    texture.adjustments.brightness = std::max(owner.number(key("ImageBrightness"), 1), 0.0F);
    texture.adjustments.gamma = std::max(owner.number(key("ImageGamma"), 1), 0.01F);
    if (owner.is(key("TextureFormat"), "tfRGB")) texture.storage = TextureStorage::rgb;

    // In GLScene, V runs up.
    texture.scale = owner.vector("TextureScale", Vec3(1));
    texture.offset = owner.vector("TextureOffset", Vec3(0));
    texture.offset.y = 1 - texture.scale.y - texture.offset.y;

    layer.mode = layer_modes[owner.choice(key("TextureMode"), texture_modes)];
    layer.blend_color = owner.color(key("EnvColor"), colors::black);
    // A flat picture cannot serve the mappings of a cube, of which a mirror ball comes nearest.
    layer.mapping = std::min(static_cast<Mapping>(owner.choice(key("MappingMode"), mapping_modes)), Mapping::sphere);
    layer.s_plane = owner.floats(key("MappingSCoordinates.Coordinates"), {1, 0, 0, 0});
    layer.t_plane = -owner.floats(key("MappingTCoordinates.Coordinates"), {0, 1, 0, 0});
    return layer;
}

bool hides_all_below(const Texture& texture) {
    return texture.adjustments.alpha == AlphaSource::opaque ||
           (texture.adjustments.alpha == AlphaSource::image &&
            std::ranges::all_of(texture.image->decoded()->image.pixels(), [](Rgba8 pixel) { return pixel.a == 255; }));
}

void lay_on(Material& material, TextureLayer layer) {
    // OpenGL lays textures on after the lighting, so these two modes leave none of it to be seen.
    const bool replaces = layer.mode == LayerMode::replace;
    if (layer.texture.usable() && (replaces || (layer.mode == LayerMode::decal && hides_all_below(layer.texture)))) {
        material.color = {1, 1, 1, replaces ? 1 : material.color.a};
        material.emissive = colors::black;
        material.unlit = true;
        layer.mode = LayerMode::modulate;
    }
    if (layer.mode != LayerMode::modulate || layer.mapping != Mapping::mesh) {
        material.layers.push_back(layer);
        return;
    }
    material.texture = layer.texture;
    if (rgb_of(material.emissive) != Vec3(0)) material.emissive_texture = layer.texture;
}

void read_blending(const Properties& owner, Material& material) {
    constexpr std::array modes{AlphaMode::opaque, AlphaMode::blend,  AlphaMode::add,   AlphaMode::mask,
                               AlphaMode::mask,   AlphaMode::custom, AlphaMode::custom};
    const std::size_t mode = owner.choice("Material.BlendingMode", blending_modes);
    material.alpha = modes[mode];
    if (material.alpha == AlphaMode::opaque && material.color.a == 1) material.alpha = AlphaMode::automatic;
    if (blending_modes[mode] == "bmAlphaTest100") material.alpha_cutoff = 0.99F;
    if (blending_modes[mode] != "bmCustom") return;
    const auto factor = [&](const char* key, BlendFactor usual) {
        return static_cast<BlendFactor>(owner.choice(key, blend_factors, static_cast<std::size_t>(usual)));
    };
    material.source_factor = factor("Material.BlendingParams.BlendFuncSFactor", BlendFactor::source_alpha);
    material.destination_factor =
        factor("Material.BlendingParams.BlendFuncDFactor", BlendFactor::one_minus_source_alpha);
}

/// In GLScene the ambient color stands alone, while here it multiplies the color and the view's light.
Color ambient_share(const Color& ambient, const Color& color, const Vec3& light) {
    constexpr float usual_view_light = 0.48F;
    const Vec3 share = min(rgb_of(ambient) * light / (max(rgb_of(color), 0.01F) * usual_view_light), 1.0F);
    return {share.r, share.g, share.b};
}

Material with_layer(const Properties& owner, const TextureLayer& layer, const Surroundings& around) {
    const auto front = [](const char* name) { return std::string("Material.FrontProperties.") + name; };
    Material material{.shading = Shading::phong};
    material.color = owner.color(front("Diffuse"), {0.8F, 0.8F, 0.8F});
    material.emissive = owner.color(front("Emission"), colors::black);
    material.specular = owner.color(front("Specular"), colors::black);
    material.shininess = std::clamp(owner.number(front("Shininess"), 0), 0.0F, 128.0F);
    const Color ambient = owner.color(front("Ambient"), {0.2F, 0.2F, 0.2F});
    if (around.ambient) material.ambient = ambient_share(ambient, material.color, *around.ambient);
    material.fill = static_cast<Fill>(
        owner.choice("Material.PolygonMode", polygon_modes, owner.choice(front("PolygonMode"), polygon_modes)));
    const std::string_view culling = culling_modes[owner.choice("Material.FaceCulling", culling_modes)];
    material.double_sided = culling == "fcNoCull" || (culling != "fcCull" && !around.culling);
    material.fog = !owner.includes("Material.MaterialOptions", "moIgnoreFog", false);
    material.unlit = owner.includes("Material.MaterialOptions", "moNoLighting", false) || !around.lighting;
    if (material.unlit) material.emissive = colors::black;
    material.depth_test = owner.flag("Material.DepthProperties.DepthTest", true);
    if (!owner.flag("Material.DepthProperties.DepthWrite", true)) material.depth_write = DepthWrite::off;
    read_blending(owner, material);
    if (layer.texture.image) lay_on(material, layer);
    check_material(material);
    return material;
}

}  // namespace

Adjustments alpha_adjustments(std::size_t source) {
    using enum AlphaSource;
    constexpr std::array sources{image,  intensity,  black_key, luminance,      luminance_root,
                                 opaque, corner_key, luminance, luminance_root, corner_key};
    return {.alpha = sources.at(source), .invert_alpha = alpha_sources.at(source).starts_with("tiaInverse")};
}

Material read_material(const Properties& owner, Neighbors& neighbors, const Surroundings& around) {
    return with_layer(owner, read_layer(owner, neighbors), around);
}

std::vector<Material> read_library(std::span<const Properties> items, Neighbors& neighbors, const Surroundings& around,
                                   const MaterialFault& on_fault) {
    std::vector<Material> materials;
    std::map<std::string, TextureLayer> layers;
    for (const Properties& item : items) {
        const std::string name = item.text("Name");
        const Result<TextureLayer> layer = attempt([&] { return read_layer(item, neighbors); });
        const Result<Material> material =
            attempt([&] { return with_layer(item, layer.value_or(TextureLayer{}), around); });
        if (!layer || !material) {
            on_fault(name, layer ? material.error() : layer.error());
            item.ignore("");
        }
        materials.push_back(material.value_or(Material{}));
        if (layer) layers.emplace(name, *layer);
        materials.back().name = name.empty() ? fmt::format("material {}", materials.size()) : name;
        for (const char* key : {"TextureScale", "TextureOffset"}) item.ignore(key);
    }
    layers.erase("");
    for (std::size_t at = 0; at < items.size(); ++at) {
        const auto second = layers.find(items[at].text("Texture2Name"));
        if (second != layers.end() && second->second.texture.image) materials[at].layers.push_back(second->second);
    }
    return materials;
}

}  // namespace dio::glscene
