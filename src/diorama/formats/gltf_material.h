#pragma once

#include "diorama/formats/gltf_document.h"

namespace dio::gltf {

/// The numbers by which glTF names wrap modes, in the order of Wrap.
inline constexpr std::array<std::size_t, 3> wrap_codes{10497, 33071, 33648};
inline constexpr std::size_t nearest_code = 9728;
inline constexpr std::size_t linear_code = 9729;

/// The document's materials in order, and last the one for primitives that name none.
/// An image that is missing or unreadable is a warning.
[[nodiscard]] std::vector<Material> read_materials(Document& document);

}  // namespace dio::gltf
