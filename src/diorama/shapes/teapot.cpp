#include "diorama/shapes/teapot.h"

#include "diorama/asset/spline.h"
#include "diorama/shapes/booleans.h"
#include "diorama/shapes/mesh_editing.h"
#include "diorama/shapes/pipe.h"
#include "diorama/shapes/revolve.h"

namespace dio {
namespace {

/// The foot, belly, rim, lid and knob, from y = 0 to 1.
Mesh teapot_body(int detail) {
    const std::vector<std::vector<Vec2>> curves{
        {{0, 0}, {0.4F, 0}},
        {{0.4F, 0}, {0.415F, 0.02F}, {0.4F, 0.045F}},
        {{0.4F, 0.045F}, {0.57F, 0.15F}, {0.64F, 0.34F}, {0.57F, 0.57F}, {0.4F, 0.73F}},
        {{0.4F, 0.73F}, {0.4F, 0.765F}, {0.365F, 0.77F}, {0.35F, 0.745F}},
        {{0.35F, 0.745F},
         {0.29F, 0.79F},
         {0.15F, 0.83F},
         {0.05F, 0.86F},
         {0.05F, 0.9F},
         {0.09F, 0.945F},
         {0.06F, 0.99F},
         {0, 1}}};
    std::vector<Profile> pieces;
    for (const std::vector<Vec2>& curve : curves) {
        Profile& piece = pieces.emplace_back(open_profile(spline_through(curve, curve.size() > 2 ? detail : 1), 90));
        for (ProfilePoint& point : piece) point.along = point.position.y;
    }
    pieces.back().back().normal = {0, 1};
    return revolve(pieces, {8 * detail + 8});
}

}  // namespace

void Teapot::describe(PropertyList<Teapot>& list) {
    list.name("Teapot", "A teapot with its spout toward +X.");
    list.add("height", &Teapot::height, "Meters from its foot to the top of its knob.", {.above = 0});
    list.add("detail", &Teapot::detail, "Divisions of each span of its curves.", {.at_least = 1, .at_most = 32});
}

Mesh make_mesh(const Teapot& teapot) {
    check_properties(teapot);
    const int slices = 2 * teapot.detail + 6;
    const Pipe spout{
        .path = {{0.4F, 0.28F, 0}, {0.72F, 0.34F, 0}, {0.87F, 0.56F, 0}, {0.97F, 0.72F, 0}, {1.06F, 0.77F, 0}},
        .radii = {0.17F, 0.125F, 0.075F, 0.055F, 0.05F},
        .spline = teapot.detail,
        .slices = slices};
    const Pipe handle{
        .path = {{-0.44F, 0.58F, 0}, {-0.76F, 0.68F, 0}, {-0.98F, 0.55F, 0}, {-0.86F, 0.3F, 0}, {-0.48F, 0.19F, 0}},
        .radius = 0.05F,
        .spline = teapot.detail + 2,
        .slices = slices};
    Mesh mesh = unite(teapot_body(teapot.detail), merge(std::array{make_mesh(spout), make_mesh(handle)}));
    for (Vec3& position : mesh.positions) position = (position - Vec3(0, 0.5F, 0)) * teapot.height;
    return mesh;
}

}  // namespace dio
