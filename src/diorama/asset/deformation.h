#pragma once

#include "diorama/asset/mesh.h"
#include "diorama/asset/sampling.h"

namespace dio {

/// A mesh as morph targets and then a skin shape it, with neither left in it. `joints` are the matrices
/// that its influences number, or empty; `mirrored` says that they turn it inside out.
/// This is the CPU's side of render/shaders/deformation.glsl.
[[nodiscard]] Mesh deformed(const Mesh& mesh, std::span<const TargetWeight> weights, std::span<const Affine> joints,
                            bool mirrored);

/// Adds a share of one vertex's influences to those of another.
void add_influences(const Influences& source, float share, Influences& sum);

/// Throws if a mesh of so many vertices cannot have so many morph targets.
void check_target_count(std::size_t targets, std::size_t vertices);

}  // namespace dio
