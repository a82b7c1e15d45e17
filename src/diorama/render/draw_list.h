#pragma once

#include "diorama/render/detail_table.h"
#include "diorama/render/lens.h"
#include "diorama/render/pose_table.h"
#include "diorama/render/radix_sort.h"
#include "diorama/render/scenery.h"

namespace dio {

/// One drawn object, as the vertex shader reads it.
struct Instance {
    std::array<Vec4, 3> rows;  ///< Of the matrix from the mesh to positions relative to the eye.
    Tint tint;
    LayerMask layers;
    std::uint32_t number;
};
static_assert(sizeof(Instance) == 64);

/// Instances that draw in one call.
struct Batch {
    MeshId mesh_id;
    std::uint32_t level;
    const SharedMesh* mesh;  ///< Of that level.
    StyleId style;
    bool mirrored;
    bool skinned;  ///< If either is set, the instances' numbers lead to their poses.
    bool morphed;
    bool unshadowed;
    std::uint32_t first_instance;
    std::uint32_t instance_count;
    float near_depth;
};

/// A range of depth with a depth buffer's precision to itself, and the batches that reach into it.
struct DepthSlice {
    double near_depth;
    double far_depth;
    std::uint32_t first_batch;
    std::uint32_t first_transparent_batch;
    std::uint32_t end_batch;
};

struct DrawListOptions {
    float error_per_meter = 0;  ///< The error that a level of detail may have, at a depth of one meter.
    /// The picture must not depend on earlier frames or on timing.
    bool repeatable = false;
    bool number_by_node = false;    ///< Instances carry their NodeId as their number.
    std::size_t pose_capacity = 0;  ///< Vectors that the table of poses can hold.
    bool whole_range = false;       ///< One slice, from the lens's near plane to its far one.
};

/// Turns the visible nodes into ordered batches of instances. It knows no graphics device, and
/// allocates only when a frame is larger than all before.
class DrawList {
public:
    /// What the next build() draws.
    [[nodiscard]] Choice& choice() { return choice_; }
    /// The world must be up to date. `bounds` are taken into the depth range.
    void build(World& world, Scenery& scenery, const Lens& lens, std::span<const BoundingSphere> bounds,
               const DrawListOptions& options);
    /// Finds the batches' meshes again, after others have been added to the world.
    void relink(const World& world);

    /// Those with no pose, and those with one.
    [[nodiscard]] std::array<std::span<const NodeId>, 2> visible() const { return {choice_.nodes, posed_}; }
    [[nodiscard]] std::size_t visible_count() const { return choice_.nodes.size() + posed_.size(); }
    /// Calls `visit(box, placement)` for all in the list that receives shadows.
    void for_each_receiver(const World& world, const Scenery& scenery,
                           const FunctionRef<void(const Aabb&, const Affine&)>& visit) const;
    [[nodiscard]] std::span<const Vec4> poses() const { return poses_.vectors(); }
    [[nodiscard]] std::span<const Instance> instances() const { return instances_; }
    [[nodiscard]] std::span<const Batch> batches() const { return batches_; }
    /// Far to near; never empty.
    [[nodiscard]] std::span<const DepthSlice> slices() const { return slices_; }

private:
    struct Item {
        std::uint64_t batch;  ///< Equal for items that can share a call.
        float near_depth;
        float far_depth;
    };
    struct Summary;
    class Gatherer;

    void set_posed_aside(const World& world);
    Summary gather(const World& world, const Gatherer& gatherer, std::span<const LooseObject> loose,
                   bool number_by_node);
    void rank_in_tree_order(const World& world);
    void cut_slices(const Lens& lens, double near_depth, double far_depth);
    void fill_slice(const World& world, DepthSlice& slice);

    Choice choice_;
    FlatArray<MaterialId> restyled_;  ///< For each item, unless no node is restyled.
    FlatArray<NodeId> posed_;         ///< The visible nodes that have a pose, which are no longer in the choice.
    PoseTable poses_;
    FlatArray<Instance> unsorted_;
    FlatArray<Item> items_;
    FlatArray<SortEntry> order_;
    FlatArray<SortEntry> sort_scratch_;
    FlatArray<Instance> instances_;
    FlatArray<Batch> batches_;
    FlatArray<DepthSlice> slices_;
    DetailTable details_;
    FlatArray<std::uint32_t> tree_ranks_;
    std::optional<std::uint64_t> ranked_revision_;
};

}  // namespace dio
