#pragma once

#include "diorama/scene/scene_data.h"

// Turns the description of a model into nodes, and remembers what they were made from.
namespace dio {

/// Throws if the parts are inconsistent, or too many for the scene.
void check_parts(const SceneData& scene, const Parts& parts);
/// Replaces a node's parts. What the program put below the old ones moves up to the node.
void set_parts(SceneData& scene, NodeId owner, Parts parts);
/// Makes them from the owner's files again, as if the owner were new.
void remake_parts(SceneData& scene, NodeId owner);
/// Makes the parts of an owner that has a pose follow it.
void pose_parts(SceneData& scene, NodeId owner);
/// Gives every part its original material.
void repaint_parts(SceneData& scene, NodeId owner);
/// Makes a part, and the parts below it, ordinary nodes. Does nothing for any other node.
void release_from_owner(SceneData& scene, NodeId top);

/// One use of the material that a part has unless the program gives it another.
[[nodiscard]] MaterialId original_material(SceneData& scene, NodeId part);
/// Calls `take(type, value)` with the content that a part starts with.
void with_original_content(const ModelData& model, const ModelNode& part,
                           const FunctionRef<void(const Type&, const Object&)>& take);

}  // namespace dio
