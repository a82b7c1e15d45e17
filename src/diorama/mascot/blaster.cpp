#include "diorama/mascot/parts.h"
#include "diorama/shapes/mesh_editing.h"

namespace dio::fox {

Mesh blaster() {
    Mesh mesh = placed(turned({{0, -0.085F}, {0.026F, -0.075F}, {0.022F, 0}, {0.022F, 0.07F}}, 10, Paint::trousers),
                       Vec3(0), {12, 0, 0}, {1, 1, 1.25F});
    const Vec3 axis(0, 0.098F, 0.03F);
    const auto along_barrel = [&](Mesh piece, float ahead, const Vec3& scale) {
        append(mesh, placed(std::move(piece), axis + Vec3(0, 0, ahead), {90, 0, 0}, scale));
    };
    along_barrel(ball(14, 10, Paint::leather), 0, {0.054F, 0.105F, 0.054F});
    along_barrel(turned({{0.018F, 0}, {0.015F, 0.15F}}, 8, Paint::cream), 0.08F, Vec3(1));
    along_barrel(ball(12, 4, Paint::wool), 0.12F, {0.046F, 0.011F, 0.046F});
    along_barrel(ball(12, 4, Paint::wool), 0.155F, {0.038F, 0.01F, 0.038F});
    along_barrel(ball(12, 4, Paint::wool), 0.187F, {0.03F, 0.009F, 0.03F});
    along_barrel(ball(10, 6, Paint::tongue), 0.23F, Vec3(0.027F));
    append(mesh, placed(ball(8, 6, Paint::wool), axis + Vec3(0, 0.045F, -0.05F), {-55, 0, 0}, {0.009F, 0.06F, 0.03F}));
    return mesh;
}

}  // namespace dio::fox
