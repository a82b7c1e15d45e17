#pragma once

#include "diorama/formats/gltf_document.h"

namespace dio::gltf {

/// The pose in which a primitive is read.
struct Pose {
    std::vector<float> morph_weights;
    std::vector<DMat4> joints;  ///< From the mesh's space to the model's; empty if it is not skinned.
};

/// Holds only the vertices that the primitive uses. Null if it has no positions.
[[nodiscard]] SharedMesh read_primitive(Document& document, const JsonField& primitive, const Pose& pose);

}  // namespace dio::gltf
