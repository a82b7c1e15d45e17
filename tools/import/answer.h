#pragma once

#include "diorama/formats/importer_protocol.h"

/// Tools for the formats that mend what Assimp made of a file.
namespace dio::importer {

/// Zero for what is not a number.
[[nodiscard]] inline float unit(float number) { return number > 0 ? std::min(number, 1.0F) : 0; }
/// That of the GGX lobe which is as wide as a Blinn-Phong lobe of this power.
[[nodiscard]] inline float roughness_for(float shininess) {
    return unit(std::pow(2 / (std::max(shininess, 0.0F) + 2), 0.25F));
}

/// Returns the new node. A shear takes a second one above it, which compact() drops if a clip moves the first.
std::uint32_t add_node(Answer& answer, std::string name, std::uint32_t parent, const Affine& placement);
/// Turns and scales the whole model, whose first node is its only top one. Lenses and lights follow the scale.
void set_space(Answer& answer, const Mat3& axes, double meters);
/// Their children go to the nearest ancestor that stays. Their tracks and parts are dropped.
void remove_nodes(Answer& answer, const std::vector<bool>& removed);

/// Adds a position, a rotation and a scale track.
void add_tracks(Clip& clip, std::uint32_t node, std::span<const float> times, std::span<const Affine> poses);
/// Sorts the times, drops those that repeat, and with `fill`, adds more until there are about 30 a second.
void arrange_times(std::vector<float>& times, bool fill);

/// Joins equal vertices, drops what nothing uses, and shortens tracks that hold still.
void compact(Answer& answer);

}  // namespace dio::importer
