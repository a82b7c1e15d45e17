#include "support/support.h"

namespace dio {
namespace {

struct Tower {
    int floors = 1;
    std::vector<Color> stripes{};

    static void describe(PropertyList<Tower>& list) {
        list.name("Tower");
        list.add("floors", &Tower::floors, "", {.at_least = 1});
        list.add("stripes", &Tower::stripes);
    }
};

Mesh make_mesh(const Tower& tower) { return make_mesh(Cube{{1, tower.floors, 1}}); }

struct Follow {
    Node leader{};

    void update(Node& node, const Tick& /*tick*/) const { node.set_position(leader.position()); }
    static void describe(PropertyList<Follow>& list) {
        list.name("Follow");
        list.add("leader", &Follow::leader);
    }
};

class SceneFiles : public testing::Test {
protected:
    Result<std::vector<Node>> load(const std::string& text) { return scene.load(folder.write("in.dio", text)); }
    Result<std::vector<Node>> load_nodes(const std::string& nodes) {
        return load("{\"diorama\": 1, \"nodes\": [\n" + nodes + "]}");
    }
    /// Also checks that saving again gives the same text.
    std::string save_and_load(const std::string& name = "out.dio") {
        or_throw(scene.save(folder / name));
        std::string text = folder.read(name);
        scene.clear();
        or_throw(scene.load(folder / name));
        or_throw(scene.save(folder / name));
        EXPECT_EQ(folder.read(name), text);
        return text;
    }

    Folder folder;
    Scene scene;
    LogCapture log;
};

TEST_F(SceneFiles, HoldOnlyWhatDiffersFromTheDefaults) {
    const Node crate = scene.add<Cube>({.size = {1, 0.1, 1}}, {.name = "crate", .rotation = {0, 45, 0}});
    crate.set_material({.color = colors::orange});
    crate.attach<Spin>();
    crate.add<Light>({.kind = LightKind::spot});
    EXPECT_EQ(save_and_load(), R"({"diorama": 1,
 "nodes": [
  {"type": "Cube", "name": "crate", "size": [1, 0.1, 1], "rotation": [0, 45, 0], "material": {"color": [1, 0.5, 0]}, "behaviors": [{"type": "Spin"}], "children": [
    {"type": "Light", "kind": "spot"}]}
 ]}
)");
}

TEST_F(SceneFiles, AreReadInAnyLetterCaseWithAByteOrderMarkAndAnyLineEnds) {
    or_throw(
        load("\xEF\xBB\xBF{\"Diorama\": 1,\r\n\r\n\"Nodes\": [{\"Children\": [{\"TYPE\": \"sphere\", \"Radius\": 2, "
             "\"Name\": \"a\"}], \"type\": \"group\"}]}\r\n"));
    EXPECT_EQ(scene.find("a").get(&Sphere::radius), 2);
    EXPECT_THAT(log.messages, IsEmpty());
}

TEST_F(SceneFiles, HoldTypesOfTheProgramsOwnAndReferencesToNodes) {
    register_type<Tower>();
    register_type<Follow>();
    const Node follower = scene.add<Tower>({.floors = 7, .stripes = {colors::red}}, {.name = "twin"});
    follower.attach<Follow>({scene.add<Group>({}, {.name = "twin", .position = {1, 2, 3}})});
    save_and_load();
    scene.step(1);
    EXPECT_TRUE(is_near(scene.find("twin").bounds().max, {1.5, 5.5, 3.5}));
    EXPECT_EQ(scene.find("twin").get(&Tower::stripes), std::vector{colors::red});
}

TEST_F(SceneFiles, NamesInThemMeanTheirOwnNodesFirst) {
    scene.add<Group>({}, {.name = "goal"});
    const auto top = or_throw(load_nodes(R"({"type": "Camera", "target": "goal"}, {"type": "Cube", "name": "goal"})"));
    EXPECT_EQ(top[0].get(&Camera::target), top[1]);
}

TEST_F(SceneFiles, UnknownTypesAndPropertiesWarnAndSurvive) {
    or_throw(load(R"({"diorama": 1, "author": "x", "nodes": [
        {"type": "Dragon", "wings": 2, "position": [1, 0, 0], "effects": [{"type": "Confetti", "heat": [1]}], "children": [
            {"type": "Cube", "bevel": 0.5, "material": {"gloss": 3, "texture": {"uv_set": 1, "blur": true}}, "behaviors": [{"type": "Spin", "wobble": null}]}]}]})"));
    EXPECT_EQ(log.messages.size(), 7);
    EXPECT_TRUE(is_near(scene.root().bounds().center(), {1, 0, 0}));
    const std::string text = save_and_load();
    for (const char* kept :
         {R"("author": "x")", R"("type": "Dragon", "wings": 2)", R"("effects": [{"type": "Confetti", "heat": [1]}])",
          R"("bevel": 0.5)", R"("gloss": 3)", R"({"uv_set": 1, "blur": true})", R"("wobble": null)"}) {
        EXPECT_THAT(text, HasSubstr(kept));
    }
}

TEST_F(SceneFiles, ErrorsNameTheLineAndLeaveTheSceneAsItWas) {
    const Node old = scene.add<Cube>();
    const std::string start = R"({"diorama": 1, "materials": {"new": {}}, "nodes": [{"type": "Cube"},)"
                              "\n";
    EXPECT_THAT(error_of(load(start + R"({"type": "Sphere", "radius": -1}]})")),
                HasSubstr("in.dio:2: Sphere.radius: must be above 0"));
    EXPECT_THAT(error_of(load(start + R"({"type": "Cube", "size": "big"}]})")), HasSubstr("in.dio:2: Cube.size"));
    EXPECT_THAT(error_of(load(start + R"({"type": "Proxy", "master": "nobody"}]})")),
                AllOf(HasSubstr("in.dio:2:"), HasSubstr("nobody")));
    EXPECT_THAT(error_of(load(start + R"({"type": "Model", "file": "gone.glb"}]})")),
                AllOf(HasSubstr("in.dio:2:"), HasSubstr("gone.glb")));
    EXPECT_THAT(error_of(load(start + R"({"type": "Cube", "material": "lost"}]})")), HasSubstr("lost"));
    EXPECT_THAT(error_of(load(start + R"({"type": "Cube" "size": 1}]})")), HasSubstr("in.dio:2:"));
    EXPECT_THAT(error_of(load(R"({"diorama": 2, "nodes": []})")), HasSubstr("version 2"));
    EXPECT_THAT(error_of(load(R"({"nodes": []})")), HasSubstr("no Diorama scene"));
    EXPECT_THAT(scene.root().descendants(), ElementsAre(old));
    EXPECT_THAT(scene.material_names(), IsEmpty());
}

TEST_F(SceneFiles, PathsStayRightWhenTheFileIsSavedElsewhere) {
    folder.write("maps/wood.png", "");
    or_throw(save_image(Image({1, 1}), folder / "maps/wood.png"));
    or_throw(load_nodes(
        R"({"type": "Cube", "material": {"texture": "maps\\wood.png"}}, {"type": "Cube", "material": {"texture": "gone.png"}})"));
    std::filesystem::create_directory(folder / "other");
    EXPECT_THAT(save_and_load("other/a.dio"),
                AllOf(HasSubstr(R"("texture": "../maps/wood.png")"), HasSubstr(R"("texture": "../gone.png")")));
    EXPECT_TRUE(scene.root().children()[0].material().texture.usable());
}

TEST_F(SceneFiles, AssetsWithNoFileAreStoredOnceAndStayShared) {
    const Image pixels({3, 1}, {9, 8, 7, 6});
    const SharedMesh mesh = Mesh{.positions = {{0, 0, 0}, {0.1, 0, 0}},
                                 .attributes = {{"heat", {Vec4(1), Vec4(2)}}},
                                 .topology = Topology::lines};
    scene.define_material("skin", {.texture = {share(pixels)}});
    for (int count = 0; count < 2; ++count) scene.add<Geometry>({mesh}).use_material("skin");
    scene.add<Camera>().attach<PostEffect>({make_shader("quote\"", "line\nline")});
    save_and_load();
    const std::vector<Node> nodes = scene.root().children();
    EXPECT_EQ(nodes[0].mesh()->data(), mesh->data());
    EXPECT_EQ(nodes[0].mesh().get(), nodes[1].mesh().get());
    EXPECT_EQ(nodes[1].material().texture.image->image, pixels);
    EXPECT_EQ(nodes[2].attached<PostEffect>()->shader->code, "line\nline");
    scene.define_material("skin", {.color = colors::red});
    EXPECT_EQ(nodes[0].material().color, colors::red);
}

TEST_F(SceneFiles, FunctionsCannotBeSavedAndSaySo) {
    scene.add<Cube>().on_update([](Node&, const Tick&) {});
    or_throw(scene.save(folder / "a.dio"));
    EXPECT_THAT(log.messages, ElementsAre(HasSubstr("left out")));
}

struct Cached {
    float size = 1;
    std::optional<int> unlisted{};

    static void describe(PropertyList<Cached>& list) {
        list.name("Cached");
        list.add("position", &Cached::size);
    }
};

Mesh make_mesh(const Cached& cached) { return make_mesh(Cube{Vec3(cached.size)}); }

TEST(Types, FieldsThatAreNoPropertiesAreNeverShared) {
    Scene scene;
    scene.add<Cached>({.unlisted = 1});
    EXPECT_EQ(scene.add<Cached>({.unlisted = 2}).get().unlisted, 2);
}

TEST(Types, APropertyCannotHaveANameThatAllNodesHave) {
    EXPECT_THAT(error_of([] { register_type<Cached>(); }), HasSubstr("Cached.position"));
}

}  // namespace
}  // namespace dio
