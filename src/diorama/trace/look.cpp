#include "diorama/trace/look.h"

#include "diorama/trace/sampler.h"

namespace dio::trace {
namespace {

const std::array<float, 256>& decoding_of(TextureReader::Holds holds) {
    static const auto tables = [] {
        std::array<std::array<float, 256>, 2> both{};
        for (std::size_t byte = 0; byte < 256; ++byte) {
            both[1][byte] = static_cast<float>(byte) / 255;
            both[0][byte] = srgb_to_linear(both[1][byte]);
        }
        return both;
    }();
    return tables[holds == TextureReader::Holds::color ? 0 : 1];
}

/// Brings a coordinate near the image, so that its texel's number fits an int.
float brought_near(float coordinate, Wrap wrap) {
    if (!(std::abs(coordinate) < 1e7F)) return 0;
    if (wrap == Wrap::repeat) return coordinate - std::floor(coordinate);
    return wrap == Wrap::mirror ? coordinate - 2 * std::floor(coordinate / 2) : std::clamp(coordinate, -1.0F, 2.0F);
}

/// Negative for the border.
int wrapped(int texel, int count, Wrap wrap) {
    if (texel >= 0 && texel < count) return texel;
    if (wrap == Wrap::repeat) return (texel + count) % count;
    if (wrap == Wrap::border) return -1;
    return std::clamp(wrap == Wrap::mirror && texel > 0 ? 2 * count - 1 - texel : texel, 0, count - 1);
}

Vec4 as_stored(const Vec4& value, TextureStorage storage) {
    const float gray = dot(Vec3(value), Vec3(0.2126F, 0.7152F, 0.0722F));
    if (storage == TextureStorage::rgb) return {Vec3(value), 1};
    if (storage == TextureStorage::alpha) return {1, 1, 1, value.a};
    if (storage == TextureStorage::luminance) return {Vec3(gray), 1};
    if (storage == TextureStorage::luminance_alpha) return {Vec3(gray), value.a};
    return storage == TextureStorage::intensity ? Vec4(gray) : value;
}

}  // namespace

const DecodedImage& PixelStore::pixels_of(const Texture& texture) {
    for (auto [entry, end] = images_.equal_range(texture.image.get()); entry != end; ++entry) {
        if (entry->second.first == texture.adjustments) return *entry->second.second;
    }
    std::shared_ptr<const DecodedImage> pixels = texture.image->decoded();
    if (texture.adjustments != Adjustments{})
        pixels = std::make_shared<const DecodedImage>(DecodedImage{adjusted(pixels->image, texture.adjustments)});
    return *images_.emplace(texture.image.get(), std::pair(texture.adjustments, std::move(pixels)))->second.second;
}

TextureReader::TextureReader(const Texture& texture, Holds holds, PixelStore& store)
    : pixels_(texture.usable() && !texture.image->drawn() ? &store.pixels_of(texture) : nullptr),
      decoding_(&decoding_of(holds)),
      texture_(texture),
      matrix_(texture.uv_matrix()) {}

Vec4 TextureReader::texel(int x, int y) const {
    if (x < 0 || y < 0) return to_linear(texture_.border);
    if (!pixels_->floats.empty()) return pixels_->floats.at(x, y);
    const Rgba8 pixel = pixels_->image.at(x, y);
    return {(*decoding_)[pixel.r], (*decoding_)[pixel.g], (*decoding_)[pixel.b], static_cast<float>(pixel.a) / 255};
}

Vec4 TextureReader::read(Vec2 uv) const {
    const auto [width, height] = pixels_->image.size();
    uv = Vec2(brought_near(uv.x, texture_.wrap_u), brought_near(uv.y, texture_.wrap_v)) * Vec2(width, height) - 0.5F;
    if (texture_.filter == Filter::nearest) uv = floor(uv + 0.5F);
    const glm::ivec2 corner = floor(uv);
    const Vec2 share = uv - Vec2(corner);
    const int left = wrapped(corner.x, width, texture_.wrap_u);
    const int right = wrapped(corner.x + 1, width, texture_.wrap_u);
    const auto row = [&](int y) {
        y = wrapped(y, height, texture_.wrap_v);
        return mix(texel(left, y), texel(right, y), share.x);
    };
    const Vec4 value = mix(row(corner.y), row(corner.y + 1), share.y);
    return texture_.storage == TextureStorage::automatic ? value : as_stored(value, texture_.storage);
}

Look::Look(Material style, PixelStore& store)
    : material(std::move(style)), emissive(Vec3(to_linear(material.emissive)) * material.emissive_strength) {
    const auto reader = [&](const Texture& texture, TextureReader::Holds holds) {
        textured = textured || texture.usable();
        return TextureReader(texture, holds, store);
    };
    const auto colors = [&](const Texture& texture) { return reader(texture, TextureReader::Holds::color); };
    const auto data = [&](const Texture& texture) { return reader(texture, TextureReader::Holds::data); };
    color = colors(material.texture);
    metallic_roughness = data(material.metallic_roughness_texture);
    normal = data(material.normal_texture);
    glow = colors(material.emissive_texture);
    lightmap = colors(material.lightmap);
    if (const auto& finish = material.reflectance) {
        reflectance = data(finish->texture);
        reflectance_tint = colors(finish->tint_texture);
    }
    if (const auto& finish = material.clear_coat) {
        coat = data(finish->texture);
        coat_roughness = data(finish->roughness_texture);
        coat_normal = data(finish->normal_texture);
    }
    if (const auto& finish = material.sheen) {
        sheen = colors(finish->texture);
        sheen_roughness = data(finish->roughness_texture);
    }
    if (const auto& finish = material.transmission) {
        transmission = data(finish->texture);
        if (finish->attenuation_distance > 0) {
            absorption = -glm::log(glm::clamp(Vec3(to_linear(finish->attenuation_color)), 1e-6F, 1.0F)) /
                         std::max(finish->attenuation_distance, 1e-12F);
        }
    }
    if (material.anisotropy) anisotropy = data(material.anisotropy->texture);
    if (const auto& finish = material.iridescence) {
        film = data(finish->texture);
        film_thickness = data(finish->thickness_texture);
    }
    std::erase_if(material.layers, [](const TextureLayer& layer) {
        return layer.mapping > Mapping::object || layer.layout != ImageLayout::flat ||
               layer.comparison != Comparison::off || !layer.texture.usable();
    });
    for (const TextureLayer& layer : material.layers) layers.push_back(colors(layer.texture));
}

Vec4 Look::layered(Vec4 under, LayerTarget target, const TexturePlace& place) const {
    for (std::size_t at = 0; at < layers.size(); ++at) {
        const TextureLayer& layer = material.layers[at];
        if (layer.target != target) continue;
        const Vec4 point(place.local, 1);
        const Vec2 planar = Vec2(dot(layer.s_plane, point), dot(layer.t_plane, point)) / dot(layer.q_plane, point);
        const Vec4 value = layers[at](layer.mapping == Mapping::mesh ? place : TexturePlace{{planar, planar}});
        const float alpha = under.a * value.a;
        switch (layer.mode) {
            case LayerMode::modulate: under *= value; break;
            case LayerMode::replace: under = value; break;
            case LayerMode::decal: under = {mix(Vec3(under), Vec3(value), value.a), under.a}; break;
            case LayerMode::add: under = {Vec3(under + value), alpha}; break;
            case LayerMode::blend: under = {Vec3(mix(under, to_linear(layer.blend_color), value)), alpha}; break;
        }
    }
    return under;
}

}  // namespace dio::trace
