#pragma once

#include "diorama/scene/node.h"

namespace dio {

/// Lines in world space that need no node. They show until the scene's next step, or clear().
class DebugLines {
public:
    void line(const DVec3& from, const DVec3& to, const Color& color = colors::yellow);
    void box(const Aabb& box, const Color& color = colors::yellow);
    /// The box around a node and all that is below it.
    void bounds(Node node, const Color& color = colors::yellow) { box(node.bounds(), color); }
    void clear();

    /// Grows with every change.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    void add_to(Frame& frame);

private:
    Mesh lines_{.topology = Topology::lines, .usage = MeshUsage::streamed};
    DVec3 origin_{0};
    SharedMesh shared_;
    std::uint64_t revision_ = 0;
};

}  // namespace dio
