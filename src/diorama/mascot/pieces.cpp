#include "diorama/mascot/pieces.h"

#include <algorithm>

#include "diorama/actor/rigging.h"
#include "diorama/asset/mesh_tools.h"
#include "diorama/shapes/mesh_editing.h"
#include "diorama/shapes/revolution.h"

namespace dio::fox {
namespace {

void smooth_normals(Mesh& piece) {
    piece.normals.clear();
    compute_normals(piece, 180);
}

}  // namespace

Mesh turned(std::vector<Vec2> profile, int slices, Paint paint) {
    const auto [lowest, highest] = std::ranges::minmax(profile, {}, [](const Vec2& point) { return point.y; });
    const Mesh lathed =
        make_mesh(Revolution{.profile = std::move(profile), .caps = false, .crease_angle = 180, .slices = slices});
    Mesh piece{.positions = lathed.positions, .indices = lathed.indices};
    weld(piece);
    smooth_normals(piece);
    const Vec2 bottom = paint_uv(paint, 0);
    const Vec2 top = paint_uv(paint, 1);
    for (const Vec3& position : piece.positions)
        piece.uvs.push_back(bottom + (top - bottom) * (position.y - lowest.y) / (highest.y - lowest.y));
    return piece;
}

Mesh ball(int slices, int stacks, Paint paint) {
    std::vector<Vec2> profile{{0, -1}};
    for (int stack = 1; stack < stacks; ++stack)
        profile.push_back(rotate(Vec2(0, -1), 180 * static_cast<float>(stack) / static_cast<float>(stacks)));
    profile.emplace_back(0, 1);
    return turned(std::move(profile), slices, paint);
}

Mesh placed(Mesh piece, const Vec3& position, const Vec3& angles, const Vec3& scale) {
    transform(piece, to_affine(position, rotation_from_angles(angles), scale));
    return piece;
}

Mesh warped(Mesh piece, const FunctionRef<Vec3(const Vec3&)>& warp) {
    for (Vec3& position : piece.positions) position = warp(position);
    smooth_normals(piece);
    return piece;
}

void add_piece(Mesh& whole, Mesh piece, std::initializer_list<Bone> chain, float softness) {
    std::vector<Joint> joints;
    for (const Bone bone : chain)
        joints.push_back({std::to_string(bone), joints.empty() ? "" : joints.back().name, place_of(bone)});
    bind_to_bones(piece, joints, softness);
    for (const Side side : sides) {
        Mesh copy = piece;
        for (Influences& influences : copy.influences) {
            for (std::uint16_t& joint : std::span(influences.joints).first(influences.count()))
                joint = static_cast<std::uint16_t>(number_of(std::data(chain)[joint], side));
        }
        if (side == Side::right) mirror(copy, {.normal = {1, 0, 0}});
        append(whole, std::move(copy));
        if (*std::rbegin(chain) < ear) break;
    }
}

}  // namespace dio::fox
