#pragma once

#include "diorama/formats/binary.h"
#include "diorama/formats/gltf_document.h"

namespace dio::gltf {

enum class Component : std::uint16_t { int8 = 5120, uint8, int16, uint16, int32, uint32, float32 };

[[nodiscard]] std::size_t size_of(Component component);

/// Typed values in bytes that have been checked to hold them.
struct Accessor {
    std::string_view bytes;
    std::size_t count = 0;
    std::size_t stride = 0;
    std::size_t width = 1;  ///< Components in each value.
    Component component = Component::float32;
    bool normalized = false;

    [[nodiscard]] double number(std::size_t index, std::size_t axis) const;
    /// Components that the values lack are those of `rest`.
    template <glm::length_t N>
    [[nodiscard]] Vector<N, float> vector(std::size_t index, Vector<N, float> rest = Vector<N, float>(1)) const {
        if (component == Component::float32 && width >= N) return read_value<Vector<N, float>>(bytes, index * stride);
        for (glm::length_t axis = 0; axis < N && axis < static_cast<glm::length_t>(width); ++axis) {
            rest[axis] = static_cast<float>(number(index, static_cast<std::size_t>(axis)));
        }
        return rest;
    }
    /// Empty unless the components are whole numbers.
    [[nodiscard]] std::vector<std::uint32_t> indices() const;
};

/// With its sparse values applied.
[[nodiscard]] Accessor read_accessor(Document& document, const JsonField& index);

/// What KHR_draco_mesh_compression holds of a primitive.
struct DracoPrimitive {
    std::vector<std::uint32_t> indices;
    std::map<std::size_t, Accessor> attributes;  ///< By Draco's id. Their `normalized` is left to the caller.
};

[[nodiscard]] DracoPrimitive read_draco(Document& document, const JsonField& extension);

}  // namespace dio::gltf
