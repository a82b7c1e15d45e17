#include "diorama/trace/focus.h"

#include <map>

#include "diorama/trace/sampler.h"

namespace dio::trace {
namespace {

/// Each band around the focus is this many times as wide as the one before, and gets as many texels.
constexpr double band_growth = 3;
/// How many times as wide the first band's texels are as the focus's.
constexpr double first_band_coarseness = 6;
constexpr int most_bands = 12;

Aabb widened(const Aabb& box, double margin) { return {box.min - margin, box.max + margin}; }

std::uint32_t add_vertex_between(Mesh& mesh, std::uint32_t from, std::uint32_t to, float share) {
    const auto extend = [&](auto& values) {
        if (!values.empty()) values.push_back(glm::mix(values[from], values[to], share));
    };
    extend(mesh.positions);
    extend(mesh.normals);
    extend(mesh.tangents);
    extend(mesh.uvs);
    if (!mesh.colors.empty())
        mesh.colors.push_back(from_linear(mix(to_linear(mesh.colors[from]), to_linear(mesh.colors[to]), share)));
    return static_cast<std::uint32_t>(mesh.positions.size() - 1);
}

/// Splits the triangles that cross a plane.
void slice_at(Mesh& mesh, int axis, float level) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> crossings;
    const auto height = [&](std::uint32_t vertex) { return mesh.positions[vertex][axis] - level; };
    const auto crossing = [&](std::uint32_t below, std::uint32_t above) {
        const auto [entry, fresh] = crossings.try_emplace({below, above});
        if (fresh) {
            entry->second = add_vertex_between(mesh, below, above, height(below) / (height(below) - height(above)));
            mesh.positions.back()[axis] = level;
        }
        return entry->second;
    };
    std::vector<std::uint32_t> indices;
    std::vector<std::uint32_t> ring;
    for (std::size_t first = 0; first < 3 * mesh.triangle_count(); first += 3) {
        for (const bool upper : {false, true}) {
            ring.clear();
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const std::uint32_t from = mesh.vertex(first + corner);
                const std::uint32_t to = mesh.vertex(first + (corner + 1) % 3);
                if (height(from) == 0 || (height(from) > 0) == upper) ring.push_back(from);
                if (height(from) < 0 && height(to) > 0) ring.push_back(crossing(from, to));
                if (height(from) > 0 && height(to) < 0) ring.push_back(crossing(to, from));
            }
            if (upper && std::ranges::all_of(ring, [&](std::uint32_t vertex) { return height(vertex) == 0; })) continue;
            for (std::size_t at = 2; at < ring.size(); ++at)
                indices.insert(indices.end(), {ring[0], ring[at - 1], ring[at]});
        }
    }
    mesh.indices = std::move(indices);
}

/// Where a point that is `gap` outside the focus comes to lie. `width` is the first band's.
double squeezed_gap(double gap, double width) {
    double result = 0;
    double coarseness = first_band_coarseness;
    for (int band = 0; band <= most_bands && gap > 0; ++band) {
        result += (band == most_bands ? gap : std::min(gap, width)) / coarseness;
        gap -= width;
        width *= band_growth;
        coarseness *= band_growth;
    }
    return result;
}

}  // namespace

std::vector<Aabb> casters_near(const TracedScene& scene, const Body& body) {
    const Aabb own = body.box();
    const Aabb around = widened(own, largest(Vec3(own.size())) / 4);
    std::vector<Aabb> boxes;
    for (const Body& other : scene.bodies()) {
        if (&other != &body && other.state.casts_shadows && overlaps(around, other.box())) boxes.push_back(other.box());
    }
    return boxes;
}

std::optional<Focus> focus_of(const TracedScene& scene, const Body& body, std::span<const Vec3> lamps) {
    Aabb busy;
    // The margins are for shadows, and for the pool of light under a lamp.
    for (const Aabb& box : casters_near(scene, body)) busy.add(widened(box, 1.5 * largest(Vec3(box.size()))));
    if (busy.empty() || !body.mesh->data().attributes.empty() || !std::isnormal(determinant(body.basis))) return {};
    const Aabb own = body.box();
    const double breadth = largest(Vec3(own.size()));
    for (const DVec3 lamp : lamps) {
        const double gap = distance(lamp, clamp(lamp, own.min, own.max));
        if (gap < breadth / 16) busy.add(widened({lamp, lamp}, gap));
    }
    const double width = largest(Vec3(busy.size()));
    if (!(width > 0 && width < breadth / 4) || !overlaps(busy, own)) return {};

    const Mat3 undo = inverse(body.basis);
    const Aabb focus = transformed(busy, Affine{undo, DVec3(undo * -body.offset)});
    const DVec3 widths = width / DVec3(length(body.basis[0]), length(body.basis[1]), length(body.basis[2]));
    Mesh mesh = body.mesh->data();
    mesh.second_uvs = {};
    mesh.influences = {};
    mesh.targets = {};
    const Aabb whole = body.mesh->box();
    for (int axis = 0; axis < 3; ++axis) {
        double gap = 0;
        for (int band = 0; band <= most_bands; ++band) {
            for (const double level : {focus.min[axis] - gap, focus.max[axis] + gap}) {
                if (level > whole.min[axis] && level < whole.max[axis]) slice_at(mesh, axis, static_cast<float>(level));
            }
            gap += widths[axis] * std::pow(band_growth, band);
        }
    }
    Mesh squeezed = mesh;
    for (Vec3& position : squeezed.positions) {
        const DVec3 nearest = clamp(DVec3(position), focus.min, focus.max);
        for (int axis = 0; axis < 3; ++axis) {
            const double gap = position[axis] - nearest[axis];
            position[axis] =
                static_cast<float>(nearest[axis] + std::copysign(squeezed_gap(std::abs(gap), widths[axis]), gap));
        }
    }
    const SharedMesh sliced(std::move(mesh));
    return Focus{sliced, std::move(squeezed)};
}

Unwrapping Focus::unwrapped(const Mat3& basis, double density, int largest_side) const {
    Unwrapping result = unwrap(squeezed, basis, density, largest_side);
    Mesh restored = result.mesh->data();
    for (std::size_t corner = 0; corner < 3 * restored.triangle_count(); ++corner)
        restored.positions[restored.vertex(corner)] = mesh->data().positions[mesh->data().vertex(corner)];
    result.mesh = SharedMesh(std::move(restored));
    return result;
}

}  // namespace dio::trace
