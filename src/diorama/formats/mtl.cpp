#include "diorama/formats/mtl.h"

#include <fmt/format.h>

#include <algorithm>

#include "diorama/core/text.h"
#include "diorama/formats/face_mesh.h"
#include "diorama/formats/game_materials.h"
#include "diorama/formats/image_files.h"
#include "diorama/formats/image_orientation.h"
#include "diorama/formats/text_reader.h"

namespace dio {
namespace {

float unit(double number) { return number > 0 ? static_cast<float>(std::min(number, 1.0)) : 0; }

/// What a file says of one material. Its statements come in any order, and depend on each other.
struct Statements {
    Material material = plain_material(false);
    std::optional<Color> diffuse;
    std::optional<float> dissolve;
    std::optional<float> transparency;
    std::optional<float> roughness;
    std::optional<double> shininess;
    bool matte = false;
    Texture opacity;
};

Material finish(Statements said) {
    Material material = std::move(said.material);
    // With a texture, exporters leave Kd at whatever their viewport showed, black included.
    const bool textured = material.texture.usable();
    if (material.texture.image && !textured && said.diffuse == colors::black) said.diffuse.reset();
    material.color =
        textured && !said.roughness ? colors::white : said.diffuse.value_or(textured ? colors::white : material.color);
    // Some write Tr as opacity, so "Tr 1" does not mean invisible.
    material.color.a =
        said.dissolve.value_or(said.transparency.value_or(0) < 1 ? 1 - said.transparency.value_or(0) : 1);
    // The GGX lobe that is as wide as a Blinn-Phong lobe of this power.
    if (said.shininess) material.roughness = unit(std::pow(2 / (std::max(*said.shininess, 0.0) + 2), 0.25));
    material.roughness = said.roughness.value_or(said.matte ? 1 : material.roughness);
    if (material.emissive_texture.usable() && material.emissive == colors::black) material.emissive = colors::white;
    if (material.emissive_texture.image && !material.emissive_texture.usable()) material.emissive = colors::black;
    if (said.opacity.usable()) {
        merge_opacity(material.texture, said.opacity);
        material.alpha = AlphaMode::blend;
    }
    return material;
}

bool at_statement_end(TextReader text) {
    const std::string_view word = text.word();
    return word.empty() || word.starts_with('#');
}

Color read_color(TextReader& text) {
    const auto channel = [&] {
        std::string_view word = text.word();
        if (word.ends_with(',')) word.remove_suffix(1);
        return unit(text.to_number(word.substr(0, word.find('#'))));
    };
    const float red = channel();
    if (at_statement_end(text)) return {red, red, red};
    const float green = channel();
    return {red, green, channel()};
}

/// Up to three numbers, of which the first two are kept.
Vec2 read_option(TextReader& text, Vec2 values) {
    for (int axis = 0; axis < 3 && parse_number(TextReader(text).word()); ++axis) {
        const auto number = static_cast<float>(text.to_coordinate(text.word()));
        if (axis < 2) values[axis] = number;
    }
    return values;
}

Texture read_texture(TextReader& text, Neighbors& neighbors) {
    Texture texture;
    while (true) {
        const std::string option = lower_case(TextReader(text).word());
        const auto among = [&](std::initializer_list<std::string_view> names) {
            return std::ranges::count(names, option) > 0;
        };
        if (among({"-s", "-o", "-t", "-mm", "-bm", "-boost", "-texres"})) {
            text.word();
            const Vec2 values = read_option(text, Vec2(option == "-s" ? 1 : 0));
            if (option == "-s") texture.scale = values;
            if (option == "-o") texture.offset = values;
        } else if (among({"-clamp", "-blendu", "-blendv", "-cc", "-imfchan", "-type"})) {
            text.word();
            if (same_ignoring_case(text.word(), "on") && option == "-clamp")
                texture.wrap_u = texture.wrap_v = Wrap::clamp;
        } else {
            break;
        }
    }
    texture.offset.y = 1 - texture.scale.y - texture.offset.y;  // The file's V runs up.
    std::string_view name = text.rest();
    if (name.size() > 1 && name.starts_with('"') && name.ends_with('"')) name = name.substr(1, name.size() - 2);
    if (!name.empty()) texture.image = as_stored(neighbors.image(name));
    return texture;
}

void read_statement(std::string_view key, TextReader& text, Neighbors& neighbors, Statements& said) {
    Material& material = said.material;
    const auto number = [&] {
        const std::string_view word = text.word();
        return text.to_number(same_ignoring_case(word, "-halo") ? text.word() : word);
    };
    const std::string first = lower_case(TextReader(text).word());
    const bool plain_color = !at_statement_end(text) && first != "spectral" && first != "xyz";
    if (key == "kd" && plain_color) said.diffuse = read_color(text);
    if (key == "ke" && plain_color) material.emissive = read_color(text);
    if (key == "ks" && plain_color) said.matte = read_color(text) == colors::black;
    if (key == "ns") said.shininess = number();
    if (key == "d") said.dissolve = unit(number());
    if (key == "tr") said.transparency = unit(number());
    if (key == "pr") said.roughness = unit(number());
    if (key == "pm") material.metallic = unit(number());
    if (key == "map_kd") material.texture = read_texture(text, neighbors);
    if (key == "map_ke") material.emissive_texture = read_texture(text, neighbors);
    if (key == "map_d") said.opacity = read_texture(text, neighbors);
    if (key == "norm" || key == "map_bump" || key == "bump") {
        const Texture texture = read_texture(text, neighbors);
        if (key == "norm" || is_normal_map(texture)) material.normal_texture = texture;
    }
}

}  // namespace

std::vector<Material> read_mtl(const Source& source, Neighbors& neighbors) {
    std::vector<Material> materials;
    std::optional<Statements> said;
    TextReader text(source);
    do {
        const std::string key = lower_case(text.word());
        if (key == "newmtl") {
            if (said) materials.push_back(finish(std::move(*said)));
            said = Statements();
            said->material.name = text.rest();
        } else if (said) {
            read_statement(key, text, neighbors, *said);
        }
    } while (text.next_line());
    if (said) materials.push_back(finish(std::move(*said)));
    return materials;
}

std::vector<OutputFile> write_mtl(std::span<const Material> materials, const std::filesystem::path& path) {
    std::vector<OutputFile> files;
    std::map<SharedImage, std::string> names;
    std::string text;
    const auto write_texture = [&](std::string_view key, const Texture& texture) {
        if (!texture.usable()) return;
        std::string& name = names[texture.image];
        if (name.empty()) {
            // Named for its contents, so that it replaces no other image in the folder.
            EncodedImage encoded = encode_image(*texture.image);
            name = fmt::format("texture-{:016x}{}", std::hash<std::string>{}(encoded.bytes), encoded.extension);
            files.push_back({path.parent_path() / name, std::move(encoded.bytes)});
        }
        text += key;
        if (texture.wrap_u == Wrap::clamp && texture.wrap_v == Wrap::clamp) text += " -clamp on";
        if (texture.scale != Vec2(1) || texture.offset != Vec2(0)) {
            text += fmt::format(" -s {} {} 1 -o {} {} 0", texture.scale.x, texture.scale.y, texture.offset.x,
                                1 - texture.scale.y - texture.offset.y);
        }
        text += fmt::format(" {}\n", name);
    };
    for (const Material& material : materials) {
        const auto& [red, green, blue, alpha] = material.color;
        const double shininess = std::min(2 / std::max(std::pow(material.roughness, 4), 1e-9) - 2, 1000.0);
        text +=
            fmt::format("newmtl {}\nKd {} {} {}\nKs 0.2 0.2 0.2\nNs {:.1f}\nKe {} {} {}\nd {}\nPr {}\nPm {}\nillum 2\n",
                        material.name, red, green, blue, shininess, material.emissive.r, material.emissive.g,
                        material.emissive.b, material.blends() ? alpha : 1, material.roughness,
                        material.metallic_roughness_texture.usable() ? 0 : material.metallic);
        write_texture("map_Kd", material.texture);
        const bool uses_alpha = material.blends() || material.alpha == AlphaMode::mask;
        if (uses_alpha && has_transparency(material.texture)) {
            write_texture("map_d", material.texture);
        }
        write_texture("map_Ke", material.emissive_texture);
        write_texture("norm", material.normal_texture);
        text += '\n';
    }
    files.push_back({path, std::move(text)});
    return files;
}

}  // namespace dio
