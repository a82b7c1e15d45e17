#pragma once

#include "diorama/asset/sampling.h"
#include "diorama/formats/model_data.h"

/// Valid models in a pose, worked out on the CPU.
namespace dio {

[[nodiscard]] LocalPose rest_pose(const ModelData& model);
/// Where each node then lies in the model.
void place_nodes(const ModelData& model, const LocalPose& pose, std::vector<Affine>& placements);

/// The node whose weights shape a node's mesh, or no_index if that has no morph targets.
[[nodiscard]] std::uint32_t weights_node(const ModelData& model, std::uint32_t node);
/// Null unless a skin moves the node's mesh.
[[nodiscard]] const Skin* skin_of(const ModelData& model, const ModelNode& node);
/// Whether the skin that moves a node's mesh turns it inside out.
[[nodiscard]] bool is_mirrored_by(const Skin& skin, const Mesh& mesh, std::span<const Affine> placements);

/// A node's mesh in a pose, and where that lies in the model.
struct PosedMesh {
    SharedMesh mesh;
    Affine placement;
};
[[nodiscard]] PosedMesh posed_mesh(const ModelData& model, std::uint32_t node, const LocalPose& pose,
                                   std::span<const Affine> placements);

/// A copy that stands still at a time of a clip, or at rest for null: it has no skins, morph targets or clips.
/// Nodes keep their numbers. Skinned meshes move to new nodes at the top.
[[nodiscard]] ModelData posed(const ModelData& model, const Clip* clip = nullptr, double seconds = 0);
/// The same at rest, made once for as long as it is in use. A model with nothing to deform is returned as it is.
[[nodiscard]] SharedModel at_rest(const SharedModel& model);

}  // namespace dio
