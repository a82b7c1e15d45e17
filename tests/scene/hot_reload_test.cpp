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

}  // namespace
}  // namespace dio
