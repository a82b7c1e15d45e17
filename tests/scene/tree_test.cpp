#include <thread>

#include "support/support.h"

namespace dio {
namespace {

std::string names_below(Node parent) {
    std::string names;
    for (const Node child : parent.children()) names += child.name();
    return names;
}

TEST(Tree, SiblingsChangeTheirOrder) {
    Scene scene;
    for (const char* name : {"a", "b", "c", "d"}) scene.add<Group>({}, {.name = name});
    scene.find("a").order_later();
    EXPECT_EQ(names_below(scene.root()), "bacd");
    scene.find("d").order_earlier();
    EXPECT_EQ(names_below(scene.root()), "badc");
    scene.find("c").order_first();
    scene.find("c").order_first();
    scene.find("c").order_earlier();
    EXPECT_EQ(names_below(scene.root()), "cbad");
    scene.find("b").order_last();
    scene.find("b").order_later();
    EXPECT_EQ(names_below(scene.root()), "cadb");
}

TEST(Tree, FindGivesTheFirstInTreeOrderAndOnlyBelow) {
    Scene scene;
    const Node left = scene.add<Group>();
    const Node right = scene.add<Group>();
    const Node second = right.add<Cube>({}, {.name = "x", .tags = {"loot"}});
    const Node first = left.add<Cube>({}, {.name = "x"});
    EXPECT_EQ(scene.find("x"), first);
    EXPECT_EQ(right.find("x"), second);
    first.remove();
    EXPECT_EQ(scene.find("x"), second);
    EXPECT_FALSE(left.find("x"));
    EXPECT_THAT(scene.root().find_tagged("loot"), ElementsAre(second));
    right.remove_children();
    EXPECT_FALSE(scene.find("x"));
}

TEST(Tree, ARemovedNodeStaysStaleWhenItsPlaceIsReused) {
    Scene scene;
    const Node child = scene.add<Group>().add<Cube>();
    child.parent().remove();
    scene.add<Sphere>().add<Sphere>();
    EXPECT_FALSE(child);
    EXPECT_THAT(error_of([&] { child.set_position({1, 2, 3}); }), AllOf(HasSubstr("position"), HasSubstr("removed")));
    EXPECT_THAT(error_of([&] { scene.find("nobody").turn(5); }), HasSubstr("no node"));
}

TEST(Tree, NodesOfADestroyedSceneStayStaleWhenAnotherBegins) {
    const Node old = Scene().add<Cube>();
    Scene scene;
    EXPECT_TRUE(scene.add<Cube>());
    EXPECT_FALSE(old);
}

TEST(Tree, MisuseNamesTheTypeAndPropertyAndChangesNothing) {
    Scene scene;
    const auto ball = scene.add<Sphere>({.radius = 2});
    const Node child = ball.add<Group>();
    EXPECT_THAT(error_of([&] { ball.set(&Sphere::radius, -1); }), HasSubstr("Sphere.radius: must be above 0, not -1"));
    EXPECT_THAT(error_of([&] { ball.set(&Cube::size, Vec3(1)); }), HasSubstr("is a Sphere"));
    EXPECT_THAT(error_of([&] { ball.set_parent(child); }), HasSubstr("ancestor"));
    EXPECT_THAT(error_of([&] { ball.set_parent(Scene().root()); }), HasSubstr("another scene"));
    EXPECT_THAT(error_of([&] { ball.set_position({NAN, 0, 0}); }), HasSubstr("finite"));
    EXPECT_THAT(error_of([&] { ball.set_material({.roughness = 2}); }), HasSubstr("Material.roughness"));
    EXPECT_THAT(error_of([&] { scene.add<Cube>({}, {.scale = Vec3(INFINITY)}); }), HasSubstr("scale"));
    EXPECT_THAT(error_of([&] { scene.root().remove(); }), HasSubstr("root"));
    EXPECT_EQ(ball.get().radius, 2);
    EXPECT_EQ(ball.material(), Material{});
    EXPECT_THAT(scene.root().descendants(), ElementsAre(ball, child));
}

TEST(Tree, AThrowInsideAMaterialsBracesReleasesItsTexturesOnce) {
    const SharedImage image = share(Image({1, 1}));
    Scene scene;
    EXPECT_NE(
        error_of([&] {
            scene.add<Cube>().set_material({.texture = {image}, .normal_texture = {or_throw(load_image("/none.png"))}});
        }),
        "");
    EXPECT_EQ(image.use_count(), 1);
}

TEST(Tree, ScenesOfDifferentThreadsDoNotMeet) {
    const auto work = [] {
        for (int round = 0; round < 50; ++round) {
            Scene scene;
            for (int count = 0; count < 100; ++count) scene.add<Cube>({}, {.position = {count, 0, 0}});
            EXPECT_EQ(scene.root().bounds().size().x, 100);
        }
    };
    const std::jthread other(work);
    work();
}

TEST(Tree, ADeepOneOverflowsNoStack) {
    constexpr int depth = 100000;
    const Folder folder;
    Scene scene;
    Node tip = scene.root();
    for (int level = 0; level < depth; ++level) tip = tip.add<Group>({}, {.position = {1, 0, 0}});
    tip.add<Cube>({}, {.name = "tip"});
    EXPECT_EQ(tip.world_position().x, depth);
    EXPECT_TRUE(View(scene, {16, 16}).snapshot());
    for (const char* name : {"a.dio", "a.glb"}) {
        or_throw(scene.save(folder / name));
        Scene other;
        or_throw(other.load(folder / name));
        EXPECT_EQ(other.find("tip").world_position().x, depth);
        other.add<Proxy>({.master = other.root().children()[0]});
        EXPECT_EQ(summarize(other.root()).triangles, 24);
        other.clear();
    }
}

}  // namespace
}  // namespace dio
