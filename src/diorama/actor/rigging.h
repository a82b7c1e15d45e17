#pragma once

#include "diorama/formats/model_data.h"

namespace dio {

struct Joint {
    std::string name{};
    std::string parent{};  ///< An earlier joint; empty for none.
    Vec3 position{0};      ///< In the mesh's space.
};

/// Gives each vertex the influences of the nearest bones, four at most. A joint's bones run to its children,
/// and one without children runs on. Neighbors blend over `softness` meters on either side of a joint.
/// Throws on a joint whose parent is not before it.
void bind_to_bones(Mesh& mesh, std::span<const Joint> joints, float softness = 0.1F);

/// Adds the joints as nodes, and returns a skin that binds meshes to them as they stand.
std::uint32_t add_skeleton(ModelData& model, std::span<const Joint> joints);

/// A model for an Actor, of one mesh that the joints move. A mesh without influences is bound first.
[[nodiscard]] SharedModel rigged_model(Mesh mesh, const std::vector<Joint>& joints, const Material& material = {},
                                       float softness = 0.1F);

/// The first node of exactly this name. Throws if there is none.
[[nodiscard]] std::uint32_t node_named(const ModelData& model, std::string_view name);

/// The target that turns a mesh into another shape of the same vertices. Throws if their counts differ.
[[nodiscard]] MorphTarget morph_target(std::string name, const Mesh& mesh, const Mesh& shape);

}  // namespace dio
