#pragma once

#include <filesystem>
#include <optional>

#include "diorama/asset/clip.h"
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
    /// With a skin, its joints alone place the mesh, which must have influences.
    std::uint32_t skin = no_index;
    std::vector<float> weights{};  ///< Of morph targets, at rest. Those that are missing are zero.
    /// The node whose weights, at rest and in clips, shape this one's mesh; no_index for its own.
    std::uint32_t weights_from = no_index;
};

/// A vertex lies in the model at the weighted sum of placement(joint) * inverse bind * position.
struct Skin {
    std::vector<std::uint32_t> joints{};  ///< Nodes, in the order in which influences number them.
    std::vector<Affine> inverse_binds{};  ///< One for each.
};

/// Turns a model whose Z points up upright, as the rotation of its top node. What faced -Y then faces +Z.
inline constexpr Quat from_z_up{0.70710678F, -0.70710678F, 0, 0};
/// The same for Quake's models and their heirs, which face +X.
inline constexpr Quat from_quake_axes{0.5F, -0.5F, -0.5F, -0.5F};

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
    std::vector<Skin> skins;
    std::vector<Clip> clips;
    std::vector<std::string> variants;  ///< The other sets of materials that the file offers; see Source::variant.
    std::vector<std::filesystem::path> files;          ///< All that were read.
    std::vector<std::filesystem::path> missing_files;  ///< Where they were expected.

    /// Each returns the new index. Throws past most_model_nodes.
    std::uint32_t add(ModelNode node);
    std::uint32_t add(Material material);
    /// One surface becomes the node's own mesh; several become its children, named for their materials.
    /// With no_index for the node, they stand at the top. Children get the node's skin and follow its weights.
    void add_surfaces(std::uint32_t node, std::span<const ModelSurface> surfaces);

    /// Adds a skin whose joints are bound where they now lie, to vertices that are in the model's own space
    /// once `space` has moved them. Returns its index.
    std::uint32_t add_skin(std::vector<std::uint32_t> joints, const Affine& space = {});

    /// Whether it has skins, morph targets or clips.
    [[nodiscard]] bool is_rigged() const;
    /// Where each node lies in the model.
    [[nodiscard]] std::vector<Affine> placements() const;
    /// The default material if the node has none.
    [[nodiscard]] const Material& material_of(const ModelNode& node) const;
};

/// Fails on an index that leads nowhere, a transform that is not finite, or a bad clip.
[[nodiscard]] Result<> validate(const ModelData& model);

using SharedModel = std::shared_ptr<const ModelData>;

}  // namespace dio
