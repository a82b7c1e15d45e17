#include "diorama/plants/tree.h"

#include <algorithm>

#include "diorama/asset/mesh_tools.h"
#include "diorama/plants/looks.h"
#include "diorama/plants/specimen.h"

namespace dio {
namespace plants {
namespace {

std::vector<Piece> tree_pieces(const Tree& tree) {
    static const SharedShader sway = make_shader("sway",
#include "sway.glsl.inc"
    );
    TreeMeshes meshes = grow_tree(tree);
    const auto height = static_cast<float>(tight_bounds(meshes.branches, {}).max.y);
    std::vector<Piece> pieces;
    const auto add = [&](Mesh mesh, Material material, float shiver) {
        if (mesh.positions.empty()) return;
        if (tree.wind > 0) {
            const Vec3 amounts(0.016F * height * tree.wind, 1 / height, shiver * tree.wind);
            material = with_shader(std::move(material), sway);
            material.uniforms.emplace_back("tree_sway", amounts);
            material.margin += 2 * (amounts.x + amounts.z);
        }
        // Simplifying would tear the sprays apart.
        mesh.usage = MeshUsage::dynamic;
        const SharedMesh shared(std::move(mesh));
        pieces.push_back({shared, std::move(material)});
    };
    add(std::move(meshes.branches), tree.bark ? *tree.bark : generated_bark(), 0);

    const float flutter = 0.022F * tree.leaf_size;
    const auto add_side = [&](Material material) {
        material.double_sided = false;
        add(meshes.leaves, std::move(material), flutter);
    };
    const Material fronts = tree.leaves ? *tree.leaves : generated_leaves(tree.leaf_color);
    if (!tree.leaves && !tree.leaf_backs) {
        static const SharedShader turn = make_shader("spray",
#include "spray.glsl.inc"
        );
        Material turning = with_shader(fronts, turn);
        turning.margin = tree.leaf_size / 2;
        add(std::move(meshes.leaves), turning, flutter);
        return pieces;
    }
    meshes.leaves.attributes.clear();
    // The backs are triangles of their own, which keep the crown's normals.
    add_side(fronts);
    std::ranges::reverse(meshes.leaves.indices);
    add_side(tree.leaf_backs.value_or(fronts));
    return pieces;
}

class TreeFigure final : public SpecimenFigure {
public:
    explicit TreeFigure(const Tree& tree)
        : SpecimenFigure(tree.impostor_distance), properties(tree), specimen_(tree_pieces(tree), true) {
        box = specimen_.near.box;
    }
    const Specimen& specimen() override { return specimen_; }

    const Tree properties;

private:
    Specimen specimen_;
};

}  // namespace
}  // namespace plants

void Tree::describe(PropertyList<Tree>& list) {
    constexpr Range size{.at_least = 1e-4, .at_most = 1e4};
    constexpr Range share{.at_least = 0, .at_most = 1};
    constexpr Range angle{.at_least = -360, .at_most = 360};
    list.name("Tree", "A tree or bush that sways, and fades to an impostor far away.");
    list.add("seed", &Tree::seed, "Each gives another tree.");
    list.add("depth", &Tree::depth, "Times that it forks.", {.at_least = 0, .at_most = 10});
    list.add("branch_size", &Tree::branch_size, "Meters of trunk below the first fork.", size);
    list.add("branch_radius", &Tree::branch_radius, "Meters, of the trunk.", size);
    list.add("branch_facets", &Tree::branch_facets, "Around the trunk.", {.at_least = 3, .at_most = 64});
    list.add("branch_angle", &Tree::branch_angle, "Degrees by which the main branch bends at a fork.", angle);
    list.add("branch_spread", &Tree::branch_spread, "Degrees by which the others leave it.", angle);
    list.add("branch_twist", &Tree::branch_twist, "Degrees by which each fork is turned against the last.", angle);
    list.add("branch_noise", &Tree::branch_noise, "How much angles and lengths scatter.", share);
    list.add("leader", &Tree::leader, "How far the main branch outgrows the others.", share);
    list.add("leaf_size", &Tree::leaf_size, "Meters across each spray of leaves.", {.at_least = 0, .at_most = 1e4});
    list.add("leaf_threshold", &Tree::leaf_threshold, "Branches below this share of the trunk bear leaves.", share);
    list.add("leaf_color", &Tree::leaf_color, "Of the generated leaves.");
    list.add("bark", &Tree::bark, "In place of the generated bark.");
    list.add("leaves", &Tree::leaves, "In place of the generated leaves.");
    list.add("leaf_backs", &Tree::leaf_backs, "By default they are as the fronts.");
    list.add("wind", &Tree::wind, "0 holds it still, and 1 is a breeze.", {.at_least = 0, .at_most = 10});
    list.add("impostor_distance", &Tree::impostor_distance, "Meters beyond which it is a sprite; 0 to go by its size.",
             {.at_least = 0});
}

SharedFigure make_figure(const Tree& tree) { return plants::shared_figure<plants::TreeFigure>(tree); }

}  // namespace dio
