#include "diorama/formats/gltf_output.h"

namespace dio::gltf {

std::size_t Output::add_view(std::string_view bytes, Use use) {
    binary.resize((binary.size() + 3) / 4 * 4);
    Json view{{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", bytes.size()}};
    if (use != Use::other) view["target"] = use;
    binary += bytes;
    return append(json["bufferViews"], std::move(view));
}

std::size_t Output::add_positions(const std::vector<Vec3>& positions) {
    Aabb box;
    for (const Vec3& position : positions) box.add(position);
    const std::size_t index = add_accessor(positions, Component::float32, "VEC3", Use::vertices);
    json["accessors"][index].update({{"min", numbers(box.min)}, {"max", numbers(box.max)}});
    return index;
}

}  // namespace dio::gltf
