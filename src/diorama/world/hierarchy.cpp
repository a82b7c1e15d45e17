#include "diorama/world/hierarchy.h"

namespace dio {

void Hierarchy::link(NodeId node, NodeId parent, NodeId before) {
    Links& links = links_[node];
    assert(links.parent == no_node);
    const NodeId first = links_[parent].first_child;
    links.parent = parent;
    links.next = before;
    if (first == no_node) {
        links.previous = links_[parent].first_child = node;
        return;
    }
    NodeId& back_link = links_[before == no_node ? first : before].previous;
    links.previous = std::exchange(back_link, node);
    (before == first ? links_[parent].first_child : links_[links.previous].next) = node;
}

void Hierarchy::unlink(NodeId node) {
    Links& links = links_[node];
    NodeId& first = links_[links.parent].first_child;
    links_[links.next == no_node ? first : links.next].previous = links.previous;
    (first == node ? first : links_[links.previous].next) = links.next;
    links = {.first_child = links.first_child};
}

NodeId Hierarchy::next_in_walk(NodeId node, NodeId top, bool descend) const {
    if (descend && first_child(node) != no_node) return first_child(node);
    while (node != top && next_sibling(node) == no_node) node = parent(node);
    return node == top ? no_node : next_sibling(node);
}

bool Hierarchy::is_within(NodeId node, NodeId top) const {
    // A walk down from `top` keeps pace with the climb. If it ends first, the subtree is too small
    // to reach so deep, which keeps both a long chain and a large subtree from being slow.
    for (NodeId below = top; node != no_node && below != no_node; below = next_in_walk(below, top)) {
        if (node == top) return true;
        node = parent(node);
    }
    return false;
}

}  // namespace dio
