#include "diorama/formats/face_mesh.h"

#include <algorithm>
#include <numeric>

#include "diorama/asset/mesh_tools.h"

namespace dio {
namespace {

using Indices = std::vector<std::uint32_t>;

/// For each corner of the triangles, the corner of the polygons that it is.
Indices cut_into_triangles(const Mesh& mesh, std::span<const std::uint32_t> sizes) {
    Indices result;
    std::vector<Vec3> outline;
    Indices order;
    std::uint32_t first = 0;
    for (const std::uint32_t size : sizes) {
        outline.clear();
        order.clear();
        for (std::uint32_t corner = 0; corner < size; ++corner) {
            outline.push_back(mesh.positions[mesh.indices[first + corner]]);
            order.push_back(corner);
        }
        const std::size_t start = result.size();
        triangulate(outline, order, result);
        for (std::uint32_t& corner : std::span(result).subspan(start)) corner += first;
        first += size;
    }
    return result;
}

void reorder(Indices& values, const Indices& order) {
    if (values.empty()) return;
    Indices result(order.size());
    std::ranges::transform(order, result.begin(), [&](std::uint32_t at) { return values[at]; });
    values = std::move(result);
}

/// Copies vertices until the corners of each agree on their key, and returns each vertex's key.
Indices split_by(Mesh& mesh, const Indices& corner_keys) {
    // Looking further back would make a vertex with thousands of keys quadratic, and only save a copy.
    constexpr int most_tries = 32;
    constexpr std::uint32_t unseen = no_index - 1;
    const std::size_t count = mesh.positions.size();
    Indices keys(count, unseen);
    Indices next(count, no_index);
    Indices sources(count);
    std::iota(sources.begin(), sources.end(), 0U);
    for (std::size_t corner = 0; corner < corner_keys.size(); ++corner) {
        const std::uint32_t first = mesh.indices[corner];
        const std::uint32_t key = corner_keys[corner];
        if (keys[first] == unseen) keys[first] = key;
        std::uint32_t vertex = first;
        for (int tried = 0; vertex != no_index && keys[vertex] != key; ++tried) {
            vertex = tried < most_tries ? next[vertex] : no_index;
        }
        if (vertex == no_index) {
            vertex = static_cast<std::uint32_t>(keys.size());
            keys.push_back(key);
            sources.push_back(first);
            next.push_back(std::exchange(next[first], vertex));
        }
        mesh.indices[corner] = vertex;
    }
    if (sources.size() > count) select_vertices(mesh, sources);
    return keys;
}

template <class T>
std::vector<T> gather(const std::vector<T>& pool, const Indices& indices, const T& fallback) {
    std::vector<T> values;
    values.reserve(indices.size());
    for (const std::uint32_t index : indices) values.push_back(index < pool.size() ? pool[index] : fallback);
    return values;
}

}  // namespace

DVec3 origin_for(const Aabb& box) {
    if (box.empty()) return DVec3(0);
    const double away = length(box.center());
    return away > 1000 && away > 2 * length(box.size()) ? glm::round(box.center()) : DVec3(0);
}

Material plain_material(bool vertex_colors) {
    Material material{.double_sided = true};
    if (vertex_colors) material.color = colors::white;
    return material;
}

ModelSurface FaceMesher::build(Faces faces, std::uint32_t material) {
    Indices used;
    Aabb box;
    for (std::uint32_t& corner : faces.corners) {
        if (places_[corner] == no_index) {
            places_[corner] = static_cast<std::uint32_t>(used.size());
            used.push_back(corner);
            box.add(pools_.positions[corner]);
        }
        corner = places_[corner];
    }
    const DVec3 origin = pools_.influences.empty() ? origin_for(box) : DVec3(0);
    Mesh mesh{.indices = std::move(faces.corners), .topology = faces.topology};
    mesh.positions.reserve(used.size());
    for (const std::uint32_t position : used) {
        mesh.positions.emplace_back(pools_.positions[position] - origin);
        places_[position] = no_index;
    }

    if (!pools_.influences.empty()) mesh.influences = gather(pools_.influences, used, Influences{});
    for (const auto& [name, positions, normals] : pools_.targets) {
        MorphTarget& target = mesh.targets.emplace_back(MorphTarget{name});
        if (!positions.empty()) target.positions = gather(positions, used, Vec3(0));
        if (!normals.empty()) target.normals = gather(normals, used, Vec3(0));
    }

    const bool polygons = faces.topology == Topology::triangles;
    const Indices order =
        polygons && mesh.indices.size() != 3 * faces.sizes.size() ? cut_into_triangles(mesh, faces.sizes) : Indices();
    for (Channel* channel : {&faces.normals, &faces.uvs, &faces.colors, &faces.smoothing}) {
        if (!channel->corners.empty()) channel->corners.resize(mesh.indices.size(), no_index);
        if (!order.empty()) reorder(channel->corners, order);
    }
    if (!order.empty()) reorder(mesh.indices, order);

    if (faces.normals.by_position) mesh.normals = gather(pools_.normals, used, Vec3(0));
    if (faces.uvs.by_position) mesh.uvs = gather(pools_.uvs, used, Vec2(0));
    if (faces.colors.by_position) mesh.colors = gather(pools_.colors, used, colors::white);
    // Normals come first, so that they are smooth across the seams of UVs and colors.
    if (!faces.normals.corners.empty())
        mesh.normals = gather(pools_.normals, split_by(mesh, faces.normals.corners), Vec3(0));
    if (std::ranges::none_of(mesh.normals, is_direction)) {
        mesh.normals.clear();
        if (!faces.smoothing.corners.empty()) split_by(mesh, faces.smoothing.corners);
        compute_normals(mesh, faces.smoothing.corners.empty() ? 45 : 180);
    } else {
        repair_normals(mesh);
    }
    if (!faces.uvs.corners.empty()) mesh.uvs = gather(pools_.uvs, split_by(mesh, faces.uvs.corners), Vec2(0));
    if (!faces.colors.corners.empty())
        mesh.colors = gather(pools_.colors, split_by(mesh, faces.colors.corners), colors::white);
    if (faces.topology == Topology::points && mesh.indices.size() == mesh.positions.size()) mesh.indices = Indices();
    return {std::move(mesh), material, origin};
}

}  // namespace dio
