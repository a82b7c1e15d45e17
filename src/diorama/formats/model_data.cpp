#include "diorama/formats/model_data.h"

#include "diorama/core/fail.h"

namespace dio {

std::uint32_t ModelData::add(ModelNode node) {
    if (nodes.size() == most_model_nodes) fail("a model may have {} parts at most", most_model_nodes);
    nodes.push_back(std::move(node));
    return static_cast<std::uint32_t>(nodes.size() - 1);
}

std::uint32_t ModelData::add(Material material) {
    materials.push_back(std::move(material));
    return static_cast<std::uint32_t>(materials.size() - 1);
}

void ModelData::add_surfaces(std::uint32_t node, std::span<const ModelSurface> surfaces) {
    if (node != no_index && surfaces.size() == 1 && surfaces[0].origin == DVec3(0)) {
        nodes[node].mesh = surfaces[0].mesh;
        nodes[node].material = surfaces[0].material;
        return;
    }
    for (const auto& [mesh, material, origin] : surfaces) {
        add({.name = material == no_index ? "" : materials[material].name,
             .parent = node,
             .transform = {.position = origin},
             .mesh = mesh,
             .material = material});
    }
}

std::vector<Affine> ModelData::placements() const {
    std::vector<Affine> result;
    result.reserve(nodes.size());
    for (const ModelNode& node : nodes) {
        const Affine local = to_affine(node.transform);
        result.push_back(node.parent == no_index ? local : result[node.parent] * local);
    }
    return result;
}

const Material& ModelData::material_of(const ModelNode& node) const {
    static const Material standard;
    return node.material == no_index ? standard : materials[node.material];
}

}  // namespace dio
