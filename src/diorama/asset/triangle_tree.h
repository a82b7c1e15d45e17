#pragma once

#include "diorama/asset/mesh.h"
#include "diorama/core/box_tree.h"
#include "diorama/core/function_ref.h"

namespace dio {

struct MeshHit {
    std::uint32_t triangle;
    float distance;
    Vec3 weights;
};

/// Whether a surface surrounds a point, given its winding from there in any direction.
[[nodiscard]] bool is_surrounded(const FunctionRef<int(const Vec3&)>& winding);

/// Answers spatial questions about a mesh's triangles. The mesh must outlive it and stay unchanged.
class TriangleTree {
public:
    explicit TriangleTree(const Mesh& mesh);

    /// The nearest hit within `reach`, on either side of a triangle.
    [[nodiscard]] std::optional<MeshHit> cast(const Vec3& origin, const Vec3& direction, float reach) const;
    /// Whether closed surfaces surround the point. Overlapping solids count as their union.
    [[nodiscard]] bool contains(const Vec3& point) const;
    /// Twice the number of times that a ray leaves the surface more often than it enters.
    [[nodiscard]] int winding(const Vec3& origin, const Vec3& direction) const;

    /// Calls `take(triangle)` for all triangles within `reach` of a point, and some more. It may shorten `reach`.
    template <class Take>
    void visit_near(const Vec3& point, const float& reach, const Take& take) const {
        tree_.visit(point, reach, [&](BoxTree::Run run) {
            for (std::uint32_t at = run.first; at < run.end; ++at) take(order_[at]);
        });
    }

private:
    template <class Take>
    void visit_hits(const Vec3& origin, const Vec3& direction, const float& reach, const Take& take) const;

    const Mesh* mesh_;
    std::vector<std::uint32_t> order_;
    BoxTree tree_;
};

}  // namespace dio
