#include <diorama/nature/water.h>
#include <diorama/plants/plants.h>
#include <diorama/terrain/terrain.h>

#include "support/support.h"

namespace dio::plants_tests {
namespace {

class Garden : public Studio {
protected:
    Node master(const Color& color, float size = 4) {
        const Node card = add_card(flat(color), DVec3(0), size);
        card.set_visible(false);
        return card;
    }
    int covered() { return 100 * 100 - count_pixels(picture(), colors::black); }
};

TEST(LSystem, RewritesLindenmayersAlgae) {
    EXPECT_EQ(or_throw(expand({.axiom = "A", .rules = {"A = AB", " B->A\r", ""}, .depth = 4})), "ABAABABA");
    EXPECT_EQ(or_throw(expand({.axiom = "A", .rules = {"A=AB", "B=A"}, .depth = 20})).size(), 17711);  // Fibonacci's.
}

TEST(LSystem, DrawsKochsCurveAtItsSize) {
    const Mesh mesh = or_throw(make_mesh(LSystem{
        .axiom = "F", .rules = {"F=F+F--F+F"}, .depth = 3, .angle = 60, .length = 1, .radius = 1e-4F, .facets = 3}));
    EXPECT_EQ(mesh.triangle_count(), 64 * 6);
    const Aabb box = tight_bounds(mesh, {});
    EXPECT_NEAR(box.max.y, 27, 1e-3);
    EXPECT_NEAR(box.min.x, -9 * std::sqrt(3.0) / 2, 1e-3);
}

TEST(LSystem, NamesWhatIsBroken) {
    EXPECT_THAT(error_of(expand({.rules = {"A=B", "F=F[+F"}})), HasSubstr("rule 2, column 4: '[' is never closed"));
    EXPECT_THAT(error_of(expand({.axiom = "F]"})), HasSubstr("the axiom, column 2: ']' closes no '['"));
    EXPECT_THAT(error_of(expand({.rules = {"FF"}})), HasSubstr("no '='"));
    EXPECT_THAT(error_of(expand({.rules = {"AB=F"}})), HasSubstr("one symbol"));
    EXPECT_THAT(error_of(expand({.axiom = "F", .rules = {"F=FFFFFFFFFF"}, .depth = 64})), HasSubstr("at depth 7"));
}

TEST(TreeGrowth, ForksAsOftenAsItsDepthSays) {
    const TreeMeshes meshes = grow_tree({.depth = 4, .branch_facets = 3, .leaf_threshold = 0.001F});
    // A foot and a trunk, then 4 and 12 limbs in two lengths each, 24 branches, and 48 with a spray each.
    EXPECT_EQ(meshes.branches.triangle_count(), (2 + 2 * (4 + 12) + 24 + 48) * 6);
    EXPECT_EQ(meshes.leaves.triangle_count(), 48 * 2);
    EXPECT_THAT(grow_tree({.leaf_threshold = 0}).leaves.positions, IsEmpty());
    EXPECT_EQ(grow_tree({.seed = 3}).branches, grow_tree({.seed = 3}).branches);
    EXPECT_NE(grow_tree({.seed = 3}).branches, grow_tree({.seed = 4}).branches);
}

TEST_F(Garden, RaysHitATrunk) {
    scene.add<Tree>({.depth = 0, .branch_size = 4, .branch_radius = 0.5F, .branch_facets = 64, .branch_noise = 0});
    const std::optional<Hit> hit = scene.cast({{0.001, 1.001, 5}, {0, 0, -1}});
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit->distance, 4.5, 0.002);
}

TEST_F(Garden, ATreeSwaysUnlessThereIsNoWind) {
    const auto tree = scene.add<Tree>({.wind = 5, .impostor_distance = 100}, {.position = {0, -4, 0}});
    const auto moves = [&] {
        const Image before = picture();
        scene.advance(1);
        return picture() != before;
    };
    EXPECT_TRUE(moves());
    tree.set(&Tree::wind, 0);
    EXPECT_FALSE(moves());
}

TEST_F(Garden, ATreeCastsAShadowAsMeshesAndAsAnImpostor) {
    // The light comes at 45 degrees, past a tree that stands beside the view.
    scene.add<Light>({.kind = LightKind::parallel, .direction = {1, 0, -1}, .shadows = true});
    add_card({.color = colors::white, .roughness = 1}, {0, 0, -12}, 20);
    const auto tree = scene.add<Tree>({}, {.position = {-12, -4.5, 0}});
    for (const float distance : {100.0F, 1.0F}) {
        tree.set(&Tree::impostor_distance, distance);
        EXPECT_LT(seen_at(0, 0.5).g, 40) << distance;
        EXPECT_GT(seen_at(3, -4).g, 150) << distance;
    }
}

TEST_F(Garden, AnImpostorCoversWhatItsMasterDoes) {
    const auto impostor = scene.add<Impostor>({.master = master(colors::red), .distance = 100});
    EXPECT_EQ(count_pixels(picture(), colors::red), 40 * 40);
    impostor.set(&Impostor::distance, 1);
    EXPECT_NEAR(count_pixels(picture(), colors::red), 40 * 40, 2 * 40);
    impostor.set_turn(45);
    EXPECT_NEAR(covered(), 40 * 40 * std::sqrt(0.5), 2 * 40);
    impostor.get().master.set_material(flat(colors::blue));
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::blue));
}

TEST_F(Garden, LevelsDissolveIntoEachOtherWithNoGap) {
    const auto node = scene.add<LevelOfDetail>(
        {.levels = {{master(colors::red), 0, 10},
                    {.min_distance = 10, .max_distance = 20, .material = flat(colors::blue)}}});
    const Image halfway = picture();
    EXPECT_EQ(count_pixels(halfway, colors::red) + count_pixels(halfway, colors::blue), 1600);
    EXPECT_NEAR(count_pixels(halfway, colors::red), 800, 30);
    node.set_position({0, 0, 1});
    EXPECT_EQ(count_pixels(picture(), colors::red), 1600);
    node.set_position({0, 0, -1});
    EXPECT_EQ(count_pixels(picture(), colors::blue), 1600);
    node.set_position({0, 0, -12});
    EXPECT_EQ(covered(), 0);
    EXPECT_THAT(error_of([&] { scene.add<LevelOfDetail>({.levels = {{{}, 5, 2}}}); }), HasSubstr("before it begins"));
}

TEST_F(Garden, LevelsWaitForTheDistanceToTurnBack) {
    const auto node =
        scene.add<LevelOfDetail>({.levels = {{master(colors::red), 0, 10}}, .fade = 0, .hysteresis = 0.1F});
    const auto shows_at = [&](double away) {
        node.set_position({0, 0, 10 - away});
        view.draw();
        return view.statistics().triangles > 0;
    };
    EXPECT_TRUE(shows_at(9));
    EXPECT_TRUE(shows_at(10.5));
    EXPECT_FALSE(shows_at(12));
    EXPECT_FALSE(shows_at(9.5));
    EXPECT_TRUE(shows_at(9));
}

TEST_F(Garden, ScatterHasItsDensityAndSizes) {
    const auto scatter = scene.add<Scatter>({.density = 0.5F,
                                             .patchiness = 0,
                                             .smallest = 2,
                                             .largest = 3,
                                             .distance = 200,
                                             .habitat = {.size = Vec2(100, 40)}});
    const std::vector<ScatteredCopy> copies = scatter.copies_near(DVec3(0), 200);
    EXPECT_NEAR(static_cast<double>(copies.size()), 0.5 * 100 * 40, 40);
    for (const ScatteredCopy& copy : copies) {
        ASSERT_NEAR(length(copy.placement.basis[0]), 2.5, 0.501);
        ASSERT_LE(std::abs(copy.placement.origin.z), 20);
    }
    EXPECT_EQ(scene.root().descendants().size(), 2);
    EXPECT_THAT(error_of([&] { scatter.set(&Scatter::density, 1000); }), HasSubstr("the limit is 2000000"));
}

TEST_F(Garden, ScatterStandsOnTheGroundAboveWaterAndOffCliffs) {
    // A slope of a quarter, which turns into a cliff at x = 16.
    const auto height = [](double x) { return x < 16 ? x / 4 : 4 + 3 * (x - 16); };
    scene.add<Terrain>(
        {.source = function_heights([=](int x, int) { return static_cast<float>(height(x - 32)); }, {65, 65})});
    scene.add<Water>({}, {.position = {0, 1, 0}});
    const auto scatter =
        scene.add<Scatter>({.density = 1, .patchiness = 0, .distance = 100, .habitat = {.grassy = false}});
    const std::vector<ScatteredCopy> copies = scatter.copies_near(DVec3(0), 100);
    EXPECT_NEAR(static_cast<double>(copies.size()), 11.5 * 64, 50);
    for (const ScatteredCopy& copy : copies) {
        ASSERT_NEAR(copy.placement.origin.y, height(copy.placement.origin.x), 1e-3);
        ASSERT_GE(copy.placement.origin.y, 1);
    }
}

TEST_F(Garden, GrassStandsOnItsPlotAndSways) {
    settings.ambient = colors::white;
    scene.add<Grass>({.height = 2, .width = 0.1F, .habitat = {.size = Vec2(4)}});
    const Image before = picture();
    EXPECT_GT(seen_at(0, 0.4).g, seen_at(0, 0.4).b);
    EXPECT_TRUE(is_color(seen_at(0, 3.5), colors::black));
    EXPECT_TRUE(is_color(seen_at(0, -0.5), colors::black));
    EXPECT_TRUE(is_color(seen_at(-4.5, 0.4), colors::black));
    EXPECT_EQ(picture(), before);
    scene.advance(1);
    EXPECT_NE(picture(), before);
}

TEST_F(Garden, SurvivesASaveAndALoad) {
    const Node card = master(colors::red, 1);
    scene.add<LevelOfDetail>({.levels = {{card, 0, 50, true, flat(colors::green)}}}, {.position = {-4, 4, 0}});
    scene.add<Impostor>({.master = card, .distance = 1}, {.position = {4, 4, 0}});
    scene.add<Scatter>({.masters = {card}, .density = 1, .distance = 20}, {.position = {0, -4, 0}});
    scene.add<Tree>(
        {.branch_size = 1, .leaves = flat(colors::blue), .leaf_backs = flat(colors::cyan), .impostor_distance = 50});
    const Image before = picture();
    for (const Color& color : {colors::green, colors::red}) EXPECT_GT(count_pixels(before, color), 0);
    EXPECT_TRUE(std::ranges::any_of(before.pixels(), [](Rgba8 pixel) { return pixel.b > 100 && pixel.g == 0; }));
    const Folder folder;
    ASSERT_EQ(error_of(scene.save(folder / "a.dio")), "");
    Scene other;
    ASSERT_EQ(error_of(other.load(folder / "a.dio")), "");
    View second(other, {100, 100});
    second.settings() = settings;
    EXPECT_EQ(or_throw(second.snapshot()), before);
}

TEST_F(Garden, ComesFromAForm) {
    const Folder folder;
    ASSERT_EQ(error_of(scene.load(folder.write("a.dfm", R"(object Form1: TForm1
  object GLScene1: TGLScene
    object Oak: TGLTree
      Depth = 3
      Seed = 9
    end
    object Levels: TGLMultiProxy
      MasterObjects = <
        item
          MasterObject = Box
          DistanceMin = 2
          DistanceMax = 30
        end>
    end
    object Sprite: TGLImposter
      ImpostoredObject = Box
    end
    object Box: TGLCube
    end
  end
end)"))),
              "");
    const Node box = scene.find("Box");
    EXPECT_EQ(scene.find("Oak").get(&Tree::depth), 3);
    EXPECT_TRUE(is_near(scene.find("Oak").up(), {0, 0, 1}));
    EXPECT_THAT(scene.find("Levels").get(&LevelOfDetail::levels), ElementsAre(DetailRange{box, 2, 30}));
    EXPECT_EQ(scene.find("Sprite").get(&Impostor::master), box);
}

}  // namespace
}  // namespace dio::plants_tests
