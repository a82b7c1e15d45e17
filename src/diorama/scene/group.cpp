#include "diorama/scene/group.h"

#include "diorama/asset/mesh_tools.h"

namespace dio {

void Group::describe(PropertyList<Group>& list) {
    list.name("Group", "Holds other nodes, so that they move together.");
    list.add("show_box", &Group::show_box, "Draw the edges of a cube around its origin.");
    list.add("box_size", &Group::box_size, "Meters along each edge of that cube.", {.above = 0});
}

SharedMesh make_mesh(const Group& group) {
    if (!group.show_box) return {};
    return wire_box({DVec3(-group.box_size / 2), DVec3(group.box_size / 2)});
}

}  // namespace dio
