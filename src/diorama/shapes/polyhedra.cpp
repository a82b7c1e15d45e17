#include "diorama/shapes/polyhedra.h"

#include <algorithm>

namespace dio {
namespace {

using Corners = std::vector<Vec3>;

/// Appends a flat convex face, whose corners run counter-clockwise. A texture spans it, upright on its first edge.
void append_facet(Mesh& mesh, Corners corners) {
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    if (corners.size() < 3) return;
    const DVec3 right = normalize(DVec3(corners[1] - corners[0]));
    const DVec3 normal = normalize_or(cross(right, DVec3(corners[2] - corners[0])), {0, 1, 0});
    const auto flatten = [&](const DVec3& corner) {
        return DVec3(dot(corner, right), dot(corner, cross(right, normal)), 0);
    };
    Aabb box;
    for (const Vec3& corner : corners) box.add(flatten(corner));
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (std::uint32_t index = 0; index < corners.size(); ++index) {
        mesh.positions.push_back(corners[index]);
        mesh.normals.emplace_back(normal);
        mesh.uvs.emplace_back((flatten(corners[index]) - box.min) / glm::max(box.size(), 1e-60));
        if (index >= 2) mesh.indices.insert(mesh.indices.end(), {first, first + index - 1, first + index});
    }
}

/// Each face of a regular solid holds the corners that lie farthest toward a corner of its dual.
Mesh regular_solid(const Corners& corners, const Corners& dual, float radius) {
    Mesh mesh;
    for (const Vec3& outward : dual) {
        const auto reach = [&](const Vec3& corner) { return dot(corner, outward); };
        const Vec3 start = std::ranges::max(corners, {}, reach);
        Corners face = corners;
        std::erase_if(face, [&](const Vec3& corner) { return reach(corner) < reach(start) - 0.01F; });
        const Vec3 across = cross(outward, start);
        const Vec3 along = cross(across, normalize(outward));
        std::ranges::sort(face, {},
                          [&](const Vec3& corner) { return std::atan2(dot(corner, across), dot(corner, along)); });
        for (Vec3& corner : face) corner = normalize(corner) * radius;
        append_facet(mesh, std::move(face));
    }
    return mesh;
}

/// The seeds with every choice of signs, and with their axes rotated.
Corners symmetric_corners(std::initializer_list<Vec3> seeds) {
    Corners corners;
    for (Vec3 seed : seeds) {
        for (unsigned choice = 0; choice < 24; ++choice) {
            if (choice % 8 == 0) seed = {seed.z, seed.x, seed.y};
            const Vec3 corner = Aabb{-seed, seed}.corner(choice % 8);
            if (std::ranges::find(corners, corner) == corners.end()) corners.push_back(corner);
        }
    }
    return corners;
}

constexpr float golden_ratio = std::numbers::phi_v<float>;
Corners icosahedron_corners() { return symmetric_corners({{0, 1, golden_ratio}}); }
Corners dodecahedron_corners() { return symmetric_corners({Vec3(1), {0, golden_ratio, 1 / golden_ratio}}); }

}  // namespace

void Tetrahedron::describe(PropertyList<Tetrahedron>& list) {
    list.name("Tetrahedron", "Four equal triangles, with a corner toward +Y.");
    list.add("radius", &Tetrahedron::radius, "Meters from the center to each corner.", {.above = 0});
}

void Octahedron::describe(PropertyList<Octahedron>& list) {
    list.name("Octahedron", "Eight equal triangles, with its corners on the axes.");
    list.add("radius", &Octahedron::radius, "Meters from the center to each corner.", {.above = 0});
}

void Dodecahedron::describe(PropertyList<Dodecahedron>& list) {
    list.name("Dodecahedron", "Twelve equal pentagons.");
    list.add("radius", &Dodecahedron::radius, "Meters from the center to each corner.", {.above = 0});
}

void Icosahedron::describe(PropertyList<Icosahedron>& list) {
    list.name("Icosahedron", "Twenty equal triangles.");
    list.add("radius", &Icosahedron::radius, "Meters from the center to each corner.", {.above = 0});
}

void Frustum::describe(PropertyList<Frustum>& list) {
    list.name("Frustum", "A pyramid with its tip cut off.");
    list.add("base_size", &Frustum::base_size, "Meters along X and Z.", {.above = 0});
    list.add("top_size", &Frustum::top_size, "Meters along X and Z.", {.at_least = 0});
    list.add("height", &Frustum::height, "Meters along Y.", {.above = 0});
}

Mesh make_mesh(const Tetrahedron& solid) {
    check_properties(solid);
    const float side = std::sqrt(6.0F);
    const float ahead = std::numbers::sqrt2_v<float>;
    const Corners corners{{0, 3, 0}, {-side, -1, ahead}, {side, -1, ahead}, {0, -1, -2 * ahead}};
    return regular_solid(corners, {-corners[0], -corners[1], -corners[2], -corners[3]}, solid.radius);
}

Mesh make_mesh(const Octahedron& solid) {
    check_properties(solid);
    return regular_solid(symmetric_corners({{1, 0, 0}}), symmetric_corners({Vec3(1)}), solid.radius);
}

Mesh make_mesh(const Dodecahedron& solid) {
    check_properties(solid);
    return regular_solid(dodecahedron_corners(), icosahedron_corners(), solid.radius);
}

Mesh make_mesh(const Icosahedron& solid) {
    check_properties(solid);
    return regular_solid(icosahedron_corners(), dodecahedron_corners(), solid.radius);
}

Mesh make_mesh(const Frustum& frustum) {
    check_properties(frustum);
    const auto level = [](const Vec2& size, float y) {
        const Vec3 far = Vec3(size.x, y, size.y) / 2.0F;
        return Corners{{-far.x, far.y, far.z}, far, {far.x, far.y, -far.z}, {-far.x, far.y, -far.z}};
    };
    const Corners low = level(frustum.base_size, -frustum.height);
    const Corners high = level(frustum.top_size, frustum.height);
    Mesh mesh;
    for (std::size_t side = 0; side < 4; ++side)
        append_facet(mesh, {low[side], low[(side + 1) % 4], high[(side + 1) % 4], high[side]});
    append_facet(mesh, {low.rbegin(), low.rend()});
    if (frustum.top_size.x > 0 && frustum.top_size.y > 0) append_facet(mesh, high);
    return mesh;
}

}  // namespace dio
