#pragma once

#include "diorama/core/box_tree.h"
#include "diorama/world/sphere_tests.h"

namespace dio {

/// Finds the bounding spheres in a frustum or on a ray. Answers may include near misses.
///
/// New and moving spheres are in one flat list, which SIMD scans at a fraction of a nanosecond each.
/// Those that hold still settle into immutable trees. Trees of like size are merged, so there are
/// few, and a sphere is rebuilt into a tree a logarithmic number of times.
class SpatialIndex {
public:
    /// Makes room for the next node id.
    void append() { slots_.push_back(absent); }
    [[nodiscard]] bool contains(NodeId node) const { return slots_[node] != absent; }

    /// The fast way to move a sphere: safe on many threads at once, for different nodes.
    /// Returns false, and does nothing, if the node needs place().
    bool try_move(NodeId node, const BoundingSphere& sphere) {
        const std::uint32_t slot = slots_[node];
        if (slot > position_mask) return false;
        loose_.set_sphere(slot, padded(sphere));
        last_moves_[slot] = epoch_;
        return true;
    }
    /// Adds or moves a sphere. One of infinite radius is always found.
    void place(NodeId node, const BoundingSphere& sphere);
    void remove(NodeId node);
    /// Ends a round of changes.
    void commit();

    void find(const FrustumPlanes& frustum, FlatArray<NodeId>& found) const;
    /// Calls `test(node)` for the spheres on a ray of unit direction. It returns how far the search still reaches.
    void find(const Ray& ray, double reach, const FunctionRef<double(NodeId)>& test);

    [[nodiscard]] std::size_t bytes() const;

private:
    struct Tree {
        SphereArrays spheres;
        BoxTree boxes;
        std::size_t live = 0;
    };

    // A slot is the number of a tree, counted from 1, above a position in it. Tree 0 is the flat list.
    static constexpr std::uint32_t position_bits = 27;
    static constexpr std::uint32_t position_mask = (1U << position_bits) - 1;
    static constexpr std::uint32_t absent = ~0U;
    static constexpr std::uint32_t never = 0;

    /// In floats, grown by what rounding can lose here and in the tests.
    static Vec4 padded(const BoundingSphere& sphere) {
        // glm::abs would branch on each sign.
        const double reach =
            std::abs(sphere.center.x) + std::abs(sphere.center.y) + std::abs(sphere.center.z) + sphere.radius;
        if (!(reach < 1e30)) return {0, 0, 0, std::numeric_limits<float>::infinity()};
        return {sphere.center, sphere.radius + reach * 1e-6};
    }

    [[nodiscard]] bool has_rested(std::size_t position, std::uint32_t epochs) const;
    void settle(std::uint32_t epochs_at_rest);
    void build_tree(const SphereArrays& spheres);

    FlatArray<std::uint32_t> slots_;  ///< By node.
    SphereArrays loose_;
    FlatArray<std::uint32_t> last_moves_;  ///< Beside loose_: an epoch, or `never`.
    std::array<Tree, 30> trees_;
    std::uint32_t trees_in_use_ = 0;  ///< A bit for each.
    std::uint32_t epoch_ = 1;
    std::size_t arrivals_ = 0;   ///< Since the last check for spheres that could settle.
    std::size_t ray_scans_ = 0;  ///< Of the flat list, since the last change.
};

}  // namespace dio
