#include "diorama/shapes/revolve.h"

#include <algorithm>

#include "diorama/shapes/sweep.h"

namespace dio {
namespace {

/// Angles such as 0.1 and 360.1 are a turn apart only as nearly as floats can say.
constexpr float turn_slack = 1e-4F;

}  // namespace

void check_angles(float start, float stop) {
    if (stop <= start || stop - start > 360 + turn_slack)
        fail("stop_angle must be above start_angle ({:g}) by 360 at most, not {:g}", start, stop);
}

Mesh revolve(std::span<const Profile> pieces, const Turn& turn) {
    check_angles(turn.start, turn.stop);
    const bool whole = turn.stop - turn.start >= 360 - turn_slack;
    Profile around = arc_profile(Vec2(0), 1, turn.start, turn.stop, turn.slices);
    if (whole) around.back().position = around.front().position;
    const auto outward = [&](int slice) { return Vec3(-around[slice].position.y, 0, -around[slice].position.x); };

    Mesh mesh;
    for (const Profile& piece : pieces) {
        float widest = 0;
        for (const ProfilePoint& point : piece) widest = std::max(widest, point.position.x);
        if (widest == 0) continue;
        const bool level = std::ranges::all_of(
            piece, [&](const ProfilePoint& point) { return point.position.y == piece[0].position.y; });
        const int rows = static_cast<int>(piece.size()) - 1;
        append_lattice(mesh, turn.slices, rows, [&](int slice, int row) {
            const ProfilePoint& point = piece[rows - row];
            const Vec3 out = outward(slice);
            const Vec3 position(out.x * point.position.x, point.position.y, out.z * point.position.x);
            const Vec2 uv = level ? 0.5F + Vec2(position.x, position.z * point.normal.y) / widest / 2.0F
                                  : Vec2(around[slice].along, 1 - point.along);
            return SurfacePoint{position, {out.x * point.normal.x, point.normal.y, out.z * point.normal.x}, uv};
        });
    }
    if (!whole && turn.solid) {
        const Mesh lid = fill_profiles(pieces);
        append_lid(mesh, lid, {.x = outward(0)}, true);
        append_lid(mesh, lid, {.x = outward(turn.slices)}, false);
    }
    return mesh;
}

void close_to_axis(std::vector<Profile>& pieces) {
    const Vec2 first = pieces.front().front().position;
    const Vec2 last = pieces.back().back().position;
    pieces.insert(pieces.begin(), line_profile({0, first.y}, first));
    pieces.push_back(line_profile(last, {0, last.y}));
}

}  // namespace dio
