#include "diorama/formats/game_materials.h"

#include <algorithm>

#include "diorama/formats/game_files.h"

namespace dio {

Material painted_material(std::string name, SharedImage image) {
    Material material{.roughness = 0.9F, .name = std::move(name)};
    material.texture.image = std::move(image);
    if (material.texture.usable()) material.color = colors::white;
    return material;
}

void make_chrome(Material& material) {
    if (!material.texture.usable()) return;
    // The layer replaces this color, which shows once the model is saved in a format without layers.
    const Color mean = to_color(shrink(material.texture.image->decoded()->image, {1, 1}, true).at(0, 0));
    material.color = {mean.r, mean.g, mean.b, material.color.a};
    TextureLayer& layer = material.layers.emplace_back();
    layer.mode = LayerMode::replace;
    layer.texture = std::exchange(material.texture, Texture{});
    layer.mapping = Mapping::sphere;
}

float roughness_of_highlight(float power, float strength) {
    if (!(power > 0 && strength > 0)) return 1;
    return glm::mix(1.0F, std::pow(2 / (std::min(power, 1e4F) + 2), 0.25F), std::sqrt(std::min(strength, 1.0F)));
}

Color clamped_color(const Vec3& channels) {
    const auto within = [](float value) { return value > 0 ? std::min(value, 1.0F) : 0; };
    return {within(channels.x), within(channels.y), within(channels.z)};
}

double share_of_pixels(const Texture& texture, bool (*test)(Rgba8)) {
    if (!texture.usable()) return 0;
    const auto decoded = texture.image->decoded();
    const std::span<const Rgba8> pixels = decoded->image.pixels();
    return static_cast<double>(std::ranges::count_if(pixels, test)) / static_cast<double>(pixels.size());
}

bool has_transparency(const Texture& texture) {
    return share_of_pixels(texture, [](Rgba8 pixel) { return pixel.a < 255; }) > 0;
}

bool is_normal_map(const Texture& texture) {
    return share_of_pixels(texture, [](Rgba8 pixel) { return pixel.b > (pixel.r + pixel.g) / 2 + 40; }) > 0.5;
}

void use_texture_alpha(Material& material) {
    const double clear = share_of_pixels(material.texture, [](Rgba8 pixel) { return pixel.a < 16; });
    const double partial =
        share_of_pixels(material.texture, [](Rgba8 pixel) { return pixel.a >= 16 && pixel.a < 240; });
    // Painting programs save an unused channel as all zero.
    if (clear + partial == 0 || clear == 1) return;
    material.alpha = partial > clear || material.color.a < 1 ? AlphaMode::blend : AlphaMode::mask;
}

void merge_opacity(Texture& texture, const Texture& opacity) {
    const bool from_alpha = has_transparency(opacity);
    if (from_alpha && opacity.image == texture.image) return;
    const auto decoded = opacity.image->decoded();
    const Image& mask = decoded->image;
    Image merged = texture.usable() ? texture.image->decoded()->image : Image(mask.size(), {255, 255, 255});
    for (int y = 0; y < merged.height(); ++y) {
        for (int x = 0; x < merged.width(); ++x) {
            const Rgba8 pixel = mask.at(x * mask.width() / merged.width(), y * mask.height() / merged.height());
            merged.at(x, y).a = from_alpha ? pixel.a : pixel.g;
        }
    }
    if (!texture.usable()) texture = opacity;
    texture.image = share(std::move(merged));
}

void use_opacity_texture(Material& material, const Texture& opacity) {
    if (!opacity.usable()) return;
    merge_opacity(material.texture, opacity);
    use_texture_alpha(material);
}

std::uint32_t PaintedMaterials::of(const std::string& image) {
    const auto [entry, added] = known_.try_emplace(image);
    if (!added) return entry->second;
    // Games take the folder, letter case and extension loosely, so only a missing image is worth a warning.
    SharedImage found = neighbors_.try_image(image);
    if (!found && !image.empty()) found = neighbors_.image(image);
    Material material = painted_material(bare_name(image), std::move(found));
    // A name that is no image's is a script's, and those mostly draw flames and cloth.
    material.double_sided = !material.texture.usable();
    return entry->second = model_.add(std::move(material));
}

}  // namespace dio
