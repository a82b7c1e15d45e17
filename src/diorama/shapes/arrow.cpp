#include "diorama/shapes/arrow.h"

#include "diorama/core/fail.h"
#include "diorama/shapes/revolve.h"

namespace dio {
namespace {

/// Along Y and centered, in about `segments` stacks.
template <class AnyArrow>
Mesh straight_arrow(const AnyArrow& arrow, float size, int segments) {
    const float head = std::min(arrow.head_length, arrow.head && arrow.tail_head ? size / 2 : size);
    const float end = size / 2;
    const float low = arrow.tail_head ? head - end : -end;
    const float high = arrow.head ? end - head : end;
    // With no shaft between them, faces meet at the heads' rim.
    const float radius = low < high ? arrow.radius : arrow.head_radius;
    std::vector<Profile> pieces;
    Vec2 pen(0, -end);
    const auto line_to = [&](const Vec2& to, int least) {
        const float share = to.y > pen.y ? (to.y - pen.y) / size : 0;
        pieces.push_back(line_profile(pen, to, std::max(least, static_cast<int>(std::ceil(share * segments)))));
        pen = to;
    };
    constexpr int tip_stacks = 4;  // With fewer, a tip is shaded in streaks.
    if (arrow.tail_head) line_to({arrow.head_radius, low}, tip_stacks);
    line_to({radius, low}, 1);
    line_to({radius, high}, 1);
    if (arrow.head) line_to({arrow.head_radius, high}, 1);
    line_to({0, end}, arrow.head ? tip_stacks : 1);
    return revolve(pieces, {arrow.slices});
}

}  // namespace

void Arrow::describe(PropertyList<Arrow>& list) {
    list.name("Arrow", "An arrow that points toward +Y.");
    list.add("height", &Arrow::height, "Meters from tail to tip.", {.above = 0});
    list.add("radius", &Arrow::radius, "Meters, of the shaft.", {.above = 0});
    list.add("head_radius", &Arrow::head_radius, "Meters.", {.above = 0});
    list.add("head_length", &Arrow::head_length, "Meters; heads shrink to fit a short arrow.", {.above = 0});
    list.add("head", &Arrow::head, "Put a head on its top.");
    list.add("tail_head", &Arrow::tail_head, "Put a head on its bottom.");
    list.add("slices", &Arrow::slices, "Divisions around the shaft.", {.at_least = 3, .at_most = 2048});
}

void ArrowArc::describe(PropertyList<ArrowArc>& list) {
    list.name("ArrowArc", "An arrow that curves counter-clockwise in the XY plane.");
    list.add("arc_radius", &ArrowArc::arc_radius, "Meters to the shaft's center, more than the head's radius.",
             {.above = 0});
    list.add("start_angle", &ArrowArc::start_angle, "Degrees counter-clockwise from +X.",
             {.at_least = -360, .at_most = 720});
    list.add("stop_angle", &ArrowArc::stop_angle, "Degrees; past start_angle by a turn at most.",
             {.at_least = -360, .at_most = 720});
    list.add("radius", &ArrowArc::radius, "Meters, of the shaft.", {.above = 0});
    list.add("head_radius", &ArrowArc::head_radius, "Meters.", {.above = 0});
    list.add("head_length", &ArrowArc::head_length, "Meters; heads shrink to fit a short arrow.", {.above = 0});
    list.add("head", &ArrowArc::head, "Put a head at stop_angle.");
    list.add("tail_head", &ArrowArc::tail_head, "Put a head at start_angle.");
    list.add("slices", &ArrowArc::slices, "Divisions around the shaft.", {.at_least = 3, .at_most = 2048});
    list.add("segments", &ArrowArc::segments, "Divisions along the arc.", {.at_least = 3, .at_most = 2048});
}

Mesh make_mesh(const Arrow& arrow) {
    check_properties(arrow);
    return straight_arrow(arrow, arrow.height, 1);
}

Mesh make_mesh(const ArrowArc& arc) {
    check_properties(arc);
    check_angles(arc.start_angle, arc.stop_angle);
    const float widest = std::max(arc.radius, arc.head || arc.tail_head ? arc.head_radius : 0);
    if (arc.arc_radius <= widest)
        fail("arc_radius must be above the arrow's own radius ({:g}), not {:g}", widest, arc.arc_radius);
    Mesh mesh = straight_arrow(arc, radians(arc.stop_angle - arc.start_angle) * arc.arc_radius, arc.segments);
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        Vec3& position = mesh.positions[vertex];
        Vec3& normal = mesh.normals[vertex];
        const Vec2 out = unit_circle((arc.start_angle + arc.stop_angle) / 2 + degrees(position.y / arc.arc_radius));
        const float reach = arc.arc_radius + position.x;
        normal = normalize_or(
            Vec3(out * normal.x + Vec2(-out.y, out.x) * (normal.y * arc.arc_radius / reach), normal.z), normal);
        position = {out * reach, position.z};
    }
    return mesh;
}

}  // namespace dio
