#pragma once

#include "diorama/asset/image.h"

namespace dio {

enum class Wrap : std::uint8_t { repeat, clamp, mirror, border };
constexpr auto enum_names(Wrap /*tag*/) {
    return std::to_array<std::string_view>({"repeat", "clamp", "mirror", "border"});
}

enum class Filter : std::uint8_t {
    smooth,   ///< Trilinear, with mipmaps, and anisotropic as the view's quality says.
    linear,   ///< No mipmaps.
    nearest,  ///< Square texels up close.
};
constexpr auto enum_names(Filter /*tag*/) { return std::to_array<std::string_view>({"smooth", "linear", "nearest"}); }

/// Where a texture's alpha comes from.
enum class AlphaSource : std::uint8_t {
    image,
    opaque,
    intensity,  ///< The mean of red, green and blue.
    luminance,  ///< Their sum, weighted as the eye sees them.
    luminance_root,
    black_key,   ///< Black is transparent, and all else opaque.
    corner_key,  ///< The same for the color of the top left pixel.
};
constexpr auto enum_names(AlphaSource /*tag*/) {
    return std::to_array<std::string_view>(
        {"image", "opaque", "intensity", "luminance", "luminance_root", "black_key", "corner_key"});
}

/// Changes to an image's pixels, in the order of the fields. They work on the stored values, not on linear light.
struct Adjustments {
    AlphaSource alpha = AlphaSource::image;
    bool invert_alpha = false;
    float key_tolerance = 0;  ///< How far each channel may be from the key color; 0 to 1.
    float brightness = 1;     ///< Multiplies the color.
    float gamma = 1;          ///< Above 1 lightens the middle tones.
    /// Above 0, the luminance is a height, and becomes a normal map. White stands this many pixels above black.
    float relief = 0;

    bool operator==(const Adjustments&) const = default;
    static void describe(PropertyList<Adjustments>& list);
};

/// Of the stored values; 0 to 1.
[[nodiscard]] float luminance(Rgba8 pixel);
[[nodiscard]] Image adjusted(Image image, const Adjustments& adjustments);

/// What the device keeps of each texel.
enum class TextureStorage : std::uint8_t {
    automatic,  ///< rgba8, or float16 for an image of floats.
    rgba8,
    rgb,       ///< Alpha reads as 1.
    packed16,  ///< Four bits a channel.
    alpha,     ///< One byte; the color reads as white.
    luminance,
    luminance_alpha,
    intensity,  ///< One byte, which all four channels read.
    float16,    ///< The floats have no mipmaps.
    float32,
    depth16,  ///< Red, from 0 to 1, read as `depth_reading` says. OpenGL ES does not blend their texels.
    depth24,
    depth32,  ///< A float.
};
constexpr auto enum_names(TextureStorage /*tag*/) {
    return std::to_array<std::string_view>({"automatic", "rgba8", "rgb", "packed16", "alpha", "luminance",
                                            "luminance_alpha", "intensity", "float16", "float32", "depth16", "depth24",
                                            "depth32"});
}

[[nodiscard]] constexpr bool holds_depth(TextureStorage storage) { return storage >= TextureStorage::depth16; }

/// The channels in which a depth, or the result of a comparison with it, appears. The others are 1.
enum class DepthReading : std::uint8_t {
    intensity,  ///< All four.
    luminance,  ///< Red, green and blue.
    alpha,
};
constexpr auto enum_names(DepthReading /*tag*/) {
    return std::to_array<std::string_view>({"intensity", "luminance", "alpha"});
}

/// S3TC, for flat textures of rgba8 or rgb, where the driver has it.
enum class Compression : std::uint8_t {
    none,
    standard,  ///< An eighth of the memory, or a quarter with alpha.
    quality,   ///< The same size, found more slowly.
    speed,     ///< Always an eighth, and so without alpha.
};
constexpr auto enum_names(Compression /*tag*/) {
    return std::to_array<std::string_view>({"none", "standard", "quality", "speed"});
}

/// An image and how it lies on a mesh. UV (0, 0) is the image's top left corner.
struct Texture {
    SharedImage image{};
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    Filter filter = Filter::smooth;
    int uv_set = 0;                      ///< 0 for Mesh::uvs, 1 for Mesh::second_uvs.
    Vec2 offset{0};                      ///< Added to the UVs last.
    Vec2 scale{1};                       ///< Multiplies the UVs first.
    float rotation = 0;                  ///< Degrees that the UVs turn counter-clockwise.
    Color border = colors::transparent;  ///< For Wrap::border, which clamps instead on an OpenGL ES that lacks it.
    Adjustments adjustments{};
    TextureStorage storage = TextureStorage::automatic;
    Compression compression = Compression::none;
    DepthReading depth_reading = DepthReading::luminance;  ///< For the storages of depth.

    /// False if there is no image, or its file is missing.
    [[nodiscard]] bool usable() const { return image && !image->image.empty(); }
    /// Takes a mesh's UV to the image's.
    [[nodiscard]] Mat3 uv_matrix() const;
    bool operator==(const Texture&) const = default;
    static void describe(PropertyList<Texture>& list);
};

/// How a layer's texel T meets the color C that lies under it.
enum class LayerMode : std::uint8_t {
    modulate,  ///< C T.
    replace,   ///< T.
    decal,     ///< T over C, by T's alpha.
    add,       ///< C + T.
    blend,     ///< From C toward the layer's `blend_color`, by T.
};
constexpr auto enum_names(LayerMode /*tag*/) {
    return std::to_array<std::string_view>({"modulate", "replace", "decal", "add", "blend"});
}

enum class LayerTarget : std::uint8_t {
    color,
    emissive,
    night,  ///< Adds to the glow on the side that faces away from the first light, whatever the mode.
};
constexpr auto enum_names(LayerTarget /*tag*/) {
    return std::to_array<std::string_view>({"color", "emissive", "night"});
}

/// Where a layer's coordinates come from.
enum class Mapping : std::uint8_t {
    mesh,
    object,      ///< The layer's planes, in the mesh's space.
    eye,         ///< The layer's planes, in the camera's space.
    sphere,      ///< The image is a mirror ball, seen from the camera.
    reflection,  ///< This and those below are directions, for cubes. The mirrored view, in the world.
    normal,      ///< In the world.
    camera,      ///< The mirrored view, in the camera's space.
    light,       ///< The normal, in a space whose +Z points to the first light.
};
constexpr auto enum_names(Mapping /*tag*/) {
    return std::to_array<std::string_view>(
        {"mesh", "object", "eye", "sphere", "reflection", "normal", "camera", "light"});
}

/// An image that is not flat is a column of squares; see stacked(). One that is one pixel high serves as 1D.
enum class ImageLayout : std::uint8_t {
    flat,
    cube,    ///< Six faces: +X, -X, +Y, -Y, +Z, -Z.
    volume,  ///< Slices, along which the third coordinate runs from 0 to 1.
};
constexpr auto enum_names(ImageLayout /*tag*/) { return std::to_array<std::string_view>({"flat", "cube", "volume"}); }

/// Throws unless the image, if there is one, has the shape that the layout needs.
void check_layout(const Texture& texture, ImageLayout layout);

/// Holds the third coordinate against a texture's red, which is then a depth.
enum class Comparison : std::uint8_t { off, less, less_equal, equal, not_equal, greater_equal, greater, always, never };
constexpr auto enum_names(Comparison /*tag*/) {
    return std::to_array<std::string_view>(
        {"off", "less", "less_equal", "equal", "not_equal", "greater_equal", "greater", "always", "never"});
}

inline constexpr std::size_t most_texture_layers = 8;

/// A further texture of a material, over those before it. Layers apply in linear light, before the lighting.
struct TextureLayer {
    Texture texture{};
    LayerMode mode = LayerMode::modulate;
    LayerTarget target = LayerTarget::color;
    Color blend_color = colors::black;
    Mapping mapping = Mapping::mesh;
    /// Each coordinate is a plane's dot product with (x, y, z, 1), over that of `q_plane`.
    Vec4 s_plane{1, 0, 0, 0};
    Vec4 t_plane{0, -1, 0, 0};
    Vec4 r_plane{0, 0, 1, 0};
    Vec4 q_plane{0, 0, 0, 1};
    ImageLayout layout = ImageLayout::flat;
    Wrap wrap_w = Wrap::repeat;  ///< Of a volume.
    /// The texel becomes 1 or 0. The texture's `depth_reading`, or a storage of that name, says in which channels.
    Comparison comparison = Comparison::off;

    bool operator==(const TextureLayer&) const = default;
    static void describe(PropertyList<TextureLayer>& list);
};

/// Images of one size, each under the last. Throws if their sizes differ.
[[nodiscard]] Image stacked(std::span<const Image> images);

/// Gray clouds that tile. `cells` is how many of the largest features fit across, and each octave adds ones of half the
/// size.
[[nodiscard]] Image noise_image(Size size, int cells = 4, int octaves = 5, unsigned seed = 0);

}  // namespace dio
