#include "diorama/render/shadow_volumes.h"

#include <algorithm>

namespace dio {

void ShadowVolumes::begin(const Vec4& light, std::optional<float> reach) {
    light_ = light;
    reach_ = reach;
    caps_.clear();
    walls_.clear();
}

void ShadowVolumes::add(const MeshAsset& mesh, const Affine& placement) {
    const Mesh& data = mesh.data();
    const auto [entry, fresh] = meshes_.try_emplace(mesh.serial());
    if (fresh) entry->second.sides = sides_of(data);
    entry->second.used = true;
    positions_.resize(data.positions.size());
    std::ranges::transform(data.positions, positions_.begin(),
                           [&](const Vec3& position) { return placement.apply(position); });

    const auto near_point = [&](std::uint32_t vertex) { return Vec4(positions_[vertex], 1); };
    const auto ray_at = [&](std::uint32_t vertex) { return positions_[vertex] * light_.w - Vec3(light_); };
    const auto far_point = [&](std::uint32_t vertex) {
        const Vec3& start = positions_[vertex];
        return reach_ ? Vec4(start + normalize_or(ray_at(vertex), Vec3(0)) * (length(start) + *reach_), 1)
                      : Vec4(ray_at(vertex), 0);
    };
    const bool meets_in_a_point = light_.w == 0 && !reach_;
    const auto put = [&](std::initializer_list<Vec4> points) {
        for (const Vec4& point : points) walls_.push_back(point);
    };
    // Each triangle that counts is turned to face the light. Of a solid, those on its dark side are enough.
    const bool solid = mesh.is_solid();
    const int dark_turn = determinant(placement.basis) < 0 ? 1 : -1;
    turns_.resize(data.triangle_count());
    for (std::size_t at = 0; at < turns_.size(); ++at) {
        const std::uint32_t a = data.vertex(3 * at);
        std::uint32_t b = data.vertex(3 * at + 1);
        std::uint32_t c = data.vertex(3 * at + 2);
        const Vec3 normal = cross(positions_[b] - positions_[a], positions_[c] - positions_[a]);
        const int turn = dot(normal, ray_at(a)) < 0 ? 1 : -1;
        turns_[at] = solid && turn != dark_turn ? 0 : turn;
        if (turns_[at] == 0) continue;
        if (turn < 0) std::swap(b, c);
        for (const std::uint32_t vertex : {a, b, c}) caps_.push_back(near_point(vertex));
        if (!meets_in_a_point) put({far_point(a), far_point(c), far_point(b)});
    }
    const std::vector<TriangleSide>& sides = entry->second.sides;
    for (std::size_t at = 0; at < sides.size();) {
        std::uint32_t from = sides[at].low;
        std::uint32_t to = sides[at].high;
        int count = 0;
        for (; at < sides.size() && sides[at].low == from && sides[at].high == to; ++at)
            count += sides[at].direction * turns_[sides[at].triangle];
        if (count < 0) std::swap(from, to);
        for (count = std::abs(count); count > 0; --count) {
            put({near_point(to), near_point(from), far_point(from)});
            if (!meets_in_a_point) put({near_point(to), far_point(from), far_point(to)});
        }
    }
}

void ShadowVolumes::sweep() {
    std::erase_if(meshes_, [](const auto& entry) { return !entry.second.used; });
    for (auto& [serial, entry] : meshes_) entry.used = false;
}

}  // namespace dio
