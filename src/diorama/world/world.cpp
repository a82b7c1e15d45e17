#include "diorama/world/world.h"

#include <atomic>

#include "diorama/core/parallel.h"

namespace dio {
namespace {

constexpr BoundingSphere everywhere{DVec3(0), infinity};

}  // namespace

World::World(std::uint32_t root_generation) {
    create(no_node, {}, root_generation);
    drawables_[root_node].effective = root_state;
}

NodeId World::create(NodeId parent, const Transform& transform, std::uint32_t first_generation) {
    const NodeId node = next_id();
    if (free_.empty()) {
        records_.push_back(
            {.position{}, .rotation{}, .scale{}, .generation = first_generation, .radius = 0, .flags = 0});
        drawables_.push_back({});
        hierarchy_.append();
        index_.append();
    } else {
        free_.pop_back();
    }
    Record& record = records_[node];
    record = {
        transform.position, transform.rotation, transform.scale, record.generation, 0, (record.flags & dirty) | alive};
    drawables_[node] = {looks_.retain_mesh(no_mesh), looks_.retain_material(default_material), {}, {}};
    if (parent != no_node) link(node, parent, no_node);
    return node;
}

void World::destroy(NodeId node) {
    assert(hierarchy_.first_child(node) == no_node);
    unlink(node);
    index_.remove(node);
    looks_.release_mesh(drawables_[node].mesh);
    looks_.release_material(drawables_[node].material);
    looks_.release_posing(drawables_[node].posing);
    records_[node].flags &= dirty;
    ++records_[node].generation;
    free_.push_back(node);
}

void World::move(NodeId node, NodeId parent, NodeId before) {
    unlink(node);
    link(node, parent, before);
}

[[gnu::noinline]] void World::note_dirty(NodeId node) {
    records_[node].flags |= dirty;
    dirty_.push_back(node);
    changed_ = true;
}

void World::note_edit(NodeId node) {
    ++revision_;
    if ((records_[node].flags & watched) != 0) ++watched_changes_;
}

void World::link(NodeId node, NodeId parent, NodeId before) {
    hierarchy_.link(node, parent, before);
    records_[parent].flags |= has_children;
    std::uint32_t& flags = records_[node].flags;
    if (parent != root_node || (flags & has_basis) != 0) {
        flags |= nested;
        if (placements_.size() <= node) placements_.resize(node + 1);
    } else {
        flags &= ~nested;
    }
    touch(node);
    note_edit(parent);
    ++structure_revision_;
}

void World::unlink(NodeId node) {
    const NodeId parent = hierarchy_.parent(node);
    hierarchy_.unlink(node);
    if (hierarchy_.first_child(parent) == no_node) records_[parent].flags &= ~has_children;
    note_edit(node);
    ++structure_revision_;
}

void World::set_affine(NodeId node, const Affine& affine) {
    if (bases_.size() <= node) bases_.resize(node + 1);
    if (placements_.size() <= node) placements_.resize(node + 1);
    bases_[node] = affine.basis;
    records_[node].flags |= has_basis | nested;
    touch(node).position = affine.origin;
}

void World::set_mesh(NodeId node, MeshId mesh) {
    looks_.release_mesh(std::exchange(drawables_[node].mesh, mesh));
    touch(node);
    ++structure_revision_;
}

void World::set_material(NodeId node, MaterialId material) {
    const MaterialId old = std::exchange(drawables_[node].material, material);
    looks_.release_material(old);
    if (old != material) note_edit(node);
}

void World::set_posing(NodeId node, PosingId posing) {
    const PosingId old = std::exchange(drawables_[node].posing, posing);
    looks_.release_posing(old);
    if (old != posing) touch(node);
}

void World::set_state(NodeId node, NodeState state) {
    if (std::exchange(drawables_[node].own, state) == state) return;
    touch(node);
    ++structure_revision_;
}

Affine World::local_affine(NodeId node) const {
    const Record& record = records_[node];
    if ((record.flags & has_basis) != 0) return {bases_[node], record.position};
    return to_affine(record.position, record.orientation(), record.scale);
}

Hash World::placement_hash(NodeId node) const {
    const Record& record = records_[node];
    const auto hash_of = []<class... Parts>(const Parts&... parts) {
        // Each word has an odd factor of its own, so that the products need not wait for each other.
        std::uint64_t sum = 0;
        std::uint64_t factor = 0x9E3779B97F4A7C15ULL;
        const auto add = [&]<class Part>(const Part& part) {
            for (const auto word : std::bit_cast<std::array<std::uint32_t, sizeof(Part) / 4>>(part))
                sum += word * (factor *= 0xD6E8FEB86659FD93ULL);
        };
        (add(parts), ...);
        return Hash().add(sum);
    };
    return (record.flags & nested) != 0 ? hash_of(placements_[node].basis, placements_[node].origin)
                                        : hash_of(record.position, record.rotation, record.scale);
}

Affine World::world_affine(NodeId node) {
    // Multiplies from the top down, as update() does, so that both round alike.
    std::array<NodeId, 64> chain;
    std::size_t depth = 0;
    for (NodeId above = node; above != root_node && !dirty_.empty(); above = hierarchy_.parent(above)) {
        if (depth == chain.size()) {
            update();
            break;
        }
        chain[depth++] = above;
    }
    if (dirty_.empty() || depth == 0) return placement(node);
    Affine affine = local_affine(chain[--depth]);
    while (depth > 0) affine = affine * local_affine(chain[--depth]);
    return affine;
}

/// Drops the dirty nodes that are below another dirty node. Each ancestor is visited once.
void World::keep_topmost() {
    scratch_.clear();
    std::size_t kept = 0;
    for (const NodeId node : dirty_) {
        std::uint32_t verdict = 0;
        if ((records_[node].flags & nested) != 0) {
            const std::size_t first_climbed = scratch_.size();
            NodeId above = hierarchy_.parent(node);
            for (; above != root_node && (records_[above].flags & (dirty | climbed)) == 0;
                 above = hierarchy_.parent(above)) {
                scratch_.push_back(above);
            }
            verdict = (records_[above].flags & (dirty | covered)) != 0 ? covered : 0;
            for (std::size_t at = first_climbed; at < scratch_.size(); ++at)
                records_[scratch_[at]].flags |= climbed | verdict;
        }
        if (verdict == 0) dirty_[kept++] = node;
    }
    dirty_.resize(kept);
    for (const NodeId node : scratch_) records_[node].flags &= ~(climbed | covered);
}

inline BoundingSphere World::bounding_sphere(NodeId node) const {
    const Record& record = records_[node];
    const MeshEntry& mesh = looks_.mesh(drawables_[node].mesh);
    if ((record.flags & nested) != 0) {
        const Affine& affine = placements_[node];
        if (const PosingId posing = drawables_[node].posing; posing != no_posing) [[unlikely]] {
            const BoundingSphere& reach = looks_.posing(posing).reach;
            return {affine.apply(reach.center), affine.largest_stretch() * reach.radius};
        }
        return {mesh.centered ? affine.origin : affine.origin + DVec3(affine.basis * mesh.center),
                affine.largest_stretch() * mesh.radius};
    }
    const Vec3 size = glm::abs(record.scale);
    const float radius = std::max({size.x, size.y, size.z}) * mesh.radius;
    return {
        mesh.centered ? record.position : record.position + DVec3(record.orientation() * (record.scale * mesh.center)),
        radius};
}

/// All of an update but the placement. Returns the node's flags.
inline std::uint32_t World::refresh(NodeId node) {
    Record& record = records_[node];
    record.flags &= ~(dirty | self_centered);
    if ((record.flags & alive) == 0) return 0;
    Drawable& drawable = drawables_[node];
    if ((record.flags & nested) != 0) {
        const NodeId parent = hierarchy_.parent(node);
        drawable.effective = drawable.own.under(drawables_[parent].effective);
    } else {
        drawable.effective = drawable.own.under(root_state);
    }
    if (drawable.mesh == no_mesh || !drawable.effective.visible) {
        if (index_.contains(node)) record.flags |= unindexed;
        return record.flags;
    }
    const BoundingSphere sphere = bounding_sphere(node);
    record.radius = static_cast<float>(sphere.radius);
    const bool culled = drawable.effective.culling == Culling::on;
    if (!index_.try_move(node, culled ? sphere : everywhere)) record.flags |= unindexed;
    if (culled && (record.flags & nested) == 0 && looks_.mesh(drawable.mesh).centered) record.flags |= self_centered;
    return record.flags;
}

/// Safe on many threads at once for nodes of which none is below another.
[[gnu::flatten]] std::uint32_t World::refresh_all(std::span<const NodeId> nodes) {
    // Short loops let the processor overlap several nodes, which one long chain of arithmetic does not.
    constexpr std::size_t block = 32;
    std::uint32_t flags = 0;
    for (std::size_t first = 0; first < nodes.size(); first += block) {
        const std::size_t end = std::min(first + block, nodes.size());
        for (std::size_t at = first; at < end; ++at) {
            if (at + block < nodes.size()) prefetch(nodes[at + block]);
            const NodeId node = nodes[at];
            if ((records_[node].flags & nested) != 0)
                placements_[node] = placement(hierarchy_.parent(node)) * local_affine(node);
        }
        for (std::size_t at = first; at < end; ++at) flags |= refresh(nodes[at]);
    }
    return flags;
}

void World::reindex(NodeId node) {
    records_[node].flags &= ~unindexed;
    if (drawables_[node].mesh != no_mesh && drawables_[node].effective.visible) {
        index_.place(node, drawables_[node].effective.culling == Culling::on ? bounding_sphere(node) : everywhere);
    } else {
        index_.remove(node);
    }
}

void World::update() {
    if (!std::exchange(changed_, false)) return;
    ++revision_;
    if ((dirty_flags_ & nested) != 0) keep_topmost();
    dirty_flags_ = 0;

    // One generation of the changed subtrees at a time.
    while (!dirty_.empty()) {
        std::atomic<std::uint32_t> all_flags = 0;
        parallel_for(dirty_.size(), 4096, [&](std::size_t first, std::size_t end) {
            all_flags |= refresh_all(std::span(dirty_).subspan(first, end - first));
        });
        if ((all_flags & watched) != 0) ++watched_changes_;
        scratch_.clear();
        if ((all_flags & (unindexed | has_children)) != 0) {
            for (const NodeId node : dirty_) {
                const std::uint32_t flags = records_[node].flags;
                if ((flags & unindexed) != 0) reindex(node);
                if ((flags & has_children) == 0) continue;
                for (NodeId child = hierarchy_.first_child(node); child != no_node;
                     child = hierarchy_.next_sibling(child)) {
                    scratch_.push_back(child);
                }
            }
        }
        dirty_.clear();
        if (!scratch_.empty()) {
            dirty_.resize(scratch_.size());
            std::ranges::copy(scratch_, dirty_.begin());
        }
    }
    index_.commit();
}

std::size_t World::bytes() const {
    return records_.bytes() + drawables_.bytes() + placements_.bytes() + bases_.bytes() + hierarchy_.bytes() +
           index_.bytes();
}

}  // namespace dio
