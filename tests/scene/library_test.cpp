#include "support/support.h"

namespace dio {
namespace {

class Library : public Studio {
protected:
    void paint(const std::string& name, const Color& color) const {
        folder.write(name, "");
        or_throw(save_image(Image({1, 1}, to_rgba8(color)), folder / name));
    }
    static Rgba8 texel_of(const Scene& owner, std::string_view name) {
        return owner.find_material(name).value_or(Material{}).texture.image->image.at(0, 0);
    }

    Folder folder;
    LogCapture log;
};

TEST_F(Library, IndicesFollowTheOrderOfDefinitionThroughFiles) {
    scene.define_material("zinc", flat(colors::red));
    scene.define_material("amber", flat(colors::green));
    scene.define_material("zinc", flat(colors::blue));
    const Node card = add_card({});
    card.use_material(0);
    EXPECT_EQ(card.used_material(), "zinc");
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::blue));
    EXPECT_EQ(scene.find_material(1), scene.find_material("amber"));
    EXPECT_FALSE(scene.find_material(2));
    EXPECT_THAT(error_of([&] { card.use_material(2); }), HasSubstr("has 2 materials, and so no number 2"));
    for (const std::string name : {"a.dio", "a.materials"}) {
        or_throw(scene.save(folder / name));
        Scene loaded;
        or_throw(loaded.load(folder / name));
        EXPECT_THAT(loaded.material_names(), ElementsAre("zinc", "amber"));
    }
}

TEST_F(Library, ALinkNeverHidesALocalEdit) {
    scene.define_material("team", flat(colors::red));
    const Node edited = add_card({}, {-2, 0, 0});
    const Node linked = add_card({}, {2, 0, 0});
    edited.use_material("team");
    linked.use_material("team");
    edited.set(&Material::color, colors::green);
    EXPECT_EQ(edited.used_material(), "");
    EXPECT_TRUE(is_color(seen_at(-2, 0), colors::green));
    EXPECT_TRUE(is_color(seen_at(2, 0), colors::red));

    // Nor does it after a round through a file, or when the library changes.
    or_throw(scene.save(folder / "a.dio"));
    edited.remove();
    linked.remove();
    or_throw(scene.load(folder / "a.dio"));
    or_throw(scene.load_materials(folder.write("a.materials", "material team { color blue; unlit }")));
    EXPECT_TRUE(is_color(seen_at(-2, 0), colors::green));
    EXPECT_TRUE(is_color(seen_at(2, 0), colors::blue));
}

TEST_F(Library, ImagesAreSoughtBesideTheScriptAndThenInItsPathsInOrder) {
    paint("scripts/near.png", colors::red);
    paint("first/near.png", colors::green);
    paint("first/both.png", colors::green);
    paint("second one/both.png", colors::blue);
    paint("second one/far.png", colors::blue);
    scene.add_texture_path(folder / "first");
    or_throw(scene.load_materials(folder.write("scripts/a.materials", R"(material near { texture near.png }
        material both { texture both.png }
        material far { texture far.png }
        Texture_Path ..\second one)")));
    EXPECT_EQ(texel_of(scene, "near"), to_rgba8(colors::red));
    EXPECT_EQ(texel_of(scene, "both"), to_rgba8(colors::green));
    EXPECT_EQ(texel_of(scene, "far"), to_rgba8(colors::blue));
    EXPECT_THAT(log.messages, IsEmpty());
    EXPECT_EQ(or_throw(scene.load_texture("far.png"))->file, folder / "second one/far.png");
    EXPECT_THAT(error_of(scene.load_texture("none.png")), HasSubstr("none.png"));

    for (const std::string name : {"a.dio", "a.materials"}) {
        or_throw(scene.save(folder / name));
        Scene loaded;
        or_throw(loaded.load(folder / name));
        EXPECT_THAT(loaded.texture_paths(), ElementsAre(folder / "first", folder / "second one")) << name;
    }
}

TEST_F(Library, AFailedLoadAddsNoPaths) {
    EXPECT_FALSE(scene.load(folder.write("a.materials", "texture_path x\nmaterial a { roughness 9 }")));
    EXPECT_FALSE(scene.load(folder.write("a.dio", R"({"diorama": 1, "texture_paths": ["x"], "nodes": [{}]})")));
    EXPECT_THAT(scene.texture_paths(), IsEmpty());
}

}  // namespace
}  // namespace dio
