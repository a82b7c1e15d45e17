#pragma once

#include "diorama/formats/gltf_document.h"

namespace dio::gltf {

/// Holds only the vertices that the primitive uses. Null if it has no positions.
[[nodiscard]] SharedMesh read_primitive(Document& document, const JsonField& primitive, const JsonField& target_names);

}  // namespace dio::gltf
