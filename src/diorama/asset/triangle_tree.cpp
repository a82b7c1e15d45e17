#include "diorama/asset/triangle_tree.h"

#include <algorithm>

namespace dio {

TriangleTree::TriangleTree(const Mesh& mesh) : mesh_(&mesh), order_(mesh.triangle_count()) {
    std::vector<BoxTree::Item> items(order_.size());
    for (std::uint32_t index = 0; index < items.size(); ++index) {
        const Triangle corners = mesh.triangle(index);
        items[index] = {corners[0] / 3.0F + corners[1] / 3.0F + corners[2] / 3.0F, index};
    }
    tree_ = BoxTree(items, 4, [&](BoxTree::Run run) {
        BoxTree::Box box;
        for (std::uint32_t at = run.first; at < run.end; ++at) {
            order_[at] = items[at].id;
            for (const Vec3& corner : mesh.triangle(order_[at])) box.add({corner, corner});
        }
        return box;
    });
}

template <class Take>
void TriangleTree::visit_hits(const Vec3& origin, const Vec3& direction, const float& reach, const Take& take) const {
    const float rounding = 1e-6F * manhattan_distance(origin, Vec3(0)) + 1e-30F;
    tree_.visit(origin, direction, rounding, reach, [&](BoxTree::Run run) {
        for (std::uint32_t at = run.first; at < run.end; ++at) {
            const auto hit = intersect(origin, direction, mesh_->triangle(order_[at]));
            if (hit && hit->distance <= reach) take(MeshHit{order_[at], hit->distance, hit->weights});
        }
    });
}

std::optional<MeshHit> TriangleTree::cast(const Vec3& origin, const Vec3& direction, float reach) const {
    std::optional<MeshHit> nearest;
    visit_hits(origin, direction, reach, [&](const MeshHit& hit) {
        reach = hit.distance;
        nearest = hit;
    });
    return nearest;
}

bool is_surrounded(const FunctionRef<int(const Vec3&)>& winding) {
    // Seen from inside, every way out leaves once more than it enters. An open surface, or a ray
    // through an edge, can mislead one direction; it cannot mislead all of these.
    constexpr std::array directions{Vec3(0.53F, 0.61F, 0.59F), Vec3(-0.67F, -0.47F, 0.57F), Vec3(0.49F, -0.63F, -0.6F),
                                    Vec3(-0.58F, 0.52F, -0.62F)};
    return std::ranges::all_of(directions, [&](const Vec3& direction) { return std::abs(winding(direction)) >= 2; });
}

int TriangleTree::winding(const Vec3& origin, const Vec3& direction) const {
    int sum = 0;
    visit_hits(origin, direction, std::numeric_limits<float>::max(), [&](const MeshHit& hit) {
        const Triangle corners = mesh_->triangle(hit.triangle);
        const float facing = dot(cross(corners[1] - corners[0], corners[2] - corners[0]), direction);
        // A crossing on an edge is found once for each of the two triangles, so each counts half.
        const int share = std::min({hit.weights.x, hit.weights.y, hit.weights.z}) < 1e-5F ? 1 : 2;
        sum += facing > 0 ? share : -share;
    });
    return sum;
}

bool TriangleTree::contains(const Vec3& point) const {
    return is_surrounded([&](const Vec3& direction) { return winding(point, direction); });
}

}  // namespace dio
