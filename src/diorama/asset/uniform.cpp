#include "diorama/asset/uniform.h"

#include <algorithm>

#include "diorama/core/property_list.h"

namespace dio {

void Uniform::describe(PropertyList<Uniform>& list) {
    list.name("Uniform", "A value for a shader.");
    list.add("name", &Uniform::name, "As the shader declares it.");
    list.add("value", &Uniform::value, "A number, or all the components of a vector, matrix or array.");
    list.add("color", &Uniform::color, "For a vec3 or vec4.");
    list.add("texture", &Uniform::texture, "For a sampler.");
    list.add("decode", &Uniform::decode, "The sampler turns sRGB into linear light.");
}

void set_uniform(Uniforms& uniforms, Uniform uniform) {
    const auto known = std::ranges::find(uniforms, uniform.name, &Uniform::name);
    (known == uniforms.end() ? uniforms.emplace_back() : *known) = std::move(uniform);
}

Components PropertyTraits<Components>::from_value(const Value& value) {
    if (const auto* flag = value.get_if<bool>()) return {{*flag ? 1.0 : 0.0}};
    if (const auto* number = value.get_if<double>()) return {{*number}};
    return {PropertyTraits<std::vector<double>>::from_value(value)};
}

}  // namespace dio
