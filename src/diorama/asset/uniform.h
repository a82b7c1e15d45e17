#pragma once

#include "diorama/asset/texture.h"

namespace dio {

/// The components of a uniform's value, columns before rows and elements one after another.
struct Components : std::vector<double> {};

/// A value for a shader's `uniform` of this name, which may be "lamps[2].color" or a member of a block.
/// It is checked against the declared type when it is drawn with.
///
///     {{"speed", 2.5}, {"tint", dio::colors::red}, {"logo", image}, {"bones", matrices}}
struct Uniform {
    std::string name;
    Components value;
    /// For a vec3 or vec4. Functions that work in light get it linear, and all others as it is typed.
    std::optional<Color> color;
    std::optional<Texture> texture;  ///< For a sampler. A cube or volume is a column of squares; see stacked().
    bool decode = false;             ///< The sampler turns sRGB into linear light, rather than giving what is stored.

    Uniform() = default;
    Uniform(std::string label, const Color& given) : name(std::move(label)), color(given) {}
    Uniform(std::string label, Texture given, bool as_light = false)
        : name(std::move(label)), texture(std::move(given)), decode(as_light) {}
    Uniform(std::string label, const SharedImage& given, bool as_light = false)
        : Uniform(std::move(label), Texture{given}, as_light) {}
    /// A bool, number, vector or matrix, or a range of them.
    template <class T>
        requires(std::is_arithmetic_v<T> || requires(const T& given) { given[0]; })
    Uniform(std::string label, const T& given) : name(std::move(label)) {
        append(given);
    }

    bool operator==(const Uniform&) const = default;
    static void describe(PropertyList<Uniform>& list);

private:
    template <class T>
    void append(const T& given) {
        if constexpr (std::is_arithmetic_v<T>) {
            value.push_back(static_cast<double>(given));
        } else if constexpr (requires { T::length(); }) {
            for (int at = 0; at < T::length(); ++at) append(given[at]);
        } else {
            for (const auto& element : given) append(element);
        }
    }
};

using Uniforms = std::vector<Uniform>;

/// Replaces the one of its name, or adds it.
void set_uniform(Uniforms& uniforms, Uniform uniform);

/// A file may give one number, or true or false, in place of a list.
template <>
struct PropertyTraits<Components> : PropertyTraits<std::vector<double>> {
    static Components from_value(const Value& value);
};

}  // namespace dio
