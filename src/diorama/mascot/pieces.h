#pragma once

#include "diorama/mascot/bones.h"
#include "diorama/mascot/paints.h"

/// The mascot is a heap of smooth pieces that overlap, each turned on a lathe.
namespace dio::fox {

/// Pairs of a radius and a height, turned around Y. The paint runs from the lowest to the highest.
[[nodiscard]] Mesh turned(std::vector<Vec2> profile, int slices, Paint paint);
/// Of radius 1.
[[nodiscard]] Mesh ball(int slices, int stacks, Paint paint);

/// Scales it, rotates it by degrees, and moves it.
[[nodiscard]] Mesh placed(Mesh piece, const Vec3& position, const Vec3& angles = Vec3(0), const Vec3& scale = Vec3(1));
/// Moves each vertex, and smooths the normals again.
[[nodiscard]] Mesh warped(Mesh piece, const FunctionRef<Vec3(const Vec3&)>& warp);

/// Adds a piece that a chain of bones moves. If those are of the left side, the right gets its mirror image.
void add_piece(Mesh& whole, Mesh piece, std::initializer_list<Bone> chain, float softness = 0.15F);

}  // namespace dio::fox
