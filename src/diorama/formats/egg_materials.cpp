#include "diorama/formats/egg_materials.h"

#include <algorithm>

#include "diorama/core/code_pages.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/game_materials.h"
#include "diorama/formats/text_reader.h"

namespace dio::egg {
namespace {

float level(const Entry& entry, const std::string& name, float fallback, double most = 1) {
    const double number = parse_number(entry.scalar(name)).value_or(fallback);
    return number > 0 ? static_cast<float>(std::min(number, most)) : 0;
}

std::optional<Color> color_named(const Entry& entry, const std::string& name) {
    if ((entry.scalar(name + 'r') + entry.scalar(name + 'g') + entry.scalar(name + 'b')).empty()) return std::nullopt;
    return Color{level(entry, name + 'r', 0), level(entry, name + 'g', 0), level(entry, name + 'b', 0),
                 level(entry, name + 'a', 1)};
}

void read_material(const Entry& entry, Material& material, Finish& finish) {
    material.name = utf8_or_western(entry.name);
    for (const char* name : {"diff", "base"}) {
        const std::optional<Color> color = color_named(entry, name);
        material.color = color.value_or(material.color);
        finish.takes_colors = finish.takes_colors && !color;
    }
    material.emissive = color_named(entry, "emit").value_or(colors::black);
    material.emissive.a = 1;
    const Color specular = color_named(entry, "spec").value_or(colors::black);
    material.roughness =
        roughness_of_highlight(level(entry, "shininess", 0, 1e4), std::max({specular.r, specular.g, specular.b}));
    material.roughness = level(entry, "roughness", material.roughness);
    material.metallic = level(entry, "metallic", 0);
}

Wrap wrap_of(const Entry& texture, std::string_view axis) {
    const std::string mode = lower_case(texture.scalar(texture.scalar(axis).empty() ? "wrap" : axis));
    if (mode.starts_with("mirror")) return Wrap::mirror;
    return mode == "clamp" || mode.starts_with("border") ? Wrap::clamp : Wrap::repeat;
}

void apply_alpha(std::string_view mode, Material& material) {
    if (mode == "off") material.alpha = AlphaMode::opaque;
    if (mode == "on" || mode == "dual" || mode.starts_with("blend")) material.alpha = AlphaMode::blend;
    if (mode == "binary" || mode.starts_with("ms")) material.alpha = AlphaMode::mask;
}

}  // namespace

void inherit(const Entry& entry, Look& look) {
    if (const std::string alpha = entry.scalar("alpha"); !alpha.empty()) look.alpha = lower_case(alpha);
    look.adds = look.adds || (same_ignoring_case(entry.scalar("blend"), "add") &&
                              same_ignoring_case(entry.scalar("blendop-b"), "one"));
}

void Materials::define(const Entry& entry) {
    (entry.is("Texture") ? textures_ : materials_)[std::string(entry.name)] = &entry;
}

Look Materials::look_of(const Entry& primitive, Look inherited) const {
    const auto named = [&](const std::map<std::string, const Entry*>& table, const Entry& reference) {
        const auto found = table.find(reference.text());
        if (found == table.end())
            document_.fail_at(reference.tag, fmt::format("{} is not defined", in_quotes(reference.text())));
        return found->second;
    };
    for (const Entry& child : primitive.children) {
        if (child.is("TRef")) inherited.textures.push_back(named(textures_, child));
        if (child.is("Texture")) inherited.textures.push_back(unnamed_.try_emplace(child.text(), &child).first->second);
        if (child.is("MRef")) inherited.material = named(materials_, child);
        if (child.is("BFace")) inherited.two_sided = child.text() != "0";
    }
    inherit(primitive, inherited);
    return inherited;
}

const Finish& Materials::finish(const Look& look) {
    if (const auto known = finishes_.find(look); known != finishes_.end()) return known->second;
    Finish finish;
    Material material{.color = colors::white, .roughness = 0.8F, .double_sided = look.two_sided};
    if (look.material != nullptr) read_material(*look.material, material, finish);
    if (look.see_through && finish.takes_colors) material.alpha = AlphaMode::blend;
    for (const Entry* texture : look.textures) add_texture(*texture, material, finish);
    apply_alpha(look.alpha, material);
    if (look.adds) material.alpha = AlphaMode::add;
    finish.material = model_.add(std::move(material));
    return finishes_[look] = std::move(finish);
}

void Materials::add_texture(const Entry& entry, Material& material, Finish& finish) {
    const std::string mode = lower_case(entry.scalar("envtype"));
    if (mode == "gloss" || mode == "height") return;
    if (std::ranges::none_of(material_textures, [&](auto slot) { return bool((material.*slot).image); })) {
        finish.uv_name = entry.scalar("uv-name");
        if (const Entry* transform = entry.find("Transform")) finish.uv_transform = document_.transform(*transform);
    } else if (entry.scalar("uv-name") != finish.uv_name) {
        warn("{}: the texture {} is left out, since it needs a second set of UVs", document_.source().name,
             in_quotes(entry.name));
        return;
    }
    Texture texture;
    texture.image = neighbors_.image(entry.text());
    texture.wrap_u = wrap_of(entry, "wrapu");
    texture.wrap_v = wrap_of(entry, "wrapv");
    if (same_ignoring_case(entry.scalar("magfilter"), "nearest")) texture.filter = Filter::nearest;
    if (mode.starts_with("normal")) {
        material.normal_texture = texture;
    } else if (mode == "selector") {
        material.metallic_roughness_texture = texture;
    } else if (mode == "emission") {
        material.emissive_texture = texture;
        material.emissive = texture.usable() ? colors::white : colors::black;
    } else if (!material.texture.image) {
        material.texture = texture;
        if (material.name.empty()) material.name = utf8_or_western(entry.name);
        if (const std::string file = entry.scalar("alpha-file"); !file.empty())
            use_opacity_texture(material, {neighbors_.image(file)});
        const std::string format = lower_case(entry.scalar("format"));
        const bool drops_alpha = (format.starts_with("rgb") && !format.starts_with("rgba") && format != "rgbm") ||
                                 mode.find('_') != std::string::npos;
        if (!drops_alpha && material.alpha == AlphaMode::automatic) use_texture_alpha(material);
        apply_alpha(lower_case(entry.scalar("alpha")), material);
    } else if (mode != "glow" && material.layers.size() < most_texture_layers) {
        const LayerMode mixing =
            mode == "decal" ? LayerMode::decal : (mode == "add" ? LayerMode::add : LayerMode::modulate);
        material.layers.push_back({texture, mode == "replace" ? LayerMode::replace : mixing});
    }
}

}  // namespace dio::egg
