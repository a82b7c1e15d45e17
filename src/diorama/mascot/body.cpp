#include "diorama/mascot/parts.h"

namespace dio::fox {
namespace {

void add_trunk(Mesh& mesh) {
    const std::vector<Vec2> sweater{{0.13F, 0.535F}, {0.168F, 0.525F}, {0.178F, 0.56F}, {0.18F, 0.625F}, {0.174F, 0.7F},
                                    {0.164F, 0.77F}, {0.152F, 0.84F},  {0.12F, 0.89F},  {0.05F, 0.94F}};
    add_piece(mesh, placed(turned(sweater, 16, Paint::sweater), Vec3(0), Vec3(0), {1, 1, 0.82F}), {spine, chest},
              0.25F);
    const std::vector<Vec2> seat{{0, 0.44F}, {0.07F, 0.45F}, {0.125F, 0.49F}, {0.152F, 0.55F}, {0.12F, 0.63F}};
    add_piece(mesh, placed(turned(seat, 12, Paint::trousers), Vec3(0), Vec3(0), {1, 1, 0.74F}), {hips});
}

void add_scarf(Mesh& mesh) {
    const std::vector<Vec2> roll{
        {0.1F, -0.045F}, {0.138F, -0.035F}, {0.153F, -0.005F}, {0.14F, 0.028F}, {0.09F, 0.05F}};
    add_piece(mesh, placed(turned(roll, 14, Paint::wool), {0, 0.905F, 0.005F}, {7, 0, 0}, {1, 1, 0.92F}), {neck});
    const std::vector<Vec2> end{{0, -1}, {0.95F, -0.95F}, {1, -0.7F}, {0.75F, -0.3F}, {0.45F, 0}, {0, 0.08F}};
    const Mesh strip = turned(end, 6, Paint::wool);
    add_piece(mesh, placed(strip, place_of(scarf), {16, 0, 14}, {0.052F, 0.25F, 0.016F}), {scarf});
    add_piece(mesh, placed(strip, place_of(scarf), {22, 0, -16}, {0.046F, 0.18F, 0.016F}), {scarf});
}

void add_tail(Mesh& mesh) {
    const std::vector<Vec2> brush{{0.03F, 0},    {0.05F, 0.12F},  {0.085F, 0.27F}, {0.112F, 0.43F}, {0.118F, 0.58F},
                                  {0.1F, 0.72F}, {0.068F, 0.84F}, {0.034F, 0.93F}, {0, 1}};
    // It lies along an arc that leaves the hips downward and curls up.
    const auto curl = [](const Vec3& point) {
        constexpr float radius = 0.36F;
        const float angle = radians(-22 + 88 * point.y);
        const float reach = radius - point.z;
        return place_of(tail) + Vec3(point.x, radius * std::cos(radians(22.0F)) - reach * std::cos(angle),
                                     0.02F - radius * std::sin(radians(22.0F)) - reach * std::sin(angle));
    };
    add_piece(mesh, warped(turned(brush, 12, Paint::brush), curl), {tail, tail_tip}, 0.35F);
}

void add_arms(Mesh& mesh) {
    const Vec3 spread(0, 0, arm_spread);
    const std::vector<Vec2> sleeve{{0.025F, -0.32F}, {0.049F, -0.315F}, {0.054F, -0.27F},  {0.055F, -0.21F},
                                   {0.056F, -0.17F}, {0.057F, -0.125F}, {0.059F, -0.015F}, {0.05F, 0.025F},
                                   {0.029F, 0.048F}, {0, 0.055F}};
    add_piece(mesh, placed(turned(sleeve, 10, Paint::sleeve), place_of(upper_arm), spread), {upper_arm, forearm});
    add_piece(mesh, placed(ball(10, 6, Paint::paw), place_of(grip), spread, {0.047F, 0.064F, 0.056F}), {hand});
    const Mesh thumb = placed(ball(6, 4, Paint::paw), {-0.008F, 0.004F, 0.052F}, {-50, 0, 0}, {0.021F, 0.034F, 0.021F});
    add_piece(mesh, placed(thumb, place_of(grip), spread), {hand});
}

void add_legs(Mesh& mesh) {
    const Vec3 ground = place_of(foot) * Vec3(1, 0, 1);
    const std::vector<Vec2> leg{{0.048F, 0.14F}, {0.059F, 0.25F}, {0.063F, 0.31F}, {0.068F, 0.37F},
                                {0.078F, 0.49F}, {0.06F, 0.555F}, {0, 0.58F}};
    add_piece(mesh, placed(turned(leg, 10, Paint::trousers), ground), {thigh, shin}, 0.18F);
    const std::vector<Vec2> shaft{{0.057F, 0.035F}, {0.059F, 0.12F}, {0.067F, 0.185F}, {0.048F, 0.195F}};
    add_piece(mesh, placed(turned(shaft, 10, Paint::leather), ground), {shin, foot}, 0.1F);

    const Vec3 middle = ground + Vec3(0, 0, (heel_reach + toe_reach) / 2);
    const Vec3 outline(0.062F, 1, (toe_reach - heel_reach) / 2);
    const std::vector<Vec2> toe_cap{{1.04F, 0.028F}, {0.98F, 0.068F}, {0.68F, 0.105F}, {0, 0.122F}};
    add_piece(mesh, placed(turned(toe_cap, 12, Paint::leather), middle, Vec3(0), outline), {foot});
    const std::vector<Vec2> sole{{0, 0}, {1, 0}, {1.09F, 0.02F}, {1.02F, 0.036F}};
    add_piece(mesh, placed(turned(sole, 12, Paint::cream), middle, Vec3(0), outline), {foot});
}

}  // namespace

Mesh body() {
    Mesh mesh;
    add_trunk(mesh);
    add_scarf(mesh);
    add_tail(mesh);
    add_arms(mesh);
    add_legs(mesh);
    return mesh;
}

}  // namespace dio::fox
