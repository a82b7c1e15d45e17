#include "diorama/actor/show_bones.h"

#include "diorama/actor/player.h"
#include "diorama/render/frame.h"

namespace dio {

void ShowBones::describe(PropertyList<ShowBones>& list) {
    list.name("ShowBones", "Draws an actor's bones over all else.");
    list.add("color", &ShowBones::color);
}

void ShowBones::apply(Node& node, Frame& frame) const {
    if (!node.is<Actor>()) return;
    const Player& player = player_of(node);
    const std::span<const Affine> placements = player.pose().placements();
    const std::span<const std::uint32_t> bones = player.repertoire().skeleton.bones();
    std::vector<bool> drawn(placements.size());
    Mesh lines{.topology = Topology::lines, .usage = MeshUsage::streamed};
    Mesh joints{.topology = Topology::points, .usage = MeshUsage::streamed};
    for (const std::uint32_t bone : bones) {
        const Vec3 position = placements[bone].origin;
        drawn[bone] = is_finite(position);
        if (!drawn[bone]) continue;
        joints.positions.push_back(position);
        const std::uint32_t parent = player.pose().rig().model().nodes[bone].parent;
        if (parent != no_index && drawn[parent])
            lines.positions.insert(lines.positions.end(), {placements[parent].origin, position});
    }
    Material material{.color = color, .unlit = true};
    material.depth_test = false;
    material.line_width = 2.5F;
    material.point_size = 7;
    material.point_shape = PointShape::round;
    frame.draw(std::move(lines), material, node.world_transform());
    frame.draw(std::move(joints), material, node.world_transform());
}

}  // namespace dio
