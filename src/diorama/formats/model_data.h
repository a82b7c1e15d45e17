#pragma once

#include <filesystem>
#include <optional>

#include "diorama/asset/light.h"
#include "diorama/asset/material.h"
#include "diorama/asset/mesh_asset.h"
#include "diorama/core/function_ref.h"

namespace dio {

inline constexpr std::uint32_t no_index = ~0U;
inline constexpr std::size_t most_model_nodes = std::size_t{1} << 24U;

struct ModelCamera {
    bool orthographic = false;
    float fov = 45;    ///< Vertical degrees, in perspective.
    float height = 2;  ///< Meters, if orthographic.
    float near_plane = 0.01F;
    float far_plane = 0;  ///< 0 for none.
};

/// The indices lead into the lists of ModelData. A node has a mesh, a light, a camera or nothing.
struct ModelNode {
    std::string name{};
    std::uint32_t parent = no_index;  ///< An earlier node.
    Transform transform{};
    SharedMesh mesh{};
    std::uint32_t material = no_index;
    std::uint32_t light = no_index;
    std::uint32_t camera = no_index;
};

/// A mesh of one material. Its positions count from `origin`, so that floats serve far from zero too.
struct ModelSurface {
    SharedMesh mesh{};
    std::uint32_t material = no_index;
    DVec3 origin{0};
};

/// What every model format is read into and written from.
struct ModelData {
    std::vector<ModelNode> nodes;
    std::vector<Material> materials;
    std::vector<Light> lights;
    std::vector<ModelCamera> cameras;
    std::vector<std::filesystem::path> files;          ///< All that were read.
    std::vector<std::filesystem::path> missing_files;  ///< Where they were expected.

    /// Each returns the new index. Throws past most_model_nodes.
    std::uint32_t add(ModelNode node);
    std::uint32_t add(Material material);
    /// One surface becomes the node's own mesh; several become its children, named for their materials.
    /// With no_index for the node, they stand at the top.
    void add_surfaces(std::uint32_t node, std::span<const ModelSurface> surfaces);

    /// Where each node lies in the model.
    [[nodiscard]] std::vector<Affine> placements() const;
    /// The default material if the node has none.
    [[nodiscard]] const Material& material_of(const ModelNode& node) const;
};

using SharedModel = std::shared_ptr<const ModelData>;

}  // namespace dio
