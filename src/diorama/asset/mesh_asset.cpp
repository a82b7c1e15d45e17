#include "diorama/asset/mesh_asset.h"

#include <atomic>
#include <mutex>
#include <thread>

#include "diorama/asset/detail_levels.h"
#include "diorama/asset/line_meshes.h"
#include "diorama/asset/mesh_tools.h"
#include "diorama/asset/triangle_tree.h"

namespace dio {

struct MeshAsset::Derived {
    std::once_flag tree_built;
    std::optional<TriangleTree> tree;

    std::once_flag solidity_known;
    bool solid = false;

    std::once_flag creases_built;
    SharedMesh creases;

    std::once_flag lines_built;
    SharedMesh lines;  ///< The edges of triangles, or the ribbons of lines.

    std::once_flag levels_built;
    std::vector<DetailLevel> levels;
    std::atomic<bool> levels_ready = false;
    std::jthread worker;  ///< Last, so that it is stopped and joined first.

    void build_levels(const Mesh& mesh, const std::stop_token& stop) {
        std::call_once(levels_built, [&] {
            try {
                levels = build_detail_levels(mesh, stop);
            } catch (const std::bad_alloc&) {
                levels.clear();  // The full mesh still draws.
            }
            levels_ready = true;
        });
    }
};

SharedMesh::SharedMesh(Mesh mesh) : shared_ptr(std::make_shared<const MeshAsset>(std::move(mesh))) {}

MeshAsset::MeshAsset(Mesh mesh) : mesh_(std::move(mesh)), derived_(std::make_unique<Derived>()) {
    or_throw(validate(mesh_));
    unroll(mesh_);
    for (Influences& influences : mesh_.influences) influences.normalize();
    if (mesh_.positions.empty()) return;

    Vec3 low = mesh_.positions.front();
    Vec3 high = low;
    for (const Vec3& position : mesh_.positions) {
        low = glm::min(low, position);
        high = glm::max(high, position);
    }
    box_ = {low, high};
    // One that turns to the camera may come to lie anywhere around its origin.
    const DVec3 center = mesh_.facing == Facing::fixed ? Vec3(box_.center()) : Vec3(0);
    double farthest = 0;
    for (const Vec3& position : mesh_.positions)
        farthest = std::max(farthest, distance_squared(DVec3(position), center));
    sphere_ = {center, std::sqrt(farthest)};
}

MeshAsset::~MeshAsset() = default;

const TriangleTree& MeshAsset::triangle_tree() const {
    std::call_once(derived_->tree_built, [&] { derived_->tree.emplace(mesh_); });
    return *derived_->tree;
}

bool MeshAsset::is_solid() const {
    std::call_once(derived_->solidity_known, [&] {
        // Each edge of a closed mesh is walked once in each direction, so a sum that is odd in the ends cancels.
        const double cells = 1e4 / std::max(sphere_.radius, 1e-30);
        const auto place = [&](const Vec3& position) {
            const DVec3 cell = glm::floor((DVec3(position) - sphere_.center) * cells + 0.382);
            return Hash().add_number(cell.x).add_number(cell.y).add_number(cell.z).value();
        };
        std::uint64_t sum = 0;
        double volume = 0;
        for (std::size_t at = 0; at < mesh_.triangle_count(); ++at) {
            const auto [a, b, c] = mesh_.triangle(at);
            const std::array places{place(a), place(b), place(c), place(a)};
            for (std::size_t end = 1; end < places.size(); ++end) {
                sum += Hash().add(places[end - 1]).add(places[end]).value() -
                       Hash().add(places[end]).add(places[end - 1]).value();
            }
            volume += dot(DVec3(a) - sphere_.center, DVec3(cross(b - a, c - a)));
        }
        derived_->solid = sum == 0 && volume > 0;
    });
    return derived_->solid;
}

const SharedMesh& MeshAsset::edges() const {
    assert(mesh_.topology == Topology::triangles);
    std::call_once(derived_->lines_built, [&] { derived_->lines = edges_of(mesh_); });
    return derived_->lines;
}

const SharedMesh& MeshAsset::creases() const {
    assert(mesh_.topology == Topology::triangles);
    std::call_once(derived_->creases_built, [&] { derived_->creases = creases_of(mesh_); });
    return derived_->creases;
}

const SharedMesh& MeshAsset::ribbons() const {
    assert(mesh_.topology == Topology::lines);
    std::call_once(derived_->lines_built, [&] { derived_->lines = ribbons_of(mesh_); });
    return derived_->lines;
}

const std::vector<DetailLevel>& MeshAsset::detail_levels() const {
    derived_->build_levels(mesh_, {});
    return derived_->levels;
}

const std::vector<DetailLevel>* MeshAsset::detail_levels_if_ready() const {
    if (derived_->levels_ready) return &derived_->levels;
    // One at a time, so that a scene of many meshes leaves the other cores to its frames.
    static std::atomic<bool> busy = false;
    if (busy.exchange(true)) return nullptr;
    derived_->worker = std::jthread([derived = derived_.get(), mesh = &mesh_](const std::stop_token& stop) {
        derived->build_levels(*mesh, stop);
        busy = false;
    });
    return nullptr;
}

}  // namespace dio
