#include "support/support.h"

namespace dio {
namespace {

class HotReload : public Studio {
protected:
    /// Two writes can fall into one tick of the file system's clock, so each gets a later time by hand.
    std::filesystem::path stamp(const std::string& name) {
        std::filesystem::last_write_time(folder / name,
                                         std::filesystem::file_time_type::clock::now() + std::chrono::hours(++writes));
        return folder / name;
    }
    std::filesystem::path write(const std::string& name, const std::string& text) {
        folder.write(name, text);
        return stamp(name);
    }

    Folder folder;
    LogCapture log;
    int writes = 0;
};

TEST_F(HotReload, AChangedTextureShowsAndABrokenOneKeepsTheLast) {
    const auto paint = [&](const Color& color) {
        or_throw(save_image(Image({1, 1}, to_rgba8(color)), folder / "a.png"));
        return stamp("a.png");
    };
    add_card({.color = colors::white, .texture = {or_throw(load_image(paint(colors::red)))}, .unlit = true});
    FileWatcher watcher(scene);
    view.draw();
    EXPECT_EQ(watcher.poll(), 0);
    paint(colors::green);
    EXPECT_EQ(watcher.poll(), 1);
    EXPECT_TRUE(view.out_of_date());
    write("a.png", "half a file");
    EXPECT_EQ(watcher.poll(), 0);
    EXPECT_EQ(watcher.poll(), 0);
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::green));
    EXPECT_THAT(log.messages, ElementsAre(HasSubstr("a.png")));
}

TEST_F(HotReload, AShaderThatNoLongerCompilesKeepsTheLastThatDid) {
    const auto shade = [&](const std::string& color) {
        return write("a.glsl", "void shade(inout Surface s) { s.color.rgb = " + color + "; }");
    };
    add_card({.unlit = true, .shader = or_throw(load_shader(shade("vec3(1, 0, 0)")))});
    FileWatcher watcher(scene);
    shade("vec3(0, 1, 0)");
    watcher.poll();
    shade("typo");
    watcher.poll();
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::green));
    EXPECT_THAT(log.messages, ElementsAre(HasSubstr("a.glsl")));

    or_throw(scene.save(folder / "a.dio"));
    EXPECT_THAT(folder.read("a.dio"), HasSubstr(R"("shader": "a.glsl")"));
    EXPECT_THAT(or_throw(scene.load(folder / "a.dio")).back().material().shader->code, HasSubstr("typo"));
}

TEST_F(HotReload, AModelGetsItsNewPartsAndKeepsItsPlace) {
    const auto model = [&](const std::string& height) {
        return write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 " + height + " 0\nf 1 2 3\n");
    };
    const Node node = scene.add<Model>({model("1")}, {.position = {0, 10, 0}});
    FileWatcher watcher(scene);
    model("2");
    watcher.poll();
    model("oops");
    watcher.poll();
    EXPECT_EQ(node.bounds().max.y, 12);
}

TEST_F(HotReload, ASceneFileReplacesItsOwnNodesAndMaterialsOnly) {
    const auto file = [&](const std::string& color, const std::string& type) {
        return write("a.dio", R"({"diorama": 1, "materials": {"m": {"color": )" + color +
                                  R"(}}, "nodes": [{"name": "a", "material": "m", "type": )" + type + "}]}");
    };
    or_throw(scene.load(file("[1, 0, 0]", R"("Cube")")));
    FileWatcher watcher(scene);
    file("[0, 1, 0]", R"("Sphere")");
    watcher.poll();
    file("[0, 0, 1]", R"("Sphere", "radius": -1)");
    watcher.poll();
    EXPECT_THAT(scene.root().children(), ElementsAre(camera, scene.find("a")));
    EXPECT_TRUE(scene.find("a").is<Sphere>());
    EXPECT_EQ(scene.find("a").material().color, colors::green);
}

TEST_F(HotReload, AMaterialScriptRepaintsItsUsersAsTheSceneIsStepped) {
    or_throw(scene.load_materials(write("a.materials", "material m {\nroughness 0.1\n}\n")));
    const Node card = add_card({});
    card.use_material("m");
    enable_hot_reload(scene);
    write("a.materials", "material m {\nroughness 0.9\n}\n");
    scene.step(0);
    EXPECT_EQ(card.material().roughness, 0.9F);
}

TEST_F(HotReload, AnImageInAnyPropertyShows) {
    const auto paint = [&](const Color& color) {
        or_throw(save_image(Image({8, 8}, to_rgba8(color)), folder / "a.png"));
        return stamp("a.png");
    };
    const SharedImage image = or_throw(load_image(paint(colors::red)));
    scene.add<HudSprite>({.image = image});
    const auto cube = scene.add<PaintedCube>({.front = {.color = colors::white, .texture = {image}, .unlit = true}});
    FileWatcher watcher(scene);
    paint(colors::green);
    EXPECT_EQ(watcher.poll(), 1);
    write("a.png", "half a file");
    EXPECT_EQ(watcher.poll(), 0);
    cube.set(&PaintedCube::size, Vec3(2));
    EXPECT_TRUE(is_color(picture().at(4, 4), colors::green));
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::green));
    EXPECT_THAT(log.messages, ElementsAre(HasSubstr("a.png")));
}

TEST_F(HotReload, AFontShowsAndABrokenOneKeepsTheLast) {
    const std::string fonts = "/usr/share/fonts/truetype/dejavu/";
    const Font font{.file = write("a.ttf", or_throw(read_file(fonts + "DejaVuSans.ttf")))};
    const auto sign = scene.add<FlatText>({.text = "I", .font = font, .size = 2048});
    FileWatcher watcher(scene);
    // The advances are those of the two fonts' tables.
    EXPECT_NEAR(sign.bounds().size().x, 604, 0.1);
    write("a.ttf", or_throw(read_file(fonts + "DejaVuSansMono.ttf")));
    EXPECT_EQ(watcher.poll(), 1);
    EXPECT_NEAR(sign.bounds().size().x, 1233, 0.1);
    write("a.ttf", "no font");
    EXPECT_EQ(watcher.poll(), 0);
    sign.set(&FlatText::text, "II");
    EXPECT_NEAR(sign.bounds().size().x, 2466, 0.1);
    EXPECT_THAT(log.messages, ElementsAre(HasSubstr("a.ttf")));
}

TEST_F(HotReload, AnOutlineShowsInAllTheShapesThatShareIt) {
    const auto circle = [&](const std::string& radius) {
        return write("a.dxf",
                     "0\nSECTION\n2\nENTITIES\n0\nCIRCLE\n10\n0\n20\n0\n40\n" + radius + "\n0\nENDSEC\n0\nEOF\n");
    };
    const Polygon disc{.file = circle("1")};
    const std::array<Node, 2> nodes{scene.add(disc), scene.add(disc)};
    FileWatcher watcher(scene);
    circle("3");
    EXPECT_EQ(watcher.poll(), 1);
    circle("wide");
    EXPECT_EQ(watcher.poll(), 0);
    for (const Node node : nodes) EXPECT_NEAR(node.bounds().max.x, 3, 0.01);
    EXPECT_THAT(log.messages, ElementsAre(HasSubstr("a.dxf")));
}

TEST_F(HotReload, AScriptThatNamesABadImageKeepsTheLastGoodOneUntilThatIsMended) {
    const auto script = [&](const std::string& image) {
        return write("a.materials", "material m { color white; unlit; texture " + image + " }");
    };
    or_throw(save_image(Image({1, 1}, to_rgba8(colors::red)), folder / "red.png"));
    or_throw(scene.load_materials(script("red.png")));
    add_card({}).use_material("m");
    FileWatcher watcher(scene);
    write("broken.png", "half a file");
    for (const std::string name : {"broken.png", "late.png"}) {
        script(name);
        watcher.poll();
        EXPECT_TRUE(is_color(seen_at(0, 0), colors::red));
        EXPECT_THAT(log.messages.back(), AllOf(HasSubstr(name), HasSubstr("last good image")));
    }
    or_throw(save_image(Image({1, 1}, to_rgba8(colors::green)), folder / "late.png"));
    watcher.poll();
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::green));
}

TEST_F(HotReload, ASavedSceneIsNoChangeAndItsFileStandsForAllThatWasSaved) {
    or_throw(scene.load(write("a.dio", R"({"diorama": 1, "nodes": [{"type": "Cube"}]})")));
    FileWatcher watcher(scene);
    const Node added = scene.add<Sphere>({}, {.name = "added"});
    or_throw(scene.save(folder / "." / "a.dio"));
    EXPECT_EQ(watcher.poll(), 0);
    EXPECT_EQ(scene.find("added"), added);
    const std::string saved = folder.read("a.dio");
    write("a.dio", saved + "\n");
    EXPECT_EQ(watcher.poll(), 1);
    or_throw(scene.save(folder / "a.dio"));
    EXPECT_EQ(folder.read("a.dio"), saved);
}

TEST_F(HotReload, AModelKeepsItsMaterialsWhileTheirFileIsLostOrBroken) {
    write("a.mtl", "newmtl m\nKd 1 0 0\n");
    const std::string triangle = "usemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    const Node model = scene.add<Model>({write("a.obj", "mtllib a.mtl\n" + triangle)});
    FileWatcher watcher(scene);
    const auto color_after_poll = [&] {
        watcher.poll();
        Color color;
        for (const Node part : model.descendants()) color = part.material().color;
        return color;
    };
    for (const char* text : {"", "newmtl m\nKd 1 x\n", "newmtl m\nKd x\n"}) {
        log.messages.clear();
        write("a.mtl", text);
        EXPECT_EQ(color_after_poll(), colors::red);
        EXPECT_THAT(log.messages, testing::Contains(AllOf(HasSubstr("a.mtl"), HasSubstr("last good"))));
    }
    std::filesystem::remove(folder / "a.mtl");
    EXPECT_EQ(color_after_poll(), colors::red);
    write("a.mtl", "newmtl m\nKd 0, 1, 0 # Green.\n");
    EXPECT_EQ(color_after_poll(), colors::green);
    std::filesystem::remove(folder / "a.mtl");
    write("b.mtl", "newmtl m\nKd 1 # White.\n");
    write("a.obj", "mtllib b.mtl\n" + triangle);
    EXPECT_EQ(color_after_poll(), colors::white);
}

TEST_F(HotReload, TheLastGoodShaderOutlastsAnEditOfTheFileThatNamesIt) {
    write("a.glsl", "void shade(inout Surface s) { s.color.rgb = vec3(0, 1, 0); }");
    const std::string text = R"({"diorama": 1, "materials": {"m": {"unlit": true, "shader": "a.glsl"}}})";
    or_throw(scene.load(write("a.dio", text)));
    add_card({}).use_material("m");
    FileWatcher watcher(scene);
    write("a.glsl", "typo");
    watcher.poll();
    write("a.dio", text);
    watcher.poll();
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::green));
}

TEST_F(HotReload, AnImageThatAppearsInATexturePathShows) {
    or_throw(scene.load(write("a.materials", "texture_path far\nmaterial m { color white; unlit; texture a.png }")));
    add_card({}).use_material("m");
    FileWatcher watcher(scene);
    write("far/a.png", "half a file");
    EXPECT_EQ(watcher.poll(), 0);
    or_throw(save_image(Image({1, 1}, to_rgba8(colors::green)), folder / "far/a.png"));
    watcher.poll();
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::green));
    EXPECT_EQ(watcher.poll(), 0);
}

TEST_F(HotReload, AMaterialFollowsItsBaseInAnotherScript) {
    or_throw(scene.load(write("z.materials", "material m { roughness 0.1 }")));
    or_throw(scene.load(write("b.materials", "material n like m {}")));
    or_throw(scene.load(write("a.materials", "material o like n {}")));
    FileWatcher watcher(scene);
    write("z.materials", "material m { roughness 0.9 }");
    watcher.poll();
    EXPECT_EQ(scene.find_material("o").value_or(Material{}).roughness, 0.9F);
}

}  // namespace
}  // namespace dio
