#pragma once

#include <map>

#include "diorama/render/frame.h"
#include "diorama/world/world.h"

namespace dio {

/// Something to draw that is no node.
struct LooseObject {
    const Copy* copy;
    BoundingSphere sphere;
    MeshId mesh;
    MaterialId material;
    std::uint32_t group;  ///< Its place in FrameContents::geometry.
};

/// Some of what a picture holds.
struct Choice {
    FlatArray<NodeId> nodes;
    FlatArray<std::uint32_t> loose;  ///< Places in Scenery::loose().

    void clear() {
        nodes.clear();
        loose.clear();
    }
    [[nodiscard]] bool empty() const { return nodes.empty() && loose.empty(); }
};

/// Which subtrees a picture shows.
struct Selection {
    NodeId only = root_node;
    std::vector<NodeId> hidden;

    [[nodiscard]] bool is_all() const { return only == root_node && hidden.empty(); }
    [[nodiscard]] bool shows(const World& world, NodeId node) const;
};

/// A world as one frame has it: with the frame's own geometry and passes, and without what it hides.
class Scenery {
public:
    Selection selection;

    /// `find` gives no_node for a node that is gone. The frame must stay as it is while this is used.
    void build(World& world, const Frame& frame, const FunctionRef<NodeId(NodeHandle)>& find);
    /// Lets go of the meshes and materials that it has put into the world.
    void release(World& world);

    [[nodiscard]] std::span<const LooseObject> loose() const { return loose_; }
    /// All on these layers that may reach into a volume.
    void find(const World& world, FrustumPlanes frustum, LayerMask layers, Choice& found) const;

    [[nodiscard]] bool restyles() const { return !restylings_.empty(); }
    /// What becomes of a material at this node.
    [[nodiscard]] MaterialId restyled(World& world, NodeId node, MaterialId material);

private:
    struct Held {
        std::vector<MeshId> meshes;
        std::vector<MaterialId> materials;
        void release(Looks& looks);
    };

    FlatArray<LooseObject> loose_;
    std::multimap<NodeId, const FrameContents::Restyling*> restylings_;
    std::map<std::pair<const FrameContents::Restyling*, MaterialId>, MaterialId> restyled_;
    std::vector<const FrameContents::Restyling*> chain_;
    Held held_;
    Held retiring_;  ///< Of the last frame, so that what both frames draw stays in the world's tables.
};

}  // namespace dio
