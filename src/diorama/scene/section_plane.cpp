#include "diorama/scene/section_plane.h"

#include "diorama/render/frame.h"

namespace dio {

Section SectionPlane::section(Node node) const {
    const Affine placement = node.world_transform();
    const DVec3 normal = normalize_or(DVec3(placement.normal_basis()[2]), {0, 0, 1});
    return {{normal, -dot(normal, placement.origin)}, cut_layers};
}

void SectionPlane::draw(Node& node, Frame& frame) const { frame.cut(section(node)); }

void SectionPlane::describe(PropertyList<SectionPlane>& list) {
    list.name("SectionPlane", "Hides all that lies toward its +Z.");
    list.add("cut_layers", &SectionPlane::cut_layers, "The layers that it cuts, a bit each.");
}

}  // namespace dio
