#pragma once

#include <vector>

#include "diorama/core/angles.h"
#include "diorama/world/hierarchy.h"
#include "diorama/world/looks.h"
#include "diorama/world/spatial_index.h"

namespace dio {

/// What a node draws.
struct Drawable {
    MeshId mesh = no_mesh;
    MaterialId material = default_material;
    NodeState own;
    NodeState effective;       ///< As of the last update.
    std::uint32_t number = 0;  ///< The instance number that shaders see.
    PosingId posing = no_posing;
};

/// The nodes of one scene, in flat arrays. Setters write and note the change; update() then does
/// work in proportion to what changed. It checks nothing: ids must be live, and values valid.
class World {
public:
    explicit World(std::uint32_t root_generation = 1);

    /// The id that create() returns next.
    [[nodiscard]] NodeId next_id() const { return free_.empty() ? id_limit() : free_[free_.size() - 1]; }
    /// Adds a last child. An id that is used for the first time starts at `first_generation`.
    NodeId create(NodeId parent, const Transform& transform, std::uint32_t first_generation = 1);
    /// The node must have no children.
    void destroy(NodeId node);
    /// Keeps the local transform. `before` is the next sibling, or no_node.
    void move(NodeId node, NodeId parent, NodeId before = no_node);

    [[nodiscard]] const Hierarchy& hierarchy() const { return hierarchy_; }
    [[nodiscard]] std::uint32_t id_limit() const { return static_cast<std::uint32_t>(records_.size()); }
    /// The root is not counted.
    [[nodiscard]] std::size_t node_count() const { return records_.size() - free_.size() - 1; }
    /// Changes when the node is destroyed.
    [[nodiscard]] std::uint32_t generation(NodeId node) const { return records_[node].generation; }

    [[nodiscard]] Transform transform(NodeId node) const {
        const Record& record = records_[node];
        return {record.position, record.orientation(), record.scale};
    }
    void set_position(NodeId node, const DVec3& position) {
        Record& record = records_[node];
        record.position = position;
        if (!record.is_solitary() || !index_.try_move(node, {position, record.radius})) touch(node);
        changed_ = true;
    }
    void set_rotation(NodeId node, const Quat& rotation) { turn(node, rotation, 0); }
    /// Degrees, as rotation_from_angles() takes them. They become a quaternion only where one is needed.
    void set_angles(NodeId node, const Vec3& angles) { turn(node, Quat(0, angles), holds_angles); }
    /// Nothing unless set_angles() gave the present rotation.
    [[nodiscard]] std::optional<Vec3> angles(NodeId node) const {
        const Record& record = records_[node];
        if ((record.flags & holds_angles) == 0) return std::nullopt;
        return Vec3(record.rotation.x, record.rotation.y, record.rotation.z);
    }
    void set_scale(NodeId node, const Vec3& scale) { touch(node).scale = scale; }
    /// For generated nodes, which may be sheared. Rotation and scale have no effect afterward.
    void set_affine(NodeId node, const Affine& affine);
    [[nodiscard]] Affine local_affine(NodeId node) const;
    /// Up to date at any time. Between updates it costs as much as the node is deep.
    [[nodiscard]] Affine world_affine(NodeId node);
    /// As of the last update.
    [[nodiscard]] Affine placement(NodeId node) const {
        const Record& record = records_[node];
        return (record.flags & nested) != 0 ? placements_[node]
                                            : to_affine(record.position, record.orientation(), record.scale);
    }
    /// Of the sphere around its mesh, as of the last update. The node must be in the index.
    [[nodiscard]] float radius(NodeId node) const { return records_[node].radius; }
    /// Differs, but for chance, whenever placement() does.
    [[nodiscard]] Hash placement_hash(NodeId node) const;
    /// Asks the processor for the memory that placement() and drawable() will read.
    void prefetch(NodeId node) const {
        __builtin_prefetch(&records_[node]);
        __builtin_prefetch(&drawables_[node]);
    }

    [[nodiscard]] const Drawable& drawable(NodeId node) const { return drawables_[node]; }
    /// Each takes over one use of the id.
    void set_mesh(NodeId node, MeshId mesh);
    void set_material(NodeId node, MaterialId material);
    /// The node must not be at the top, and its mesh must be that of the part.
    void set_posing(NodeId node, PosingId posing);
    void set_state(NodeId node, NodeState state);
    void set_number(NodeId node, std::uint32_t number) {
        if (std::exchange(drawables_[node].number, number) != number) ++revision_;
    }
    [[nodiscard]] Looks& looks() { return looks_; }
    [[nodiscard]] const Looks& looks() const { return looks_; }

    /// From now on, a change to the node or to its list of children is counted by watched_changes().
    void watch(NodeId node) { records_[node].flags |= watched; }
    /// Counts those changes up to the last update.
    [[nodiscard]] std::uint64_t watched_changes() const { return watched_changes_; }

    /// Brings placements, inherited states and the index up to date.
    void update();
    /// Whether that has anything to do.
    [[nodiscard]] bool has_news() const { return changed_; }
    /// Grows with every change that can alter a picture, once update() has run.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// Grows when nodes are added, removed or reordered, or are shown, hidden or given another mesh.
    [[nodiscard]] std::uint64_t structure_revision() const { return structure_revision_; }
    /// Each counts a change that is kept outside the world.
    void note_change() { ++revision_; }
    void note_edit(NodeId node);

    /// Holds the visible nodes that have a mesh, as of the last update.
    [[nodiscard]] SpatialIndex& index() { return index_; }
    [[nodiscard]] const SpatialIndex& index() const { return index_; }
    [[nodiscard]] std::size_t bytes() const;

private:
    enum Flag : std::uint16_t {
        alive = 1,
        dirty = 2,   ///< In dirty_. It outlives the node, so that a reused id is not listed twice.
        nested = 4,  ///< Has an entry in placements_. For the rest, local and world space are the same.
        has_basis = 8,
        has_children = 16,
        watched = 32,
        unindexed = 64,  ///< Its entry in the index has to be made, removed or moved between lists.
        // Marks of keep_topmost().
        climbed = 128,
        covered = 256,
        holds_angles = 512,  ///< In the X, Y and Z of its rotation.
        /// At the top of the tree, and indexed by a sphere of `radius` around its position.
        self_centered = 1024,
    };

    /// All that moving a node touches, in one cache line.
    struct Record {
        DVec3 position;
        Quat rotation;
        Vec3 scale;
        std::uint32_t generation;
        float radius;
        std::uint32_t flags;

        [[nodiscard]] Quat orientation() const {
            return (flags & holds_angles) != 0 ? compose_angles({rotation.x, rotation.y, rotation.z}) : rotation;
        }
        /// Whether moving it concerns only its sphere in the index, and turning it not even that.
        [[nodiscard]] bool is_solitary() const {
            return (flags & (self_centered | has_children | watched | dirty)) == self_centered;
        }
    };
    static_assert(sizeof(Record) == FlatStorage::cache_line);

    Record& touch(NodeId node) {
        Record& record = records_[node];
        if ((record.flags & dirty) == 0) note_dirty(node);
        dirty_flags_ |= record.flags;
        return record;
    }
    void note_dirty(NodeId node);
    void turn(NodeId node, const Quat& rotation, std::uint32_t form) {
        Record& record = records_[node];
        record.rotation = rotation;
        record.flags = (record.flags & ~holds_angles) | form;
        if (!record.is_solitary()) touch(node);
        changed_ = true;
    }
    void link(NodeId node, NodeId parent, NodeId before);
    void unlink(NodeId node);
    void keep_topmost();
    std::uint32_t refresh(NodeId node);
    std::uint32_t refresh_all(std::span<const NodeId> nodes);
    [[nodiscard]] BoundingSphere bounding_sphere(NodeId node) const;
    void reindex(NodeId node);

    FlatArray<Record> records_;
    FlatArray<Drawable> drawables_;
    FlatArray<Affine> placements_;
    FlatArray<Mat3> bases_;
    Hierarchy hierarchy_;
    SpatialIndex index_;
    Looks looks_;

    FlatArray<NodeId> free_;
    FlatArray<NodeId> dirty_;
    FlatArray<NodeId> scratch_;
    std::uint32_t dirty_flags_ = 0;  ///< The union of the flags of the nodes in dirty_.
    bool changed_ = false;           ///< Since the last update.
    std::uint64_t revision_ = 0;
    std::uint64_t structure_revision_ = 0;
    std::uint64_t watched_changes_ = 0;
};

}  // namespace dio
