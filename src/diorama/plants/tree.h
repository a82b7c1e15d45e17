#pragma once

#include "diorama/scene/node.h"

namespace dio {

/// A tree or bush that grows up the Y axis from the origin. It sways, and far away fades to an impostor.
/// Nodes with equal properties share all but their place, and draw together.
struct Tree {
    int seed = 0;
    int depth = 5;  ///< Times that it forks; 0 to 10. The first fork has four branches, the next three, the rest two.
    float branch_size = 2;        ///< Meters of trunk below the first fork. The default tree is four times as tall.
    float branch_radius = 0.24F;  ///< Meters, of the trunk.
    int branch_facets = 8;        ///< Around the trunk; 3 to 64. Thinner branches have fewer.
    float branch_angle = 16;      ///< Degrees by which the main branch bends at each fork.
    float branch_spread = 44;     ///< Degrees by which the others leave it.
    float branch_twist = 100;     ///< Degrees by which each fork is turned against the last. Near 0 the crown is flat.
    float branch_noise = 0.5F;    ///< How much angles and lengths scatter; 0 to 1.
    float leader = 0.15F;         ///< 0 to 1. Toward 1 the main branch stays straight and outgrows the others.

    float leaf_size = 1.7F;  ///< Meters across each spray of leaves.
    /// The last branches bear leaves, and so do all that are thinner than this share of the trunk. 0 for a bare tree.
    float leaf_threshold = 0.2F;
    Color leaf_color = rgb(0x80A45A);  ///< Of the generated leaves.

    std::optional<Material> bark{};        ///< In place of the generated bark. V runs along the branches.
    std::optional<Material> leaves{};      ///< In place of the generated leaves. Each spray shows all of its texture.
    std::optional<Material> leaf_backs{};  ///< By default they are as the fronts.

    float wind = 1;               ///< 0 holds it still, and 1 is a breeze; to 10.
    float impostor_distance = 0;  ///< As Impostor::distance.

    bool operator==(const Tree&) const = default;
    static void describe(PropertyList<Tree>& list);
};

struct TreeMeshes {
    Mesh branches;
    Mesh leaves;  ///< A square for each spray, with the normals of the crown as a whole. Generated ones turn to the
                  ///< viewer.
};

/// What the node draws up close. Throws if a field is out of range.
[[nodiscard]] TreeMeshes grow_tree(const Tree& tree);
[[nodiscard]] SharedFigure make_figure(const Tree& tree);

}  // namespace dio
