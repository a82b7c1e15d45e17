#pragma once

#include <map>
#include <unordered_map>

#include "diorama/scene/node.h"
#include "diorama/world/world.h"

namespace dio {

struct SceneData;

inline constexpr std::size_t most_copies = std::size_t{1} << 23U;

/// Throws if the master is in another scene, or if a node at or below `place` would copy itself.
void check_copying(const SceneData& scene, NodeId place, const Copying& copying);

/// Keeps the hidden children through which proxies repeat their masters. As nodes of the world
/// they are culled, batched and hit by rays like any other.
class Copies {
public:
    struct CopiedFigure {
        SharedFigure figure;
        Color tint = colors::white;
        bool operator==(const CopiedFigure&) const = default;
    };

    /// The copies that show a figure.
    [[nodiscard]] const std::map<NodeId, CopiedFigure>& figures() const { return figures_; }
    /// The properties or the material of a node that makes copies have changed.
    void note_change(Node copier) { changed_.push_back(copier); }
    /// A material has changed under its id.
    void note_library_change() { stale_ = true; }
    void note_removal(NodeId copy) {
        --count_;
        if (!figures_.empty()) figures_.erase(copy);
    }
    /// The world must be up to date, and is so afterward. Throws past most_copies.
    void update(SceneData& scene);
    /// Appends the proxies for which a master's effects run too.
    void append_borrowers(const SceneData& scene, Node master, std::vector<Node>& proxies);

private:
    /// One mesh or figure of a master, placed relative to it.
    struct Piece {
        Affine placement;
        MeshId mesh;
        MaterialId material;
        std::uint32_t number;
        PosingId posing;
        CopiedFigure drawn{};
        bool operator==(const Piece&) const = default;
    };
    /// Holds a use of each piece's mesh and material, so that equal ids mean equal looks.
    struct Pieces {
        std::vector<Piece> list;
        void add(Looks& looks, const Piece& piece);
        void release(Looks& looks);
    };
    struct Master {
        Pieces pieces;
        /// Kept for their storage, so that a moving master allocates nothing.
        Pieces spare;
        std::vector<std::pair<NodeId, Affine>> path;
        std::uint64_t checked = 0;  ///< The last round in which it was flattened.
        std::uint64_t changed = 0;  ///< The last round in which that gave other pieces.
        bool flattening = false;
    };
    using Key = std::tuple<std::uint64_t, bool, bool>;

    static Key key_of(const Copying& copying);
    const Master& master_of(SceneData& scene, const Key& key, int depth);
    /// Into the master's spare pieces.
    void flatten(SceneData& scene, const Key& key, int depth, Master& master);
    void for_each_copy(SceneData& scene, NodeId copier, const Copying& copying, int depth,
                       const FunctionRef<void(const Piece&)>& take);
    void rebuild(SceneData& scene, NodeId copier, const Copying& copying);
    void follow_masters(SceneData& scene);

    std::map<Key, Master> masters_;
    std::vector<Node> changed_;
    std::map<NodeId, CopiedFigure> figures_;
    /// By master. It is made when a frame first asks, and dropped when a proxy changes.
    std::optional<std::unordered_map<Node, std::vector<Node>>> borrowers_;
    std::uint64_t round_ = 1;
    std::uint64_t seen_changes_ = 0;
    std::size_t count_ = 0;
    bool stale_ = false;
};

}  // namespace dio
