#include "diorama/mascot/parts.h"

namespace dio::fox {
namespace {

/// The head is modeled on a ball of radius 1. This gives it its cheeks, and puts it on the neck.
Vec3 from_ball(const Vec3& point) {
    const float cheek = (point.y + 0.35F) / 0.5F;
    const float width = 0.225F + 0.035F * std::exp(-cheek * cheek);
    return {point.x * width, 1.115F + point.y * (0.205F + 0.015F * point.y), 0.015F + point.z * 0.21F};
}

/// A low dome on the front of the ball. `outline` takes a point of the unit disk to its X and Y there.
Mesh feature(Paint paint, int slices, float rim, float top, const FunctionRef<Vec2(const Vec2&)>& outline) {
    return warped(turned({{1, 0}, {0.7F, 0.75F}, {0, 1}}, slices, paint), [&](const Vec3& point) {
        const Vec2 spot = outline({point.x, -point.z});
        return from_ball(Vec3(spot, std::sqrt(1 - dot(spot, spot))) * (1 + std::lerp(rim, top, point.y)));
    });
}

}  // namespace

Mesh face(const Expression& expression) {
    const auto [blink, smile] = expression;
    Mesh mesh;
    for (const float x : {0.39F, -0.39F}) {
        const auto eye = [&, blink = blink](const Vec2& disk) {
            const Vec2 shut(0.15F * disk.x, 0.03F * disk.y - 0.08F * disk.x * disk.x);
            return Vec2(x, 0.04F) + lerp(disk * Vec2(0.135F, 0.2F), shut, blink);
        };
        const auto glint = [&](const Vec2& disk) { return eye(Vec2(0.25F, 0.42F) + disk * Vec2(0.38F, 0.27F)); };
        add_piece(mesh, feature(Paint::ink, 16, 0.005F, 0.06F - 0.025F * blink, eye), {skull});
        add_piece(mesh, feature(Paint::white, 8, 0.06F - 0.1F * blink, 0.08F - 0.1F * blink, glint), {skull});
    }
    const auto mouth = [smile = smile](const Vec2& disk) {
        const float opening = disk.y < 0 ? 0.045F + 0.14F * smile : 0.012F;
        return Vec2((0.2F + 0.03F * smile) * disk.x, -0.43F + opening * disk.y + 0.1F * disk.x * disk.x);
    };
    const auto tongue = [&](const Vec2& disk) { return mouth(Vec2(0, -0.62F) + disk * Vec2(0.5F, 0.3F)); };
    add_piece(mesh, feature(Paint::ink, 16, 0.012F, 0.03F, mouth), {skull});
    add_piece(mesh, feature(Paint::tongue, 8, 0.08F * smile - 0.04F, 0.09F * smile - 0.035F, tongue), {skull});
    return mesh;
}

Mesh head() {
    Mesh mesh;
    Mesh globe = ball(28, 14, Paint::fur);
    for (std::size_t at = 0; at < globe.uvs.size(); ++at) globe.uvs[at] = head_uv(globe.positions[at]);
    add_piece(mesh, warped(globe, from_ball), {skull});

    const Mesh muzzle = turned({{1, 0}, {0.8F, 0.42F}, {0.58F, 0.75F}, {0.32F, 0.94F}, {0, 1}}, 12, Paint::cream);
    add_piece(mesh, warped(placed(muzzle, {0, -0.2F, 0.85F}, {86, 0, 0}, {0.33F, 0.4F, 0.21F}), from_ball), {skull});
    const Mesh nose = warped(ball(10, 5, Paint::ink), [](const Vec3& point) {
        return from_ball(Vec3(0, -0.12F, 1.21F) + point * Vec3(0.095F + 0.03F * point.y, 0.075F, 0.08F));
    });
    add_piece(mesh, nose, {skull});

    const std::vector<Vec2> tuft{{1, 0}, {0.68F, 0.55F}, {0, 1}};
    for (const float side : {1.0F, -1.0F}) {
        const Mesh cheek = turned(tuft, 8, Paint::cream);
        add_piece(mesh, placed(cheek, {0.19F * side, 1.055F, 0.02F}, {0, 0, -90 * side}, {0.062F, 0.135F, 0.07F}),
                  {skull});
        add_piece(mesh, placed(cheek, {0.16F * side, 1.025F, 0.025F}, {0, 0, -112 * side}, {0.055F, 0.135F, 0.07F}),
                  {skull});
    }

    const std::vector<Vec2> leaf{{0.8F, -0.15F}, {1, 0.15F}, {0.87F, 0.45F}, {0.55F, 0.74F}, {0.2F, 0.95F}, {0, 1}};
    const Vec3 tilt(0, 12, -20);
    const Mesh lining =
        placed(turned(leaf, 8, Paint::inner_ear), {0, 0.025F, 0.044F}, {-3, 0, 0}, {0.064F, 0.155F, 0.026F});
    add_piece(mesh, placed(turned(leaf, 10, Paint::outer_ear), place_of(ear), tilt, {0.097F, 0.255F, 0.056F}), {ear});
    add_piece(mesh, placed(lining, place_of(ear), tilt), {ear});
    // Normals that lean less to the ground keep the chin bright, as light from the scarf would.
    for (Vec3& normal : mesh.normals) normal = normalize(normal + Vec3(0, 0.75F * std::max(-normal.y, 0.0F), 0));
    return mesh;
}

}  // namespace dio::fox
