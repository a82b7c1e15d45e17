#pragma once

#include "diorama/scene/node.h"

namespace dio {

/// Shows another node again, and follows its changes. The master may be hidden. A material of the
/// proxy's own replaces the master's. Rays hit a proxy as they would its master.
struct Proxy {
    Node master{};
    bool with_children = true;    ///< Shows what is below the master too.
    bool with_transform = false;  ///< Takes on the master's rotation and scale.
    bool with_effects = true;     ///< The master's effects run for the proxy too.
    Color tint = colors::white;   ///< Multiplies the colors.

    static void describe(PropertyList<Proxy>& list);
};

/// Shows another node, and what is below it, many times over. Copy i is placed by its offset,
/// rotation and matrix, in that order from the outside. From each list it takes element
/// i / group, starting over at the list's end; an empty list plays no part.
/// A material's shader sees i as `surface.instance`.
struct Instances {
    Node master{};
    int count = 0;  ///< 0 for as many as the longest list covers.
    std::vector<DVec3> offsets{};
    std::vector<Vec3> rotations{};  ///< As in NodeOptions.
    std::vector<Mat4> matrices{};
    int offset_group = 1;  ///< Copies in a row that share one offset.
    int rotation_group = 1;
    int matrix_group = 1;

    static void describe(PropertyList<Instances>& list);
};

[[nodiscard]] Copying make_copies(const Proxy& proxy);
[[nodiscard]] Result<Copying> make_copies(const Instances& instances);

}  // namespace dio
