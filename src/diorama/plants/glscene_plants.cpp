#include "diorama/plants/glscene_plants.h"

#include <algorithm>

#include "diorama/plants/impostor.h"
#include "diorama/plants/level_of_detail.h"
#include "diorama/plants/tree.h"
#include "diorama/scene/glscene.h"

namespace dio::glscene {
namespace {

void convert_tree(Import& import) {
    const Component& object = import.object;
    const auto number = [&](std::string_view key, float usual, float least, float most) {
        return std::clamp(object.number(key, usual), least, most);
    };
    const auto material = [&](std::string_view key) -> std::optional<Material> {
        const std::string name = object.text(key);
        const Material* found = name.empty() ? nullptr : import.library_material("MaterialLibrary", name);
        return found != nullptr ? std::optional(*found) : std::nullopt;
    };
    // Its angle is a share of a right angle, which the bias splits between the two branches of a fork.
    const float fork = 90 * number("BranchAngle", 0.4F, -2, 2);
    const float bias = number("BranchAngleBias", 0.6F, 0, 1);
    const float leader = number("CentralLeaderBias", 0.5F, 0, 1);
    Tree tree{.seed = object.integer("Seed", 0, std::numeric_limits<int>::min(), std::numeric_limits<int>::max()),
              .depth = object.integer("Depth", 5, 0, 10),
              .branch_size = number("BranchSize", 1, 1e-4F, 1e4F),
              .branch_radius = number("BranchRadius", 0.12F, 1e-4F, 1e4F),
              .branch_facets = object.integer("BranchFacets", 6, 3, 64),
              .branch_angle = fork * std::min(bias, 1 - bias),
              .branch_spread = 2 * fork * std::max(bias, 1 - bias),
              .branch_twist = std::fmod(object.number("BranchTwist", 45), 360.0F),
              .branch_noise = number("BranchNoise", 0.7F, 0, 1),
              .leader = object.flag("CentralLeader", false) ? 0.5F + leader / 2 : 0,
              .wind = 0};
    tree.leaf_threshold = std::min(number("LeafThreshold", 0.02F, 0, 1e4F) / tree.branch_radius, 1.0F);
    tree.bark = material("BranchMaterialName");
    tree.leaves = material("LeafMaterialName");
    tree.leaf_backs = material("LeafBackMaterialName");
    // Its size is that of one leaf, and a generated spray is about eight of them across.
    tree.leaf_size = number("LeafSize", 0.1F, 0, 1e3F) * (tree.leaves ? 2.0F : 8.0F);
    for (const char* key : {"AutoRebuild", "MaterialLibrary"}) object.ignore(key);
    // GLScene's grows along Z.
    import.add(tree, {DVec3(0), rotation_about({1, 0, 0}, 90)});
    import.lose("the very shape of the tree");
}

void convert_multi_proxy(Import& import) {
    const std::span<const Properties> items = import.object.items("MasterObjects");
    LevelOfDetail detail;
    for (const Properties& item : items) {
        const float from = std::max(item.number("DistanceMin", 0), 0.0F);
        // It stays hidden until its master is found.
        detail.levels.push_back({{}, from, std::max(item.number("DistanceMax", 0), from), false});
    }
    const Node node = import.add(detail);
    for (std::size_t at = 0; at < items.size(); ++at) {
        import.link_to(items[at].text("MasterObject"),
                       [node, at, visible = items[at].flag("Visible", true)](Node master) {
                           std::vector<DetailRange> levels = node.get(&LevelOfDetail::levels);
                           levels[at].master = master;
                           levels[at].visible = visible;
                           node.set(&LevelOfDetail::levels, levels);
                       });
    }
}

void convert_imposter(Import& import) {
    const Node node = import.add(Impostor{});
    import.object.ignore("Builder");
    import.link("ImpostoredObject", [node](Node master) { node.set(&Impostor::master, master); });
}

}  // namespace

void register_plant_classes() {
    register_class("TGLTree", convert_tree);
    register_class("TGLMultiProxy", convert_multi_proxy);
    register_class("TGLImposter", convert_imposter);
}

}  // namespace dio::glscene
