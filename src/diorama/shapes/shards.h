#pragma once

#include "diorama/asset/mesh.h"
#include "diorama/core/box_tree.h"

namespace dio {

enum class ShardPlace : std::uint8_t {
    outside,
    inside,
    along,    ///< On the surface, facing the same way.
    against,  ///< On the surface, facing into it.
};

/// A convex piece of a triangle.
struct Shard {
    std::vector<DVec3> corners;
    ShardPlace place;
};

/// Cuts triangles along the surface of a closed mesh, and tells where the pieces lie.
class SolidCutter {
public:
    /// Points within `tolerance` meters of a plane lie in it. The mesh must outlive this.
    SolidCutter(const Mesh& solid, double tolerance);

    /// Safe on any thread.
    [[nodiscard]] std::vector<Shard> cut(const Triangle& triangle) const;

private:
    [[nodiscard]] bool surrounds(const DVec3& point) const;

    const Mesh& solid_;
    double tolerance_;
    Aabb bounds_;
    std::vector<BoxTree::Item> items_;
    BoxTree tree_;
};

}  // namespace dio
