#pragma once

#include <nlohmann/json.hpp>

#include "diorama/formats/gltf_accessor.h"

namespace dio::gltf {

using Json = nlohmann::json;

template <glm::length_t N, class T>
Json numbers(const Vector<N, T>& vector) {
    Json list = Json::array();
    for (glm::length_t axis = 0; axis < N; ++axis) list.push_back(vector[axis]);
    return list;
}

/// Returns the item's index.
inline std::size_t append(Json& list, Json item) {
    list.push_back(std::move(item));
    return list.size() - 1;
}

/// What a buffer view is for.
enum class Use : std::uint16_t { other = 0, vertices = 34962, indices = 34963 };

/// A glTF file that is being written.
struct Output {
    Json json;
    std::string binary;

    std::size_t add_view(std::string_view bytes, Use use = Use::other);
    /// Each value is one element of the type, such as "VEC3".
    template <class T>
    std::size_t add_accessor(const std::vector<T>& values, Component component, std::string_view type, Use use) {
        const std::size_t view = add_view(bytes_of(std::span(values)), use);
        return append(json["accessors"],
                      {{"bufferView", view}, {"componentType", component}, {"count", values.size()}, {"type", type}});
    }
    /// With the bounds that glTF asks of them.
    std::size_t add_positions(const std::vector<Vec3>& positions);
};

/// Adds a mesh's influences and morph targets to its primitive.
void write_deformation(Output& output, const Mesh& mesh, Json& primitive);
/// Adds the skins, weights and clips, once the model's nodes are there under their own numbers.
void write_animation(Output& output, const ModelData& model);

}  // namespace dio::gltf
