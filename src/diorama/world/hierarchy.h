#pragma once

#include "diorama/core/flat_array.h"
#include "diorama/world/node_state.h"

namespace dio {

/// Who is whose child, and in what order. Every edit takes constant time, and no walk recurses.
class Hierarchy {
public:
    /// Makes room for the next id, with no parent and no children.
    void append() { links_.push_back({}); }
    /// Puts a node that has no parent before its new sibling `before`, or last if that is no_node.
    void link(NodeId node, NodeId parent, NodeId before);
    void unlink(NodeId node);

    /// These return no_node where there is none.
    [[nodiscard]] NodeId parent(NodeId node) const { return links_[node].parent; }
    [[nodiscard]] NodeId first_child(NodeId node) const { return links_[node].first_child; }
    [[nodiscard]] NodeId next_sibling(NodeId node) const { return links_[node].next; }
    [[nodiscard]] NodeId previous_sibling(NodeId node) const {
        return first_child(parent(node)) == node ? no_node : links_[node].previous;
    }

    /// The node after `node` in a walk of `top` and its descendants, parents first.
    [[nodiscard]] NodeId next_in_walk(NodeId node, NodeId top, bool descend = true) const;
    /// Whether `node` is `top` or one of its descendants.
    [[nodiscard]] bool is_within(NodeId node, NodeId top) const;
    [[nodiscard]] std::size_t bytes() const { return links_.bytes(); }

private:
    struct Links {
        NodeId parent = no_node;
        NodeId first_child = no_node;
        NodeId next = no_node;
        NodeId previous = no_node;  ///< A first child's is the last child.
    };

    FlatArray<Links> links_;
};

}  // namespace dio
