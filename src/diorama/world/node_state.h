#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "diorama/asset/light.h"

namespace dio {

/// A node's place in its world's arrays. It is reused after the node is removed.
using NodeId = std::uint32_t;
inline constexpr NodeId root_node = 0;
inline constexpr NodeId no_node = ~NodeId{0};
inline constexpr std::uint32_t most_nodes = 1U << 26U;

/// The order in which nodes are drawn. Whatever it is, opaque nodes come before transparent ones.
enum class Sorting : std::uint8_t {
    inherit,
    automatic,  ///< Opaque nodes in the fastest order, transparent ones far to near.
    far_to_near,
    near_to_far,
    tree_order,
};
constexpr auto enum_names(Sorting /*tag*/) {
    return std::to_array<std::string_view>({"inherit", "automatic", "far_to_near", "near_to_far", "tree_order"});
}

/// Whether a node outside the view is skipped.
enum class Culling : std::uint8_t { inherit, on, off };
constexpr auto enum_names(Culling /*tag*/) { return std::to_array<std::string_view>({"inherit", "on", "off"}); }

/// What a node passes down to its descendants.
struct alignas(8) NodeState {
    LayerMask layers = 0;  ///< 0 inherits.
    bool visible = true;
    bool pickable = true;
    Sorting sorting = Sorting::inherit;
    Culling culling = Culling::inherit;
    bool casts_shadows = true;
    bool receives_shadows = true;

    bool operator==(const NodeState& other) const {
        return std::bit_cast<std::uint64_t>(*this) == std::bit_cast<std::uint64_t>(other);
    }

    /// The state in effect for a node that has this as its own, under a parent's state in effect.
    [[nodiscard]] NodeState under(NodeState parent) const {
        if (*this == NodeState{}) return parent;
        return {layers != 0 ? layers : parent.layers,
                visible && parent.visible,
                pickable && parent.pickable,
                sorting != Sorting::inherit ? sorting : parent.sorting,
                culling != Culling::inherit ? culling : parent.culling,
                casts_shadows && parent.casts_shadows,
                receives_shadows && parent.receives_shadows};
    }
};

inline constexpr NodeState root_state{.layers = layer(0), .sorting = Sorting::automatic, .culling = Culling::on};

}  // namespace dio
