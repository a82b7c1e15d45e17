#pragma once

#include "diorama/formats/gltf_document.h"

namespace dio::gltf {

/// `places` has, for each of the file's nodes, its number in the model or no_index. All joints must have one.
[[nodiscard]] std::vector<Skin> read_skins(Document& document, std::span<const std::uint32_t> places);
[[nodiscard]] std::vector<Clip> read_clips(Document& document, std::span<const std::uint32_t> places);

/// In the order of TrackKind and of Interpolation.
inline constexpr std::array<std::string_view, 4> path_names{"translation", "rotation", "scale", "weights"};
inline constexpr std::array<std::string_view, 3> interpolation_names{"STEP", "LINEAR", "CUBICSPLINE"};

}  // namespace dio::gltf
