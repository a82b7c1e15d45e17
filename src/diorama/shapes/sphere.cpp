#include "diorama/shapes/sphere.h"

#include <numbers>

namespace dio {

void Sphere::describe(PropertyList<Sphere>& list) {
    list.name("Sphere", "A ball, centered on the origin.");
    list.add("radius", &Sphere::radius, "Meters.", {.above = 0});
    list.add("slices", &Sphere::slices, "Divisions around the Y axis.", {.at_least = 3, .at_most = 2048});
    list.add("stacks", &Sphere::stacks, "Divisions from pole to pole.", {.at_least = 2, .at_most = 2048});
}

Mesh make_mesh(const Sphere& sphere) {
    check_properties(sphere);
    // The seam and the poles get exactly equal positions, so that the surface is closed.
    std::vector<glm::dvec2> around;
    for (int slice = 0; slice <= sphere.slices; ++slice) {
        const double angle = 2 * std::numbers::pi * (slice % sphere.slices) / sphere.slices;
        around.emplace_back(-std::sin(angle), -std::cos(angle));
    }
    Mesh mesh;
    const auto stride = static_cast<std::uint32_t>(around.size());
    for (int stack = 0; stack <= sphere.stacks; ++stack) {
        const double polar = std::numbers::pi * stack / sphere.stacks;
        const double ring = stack == sphere.stacks ? 0 : std::sin(polar);
        for (int slice = 0; slice <= sphere.slices; ++slice) {
            const auto here = static_cast<std::uint32_t>(mesh.positions.size());
            const Vec3 normal(around[slice].x * ring, std::cos(polar), around[slice].y * ring);
            mesh.positions.push_back(normal * sphere.radius);
            mesh.normals.push_back(normal);
            mesh.uvs.push_back(Vec2(slice, stack) / Vec2(sphere.slices, sphere.stacks));
            if (stack == sphere.stacks || slice == sphere.slices) continue;
            if (stack > 0) mesh.indices.insert(mesh.indices.end(), {here, here + stride, here + 1});
            if (stack + 1 < sphere.stacks)
                mesh.indices.insert(mesh.indices.end(), {here + 1, here + stride, here + stride + 1});
        }
    }
    return mesh;
}

}  // namespace dio
