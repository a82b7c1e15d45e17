#pragma once

#include <map>

#include "diorama/asset/material.h"

namespace dio::trace {

/// A point of a mesh, as textures see it.
struct TexturePlace {
    std::array<Vec2, 2> uvs{};
    Vec3 local{0};
};

/// Holds the pixels of textures, each decoded and adjusted once.
class PixelStore {
public:
    [[nodiscard]] const DecodedImage& pixels_of(const Texture& texture);

private:
    std::multimap<const ImageAsset*, std::pair<Adjustments, std::shared_ptr<const DecodedImage>>> images_;
};

/// Reads a texture at full size; the samples of a pixel do the work of mipmaps. Without an image it reads as white.
class TextureReader {
public:
    enum class Holds : std::uint8_t { color, data };

    TextureReader() = default;
    TextureReader(const Texture& texture, Holds holds, PixelStore& store);

    explicit operator bool() const { return pixels_ != nullptr; }
    [[nodiscard]] Vec2 image_place(const TexturePlace& place) const {
        return matrix_ * Vec3(place.uvs[texture_.uv_set], 1);
    }
    [[nodiscard]] Vec4 operator()(const TexturePlace& place) const {
        return pixels_ == nullptr ? Vec4(1) : read(image_place(place));
    }

private:
    [[nodiscard]] Vec4 read(Vec2 uv) const;
    [[nodiscard]] Vec4 texel(int x, int y) const;

    const DecodedImage* pixels_ = nullptr;
    const std::array<float, 256>* decoding_ = nullptr;
    Texture texture_;
    Mat3 matrix_{1};
};

/// A style of material, ready to be read at any point.
struct Look {
    Look(Material style, PixelStore& store);

    /// Applies the layers that have this target and lie on the mesh or in its space.
    [[nodiscard]] Vec4 layered(Vec4 under, LayerTarget target, const TexturePlace& place) const;
    [[nodiscard]] bool shows_back() const { return material.double_sided || material.back; }
    [[nodiscard]] bool is_glass() const { return material.transmission && material.transmission->weight > 0; }
    /// Whether it is glass that refracts.
    [[nodiscard]] bool is_solid() const { return is_glass() && material.transmission->thickness > 0; }

    Material material;
    Vec3 emissive;
    Vec3 absorption{0};  ///< Inside solid glass, per meter.
    TextureReader color, metallic_roughness, normal, glow, lightmap;
    TextureReader reflectance, reflectance_tint, coat, coat_roughness, coat_normal, sheen, sheen_roughness;
    TextureReader transmission, anisotropy, film, film_thickness;
    std::vector<TextureReader> layers;
    bool textured = false;
};

}  // namespace dio::trace
