#pragma once

#include <tsl/robin_map.h>

#include "diorama/render/lens.h"
#include "diorama/world/world.h"

namespace dio {

/// The poses of one frame's visible nodes, as shaders/deformation.glsl reads them: first a header for each
/// node, then one record for each pose. It allocates only when a frame is larger than all before.
class PoseTable {
public:
    /// How one node is drawn.
    struct Placed {
        Affine placement;       ///< Of its mesh; of the rig's origin if it is skinned.
        BoundingSphere sphere;  ///< In the world.
        float stretch;          ///< From its mesh to the world.
        bool skinned;
        bool morphed;  ///< If either is so, its instance carries the place of its header for a number.
        bool mirrored;
    };

    /// The nodes must all have a pose. Those past `capacity` vectors are removed from the list.
    void build(const World& world, const Lens& lens, float error_per_meter, std::size_t capacity,
               FlatArray<NodeId>& nodes);
    /// Writes the header of the node at this place in the list. Safe on many threads for different places.
    Placed place(const World& world, std::size_t place, NodeId node, std::uint32_t number);

    /// In whole rows. Empty if nothing deforms.
    [[nodiscard]] std::span<const Vec4> vectors() const { return deforms_ ? vectors_ : std::span<const Vec4>(); }

private:
    struct Job {
        const Pose* pose;
        std::uint32_t first;
        float allowed_error;
    };

    tsl::robin_map<const Pose*, std::uint32_t> job_of_pose_;
    FlatArray<Job> jobs_;
    FlatArray<std::uint32_t> firsts_;  ///< Of each node's record.
    FlatArray<Vec4> vectors_;
    bool deforms_ = false;
};

}  // namespace dio
