#include <diorama/render/frame.h>

#include "support/support.h"

namespace dio {
namespace {

class Proxies : public Studio {
protected:
    Proxies() {
        master.set_material(flat(colors::red));
        arm.set_material(flat(colors::yellow));
    }

    Node master = scene.add<Cube>({}, {.position = {50, 0, 0}, .scale = Vec3(2), .visible = false});
    Node arm = master.add<Cube>({}, {.position = {0, 2, 0}});
};

TEST_F(Proxies, ShowAHiddenMasterAndFollowItsChanges) {
    const Node proxy = scene.add<Proxy>({master}, {.position = {-3, 0, 0}});
    EXPECT_TRUE(is_color(seen_at(-3, 2), colors::yellow));
    arm.set_position({0, -2, 0});
    master.set_material(flat(colors::blue));
    EXPECT_TRUE(is_color(seen_at(-3, 2), colors::black));
    EXPECT_TRUE(is_color(seen_at(-3, 0), colors::blue));
    EXPECT_EQ(view.pick({20, 70}), proxy);
    EXPECT_THAT(proxy.children(), IsEmpty());
    master.remove();
    EXPECT_EQ(count_pixels(picture(), colors::black), 100 * 100);
}

TEST_F(Proxies, CanLeaveOutChildrenAndTakeOnTheMastersScale) {
    const auto proxy = scene.add<Proxy>({.master = master, .with_children = false, .with_transform = true});
    EXPECT_TRUE(is_near(proxy.bounds().max, {1, 1, 1}));
    proxy.set(&Proxy::with_children, true);
    EXPECT_TRUE(is_near(proxy.bounds().max, {1, 5, 1}));
}

TEST_F(Proxies, HaveATintOrMaterialOfTheirOwn) {
    const Node proxy = scene.add<Proxy>({.master = master, .tint = colors::cyan});
    EXPECT_TRUE(is_color(seen_at(0, 2), colors::green));
    proxy.set_material(flat(colors::magenta));
    EXPECT_TRUE(is_color(seen_at(0, 2), colors::blue));
}

TEST_F(Proxies, RunTheMastersEffects) {
    struct Visits {
        std::vector<Node>* nodes;
        void apply(Node& node, Frame& /*frame*/) const { nodes->push_back(node); }
    };
    std::vector<Node> nodes;
    master.attach(Visits{&nodes});
    const Node proxy = scene.add<Proxy>({master});
    scene.add<Proxy>({.master = master, .with_effects = false});
    view.draw();
    EXPECT_THAT(nodes, ElementsAre(proxy));
}

TEST_F(Proxies, NestAndCannotHoldThemselves) {
    const Node pair = scene.add<Group>();
    for (const int x : {-1, 1}) pair.add<Proxy>({master}, {.position = {x, 0, 0}});
    const Node outer = scene.add<Proxy>({pair}, {.position = {0, 0, -9}});
    EXPECT_EQ(summarize(outer).triangles, 48);
    arm.remove();
    EXPECT_EQ(summarize(outer).triangles, 24);
    EXPECT_THAT(error_of([&] { pair.add<Proxy>({pair}); }), HasSubstr("Proxy.master"));
    outer.set_parent(pair);
    EXPECT_EQ(summarize(outer).triangles, 24);
}

TEST_F(Proxies, InstancesTakeTheirListsByGroupsAndDrawInOneCall) {
    const Node grid = scene.add<Instances>({.master = master,
                                            .offsets = {{-3, 0, 0}, {3, 0, 0}},
                                            .rotations = {{0, 0, 0}, {0, 0, 180}},
                                            .offset_group = 2});
    EXPECT_EQ(count_pixels(picture(), colors::yellow), 4 * 100);
    EXPECT_EQ(view.statistics().draw_calls, 1);
    const Hit hit = view.hit({80, 70}).value_or(Hit{});
    EXPECT_EQ(hit.node, grid);
    EXPECT_EQ(hit.instance, 3);
}

TEST_F(Proxies, ShadersSeeTheInstanceNumber) {
    master.set_material({.unlit = true,
                         .shader = make_shader(
                             "count", "void shade(inout Surface s) { s.color.rgb = vec3(float(s.instance), 1, 0); }")});
    scene.add<Instances>({.master = master, .offsets = {{-3, 0, 0}, {3, 0, 0}}});
    EXPECT_TRUE(is_color(seen_at(-3, 0), colors::green));
    EXPECT_TRUE(is_color(seen_at(3, 0), colors::yellow));
}

TEST_F(Proxies, ShearedInstancesKeepTheirShapeInAModelFile) {
    Mat4 shear(1);
    shear[1].x = 1;
    scene.add<Instances>({.master = master, .matrices = {shear}});
    const Folder folder;
    or_throw(scene.save(folder / "a.glb"));
    EXPECT_TRUE(is_near(or_throw(scene.load_model(folder / "a.glb")).bounds().max, {3, 2.5, 0.5}));
}

TEST(Parts, ThatCloseASurfaceTogetherContainWhatIsInside) {
    Scene scene;
    const auto cube = scene.add<PaintedCube>({.size = {2, 4, 6}}, {.position = {10, 0, 0}, .scale = {-1, 1, 1}});
    const auto proxy = scene.add<Proxy>({cube});
    for (const Node node : {Node(cube), Node(proxy)}) {
        EXPECT_TRUE(node.contains(node.position()));
        EXPECT_TRUE(node.contains(node.position() + DVec3(0.99, -1.99, 2.99)));
        EXPECT_FALSE(node.contains(node.position() + DVec3(1.01, 0, 0)));
    }
    EXPECT_FALSE(cube.find("top").contains(cube.position()));
}

}  // namespace
}  // namespace dio
