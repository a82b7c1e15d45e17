#pragma once

#include "diorama/asset/texture.h"

/// The parts of a richer Material, as glTF's KHR_materials extensions define them. Each texture multiplies the value
/// before it, from the channel that is named.
namespace dio {

/// Of a non-metal, head on.
struct Reflectance {
    float weight = 1;   ///< 0 to 1.
    Texture texture{};  ///< Alpha.
    Vec3 tint{1};       ///< Linear, and may be above 1.
    Texture tint_texture{};

    static constexpr auto textures() { return std::array{&Reflectance::texture, &Reflectance::tint_texture}; }
    bool operator==(const Reflectance&) const = default;
    static void describe(PropertyList<Reflectance>& list);
};

struct ClearCoat {
    float weight = 1;             ///< 0 to 1.
    Texture texture{};            ///< Red.
    float roughness = 0;          ///< 0 to 1.
    Texture roughness_texture{};  ///< Green.
    Texture normal_texture{};     ///< Without one, the coat is as smooth as the mesh.
    float normal_scale = 1;

    static constexpr auto textures() {
        return std::array{&ClearCoat::texture, &ClearCoat::roughness_texture, &ClearCoat::normal_texture};
    }
    bool operator==(const ClearCoat&) const = default;
    static void describe(PropertyList<ClearCoat>& list);
};

struct Sheen {
    Color color = colors::white;
    Texture texture{};
    float roughness = 0.5F;       ///< 0 to 1.
    Texture roughness_texture{};  ///< Alpha.

    static constexpr auto textures() { return std::array{&Sheen::texture, &Sheen::roughness_texture}; }
    bool operator==(const Sheen&) const = default;
    static void describe(PropertyList<Sheen>& list);
};

struct Transmission {
    float weight = 1;   ///< The share of the diffuse light that passes through instead; 0 to 1.
    Texture texture{};  ///< Red.
    /// Of the volume behind the surface, in the mesh's units. With 0 it is a thin wall, which does not refract.
    float thickness = 0;
    Texture thickness_texture{};              ///< Green.
    Color attenuation_color = colors::white;  ///< What white light becomes after `attenuation_distance`.
    float attenuation_distance = 0;           ///< Meters; 0 for a clear volume.

    static constexpr auto textures() { return std::array{&Transmission::texture, &Transmission::thickness_texture}; }
    bool operator==(const Transmission&) const = default;
    static void describe(PropertyList<Transmission>& list);
};

struct Anisotropy {
    float strength = 0.5F;  ///< 0 to 1.
    float rotation = 0;     ///< Degrees counter-clockwise from the tangent.
    Texture texture{};      ///< A direction in red and green, and the strength in blue.

    static constexpr auto textures() { return std::array{&Anisotropy::texture}; }
    bool operator==(const Anisotropy&) const = default;
    static void describe(PropertyList<Anisotropy>& list);
};

struct Iridescence {
    float weight = 1;             ///< 0 to 1.
    Texture texture{};            ///< Red.
    float ior = 1.3F;             ///< Of the film.
    float thinnest = 100;         ///< Nanometers.
    float thickest = 400;         ///< Nanometers; the thickness where there is no texture.
    Texture thickness_texture{};  ///< Green runs from the thinnest to the thickest.

    static constexpr auto textures() { return std::array{&Iridescence::texture, &Iridescence::thickness_texture}; }
    bool operator==(const Iridescence&) const = default;
    static void describe(PropertyList<Iridescence>& list);
};

}  // namespace dio
