#include "support/support.h"

namespace dio {
namespace {

class Models : public testing::Test {
protected:
    Models() { write_cart("wheel"); }

    void write_cart(const std::string& wheel_name) {
        Scene cart;
        const Node body = cart.add<Cube>({}, {.name = "body", .position = {4, 0, 0}});
        body.set_material({.color = colors::red, .roughness = 1, .name = "paint"});
        body.add<Cube>({}, {.name = wheel_name, .position = {0, -2, 0}})
            .set_material({.color = colors::black, .name = "rubber"});
        or_throw(cart.save(file));
    }
    void save_and_load() {
        or_throw(scene.save(folder / "a.dio"));
        scene.clear();
        or_throw(scene.load(folder / "a.dio"));
    }

    Folder folder;
    std::filesystem::path file = folder / "cart.glb";
    Scene scene;
};

TEST_F(Models, ShareMeshesButNotChanges) {
    const Node first = scene.add<Model>({file});
    const Node second = scene.add<Model>({file});
    EXPECT_EQ(first.find("wheel").mesh().get(), second.find("wheel").mesh().get());
    first.find("wheel").remove();
    EXPECT_EQ(summarize(first).triangles, 12);
    EXPECT_EQ(summarize(second).triangles, 24);
}

TEST_F(Models, RaysNameTheModelAndThePart) {
    const Node model = scene.add<Model>({file});
    const Hit hit = scene.cast({{4, -2, 5}}).value_or(Hit{});
    EXPECT_EQ(hit.node, model);
    EXPECT_EQ(hit.part, model.find("wheel"));
}

TEST_F(Models, CanBeCenteredAndTurnedInsideOut) {
    const Node model = scene.add<Model>({.file = file, .centered = true, .flip_normals = true});
    EXPECT_TRUE(is_near(model.bounds().max, {0.5, 1.5, 0.5}));
    EXPECT_TRUE(is_near(scene.cast({{0, 1, 5}}).value_or(Hit{}).normal, {0, 0, -1}));
}

TEST_F(Models, TakeAMaterialOfTheirOwnAndGoBackToTheFiles) {
    const Node model = scene.add<Model>({file});
    model.set_material({.color = colors::blue});
    EXPECT_EQ(model.find("wheel").material().color, colors::blue);
    model.reset_material();
    model.set(&Material::metallic, 1);
    EXPECT_TRUE(is_color(to_rgba8(model.find("body").material().color), colors::red));
    EXPECT_EQ(model.find("body").material().metallic, 1);
}

TEST_F(Models, ExistingNamesWinInTheLibraryWhichThenStaysLive) {
    scene.define_material("paint", {.color = colors::green});
    const Node model = scene.add<Model>({.file = file, .use_library = true});
    EXPECT_THAT(scene.material_names(), ElementsAre("paint", "rubber"));
    EXPECT_EQ(model.find("body").material().color, colors::green);
    scene.define_material("rubber", {.color = colors::white});
    EXPECT_EQ(model.find("wheel").material().color, colors::white);
}

TEST_F(Models, KeepTheirPartsWhenAnotherFileFailsToLoad) {
    const auto model = scene.add<Model>({file});
    const Node lamp = model.find("wheel").add<Light>();
    EXPECT_THAT(error_of([&] { model.set(&Model::file, folder / "none.glb"); }), HasSubstr("none.glb"));
    EXPECT_EQ(model.get().file, file);
    EXPECT_EQ(lamp.parent(), model.find("wheel"));
    model.set(&Model::file, "");
    EXPECT_THAT(model.descendants(), ElementsAre(lamp));
}

TEST_F(Models, ChangesToPartsAreSavedAndNothingElseIs) {
    const Node model = scene.add<Model>({file});
    model.find("body").set(&Material::color, colors::blue);
    model.find("body").add<Light>({}, {.name = "lamp"});
    model.find("wheel").remove();
    save_and_load();
    EXPECT_THAT(folder.read("a.dio"),
                AllOf(HasSubstr(R"({"part": "body", "material": {"color": [0, 0, 1]})"), Not(HasSubstr("positions"))));
    EXPECT_EQ(scene.find("body").material().roughness, 1);
    EXPECT_EQ(scene.find("lamp").parent(), scene.find("body"));
    EXPECT_FALSE(scene.find("wheel"));
}

TEST_F(Models, APartThatWasTakenOutIsSavedWhole) {
    scene.add<Model>({file}).find("wheel").set_parent(scene.root(), Keep::world_transform);
    save_and_load();
    EXPECT_EQ(summarize(scene.root()).triangles, 24);
    EXPECT_EQ(scene.find("wheel").parent(), scene.root());
    EXPECT_TRUE(is_near(scene.find("wheel").bounds().center(), {4, -2, 0}));
}

TEST_F(Models, ChangesToAPartThatTheFileHasLostAreKept) {
    scene.add<Model>({file}).find("wheel").add<Light>({}, {.name = "lamp"});
    save_and_load();
    const std::string saved = folder.read("a.dio");
    write_cart("a wheel by another name");
    const LogCapture log;
    scene.clear();
    or_throw(scene.load(folder / "a.dio"));
    EXPECT_THAT(log.messages, ElementsAre(HasSubstr("wheel")));
    save_and_load();
    EXPECT_EQ(folder.read("a.dio"), saved);
}

}  // namespace
}  // namespace dio
