#include "support/support.h"

namespace dio {
namespace {

class MaterialScripts : public testing::Test {
protected:
    MaterialScripts() { or_throw(save_image(Image({2, 2}, {9, 8, 7}), folder / "old wood.png")); }

    std::string load(std::string text) {
        return error_of(scene.load_materials(folder.write("a.materials", std::move(text))));
    }
    [[nodiscard]] Material material(std::string_view name) const { return scene.find_material(name).value(); }

    Folder folder;
    Scene scene;
};

TEST_F(MaterialScripts, DefineMaterialsAndRedefineThemForTheirNodes) {
    folder.write("stripes.glsl", "void shade(inout Surface surface) {}");
    ASSERT_EQ(load(R"(
        # The floor.
        material wood {
            color #FF8000   # Orange.
            texture old wood.png { scale 4 2; wrap_u clamp }
            double_sided
            layers { texture "old wood.png"; mode add }
            layers { mapping sphere }
        }
        material "dark wood" like wood {
            texture { rotation 90 }
            layers none
            back { color red }
            shader stripes.glsl
        })"),
              "");
    const SharedImage image = or_throw(load_image(folder / "old wood.png"));
    Material expected{.color = rgb(0xFF8000), .double_sided = true, .name = "wood"};
    expected.texture = {.image = image, .wrap_u = Wrap::clamp, .scale = {4, 2}};
    expected.layers = {{.texture = {image}, .mode = LayerMode::add}, {.mapping = Mapping::sphere}};
    EXPECT_EQ(material("wood"), expected);

    expected.name = "dark wood";
    expected.texture.rotation = 90;
    expected.layers.clear();
    expected.back = {.color = colors::red};
    expected.shader = material("dark wood").shader;
    EXPECT_EQ(material("dark wood"), expected);
    EXPECT_EQ(expected.shader->code, "void shade(inout Surface surface) {}");

    const Node cube = scene.add<Cube>();
    cube.use_material("wood");
    or_throw(scene.load(folder.write("b.MATERIALS", "material wood { metallic 1 }")));
    EXPECT_EQ(cube.material(), (Material{.metallic = 1, .name = "wood"}));
}

TEST_F(MaterialScripts, ReadAsPeopleTypeThem) {
    for (const char* text :
         {"material a {\ncolor 1 0.5 0\nroughness 0.25\nunlit true\n}",
          "\xEF\xBB\xBFMATERIAL a\r\n{\r\n\tColor = (1, .5, 0);\r\n\r\nRoughness: 25e-2\r\nUNLIT On\r\n}\r\n",
          "material 'a' {\rcolor 1 0,5 0 // Warm.\rroughness 0,25 /* or\rso */\runlit}",
          "material a{color=1,0.5,0;roughness\xC2\xA0+0.25;unlit yes};"}) {
        ASSERT_EQ(load(text), "") << text;
        EXPECT_EQ(material("a"), (Material{.color = colors::orange, .roughness = 0.25F, .unlit = true, .name = "a"}));
        scene.clear();
    }
}

TEST_F(MaterialScripts, AnErrorGivesTheLineAndChangesNothing) {
    scene.define_material("good", {.metallic = 1});
    for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
             {"roughness 2", "Material.roughness: must be at most 1, not 2"},
             {"roughnes 1", "Material has no property \"roughnes\""},
             {"metallic", "Material.metallic: the value is missing"},
             {"metallic 1 roughness 0", "Material.metallic: expected a number"},
             {"metallic 1; metallic 0", "metallic is already set on line 3"},
             {"color #12345", "Material.color: expected #RRGGBB"},
             {"texture { wrap_u twist }", "Texture.wrap_u: expected one of repeat"},
             {"texture { scale 1 }", "Texture.scale: expected a list of 2 numbers"},
             {"texture \"a.png", "this quote is never closed"},
             {"shader lost.glsl", "Material.shader: the file \"lost.glsl\" is missing"},
             {"back red", "expected { and the fields"},
             {"material c {}", "a } is missing"},
             {"} material good {", "the material \"good\" is already defined on line 1"},
             {"} material c like d {", "no material above or in the library is named \"d\""},
             {"a{a{a{a{a{a{a{a{a{a{a{a{a{a{a{a{a{", "blocks nest 16 deep at most"}}) {
        EXPECT_THAT(load("material good {}\r\nmaterial b {\r\n" + line + "\r\n}"),
                    HasSubstr("a.materials:3: " + cause));
    }
    EXPECT_THAT(load("\nmaterial b {\nunlit\n"), HasSubstr("a.materials:2: the { of \"material\" is never closed"));
    EXPECT_THAT(load(""), HasSubstr("a.materials: the file is empty"));
    EXPECT_THAT(scene.material_names(), ElementsAre("good"));
    EXPECT_EQ(material("good").metallic, 1);
}

/// A value that is in range and not the default, for every property however deep.
Value unusual_value(const PropertyShape& shape, const Range& range, const Value& usual) {
    if (shape.kind == PropertyKind::list) return {Value::List(2, unusual_value(*shape.element, range, {}))};
    if (shape.kind == PropertyKind::record) {
        Value::Record members;
        for (const auto& field : shape.fields->properties)
            members.push_back(
                {field->name(), unusual_value(field->shape(), field->range(), field->get(*shape.fields->defaults))});
        return {std::move(members)};
    }
    if (shape.kind == PropertyKind::choice) return {std::string(shape.choices.back())};
    if (shape.kind == PropertyKind::integer) return {std::min(range.at_most, 7.0)};
    if (shape.kind == PropertyKind::number) return {std::max(range.at_least, 0.0) + 1.0 / 3};
    if (const auto* flag = usual.get_if<bool>()) return {!*flag};
    if (const auto* list = usual.get_if<Value::List>()) return {Value::List(list->size(), {1.0 / 7})};
    return usual;
}

TEST_F(MaterialScripts, SavingKeepsEveryProperty) {
    auto full = from_value<Material>(unusual_value(shape_of<Material>(), {}, {}));
    full.name = "say \"none\" {#1}";
    full.texture.image = or_throw(load_image(folder / "old wood.png"));
    scene.define_material(full.name, full);
    const SharedImage pixels = share(Image({3, 1}, {1, 2, 3, 4}));
    const SharedShader shader = make_shader("mine", "#define A \"\\\"\n// }\n");
    scene.define_material("none",
                          {.texture = {pixels}, .emissive_texture = {pixels}, .back = BackSide{}, .shader = shader});
    or_throw(scene.save_materials(folder / "a.materials"));

    scene.clear();
    EXPECT_THAT(or_throw(scene.load_materials(folder / "a.materials")), ElementsAre(full.name, "none"));
    EXPECT_EQ(material(full.name), full);
    const Material embedded = material("none");
    EXPECT_EQ(embedded.texture.image->image, pixels->image);
    EXPECT_EQ(embedded.texture, embedded.emissive_texture);
    EXPECT_EQ(embedded.back, BackSide{});
    EXPECT_EQ(embedded.shader->name, "mine");
    EXPECT_EQ(embedded.shader->code, shader->code);
}

TEST_F(MaterialScripts, TextThatIsNotUtf8IsRefusedOutsideComments) {
    EXPECT_THAT(load("\nmaterial \xE4\xE5\xF0 { color red }"), HasSubstr("a.materials:2: the text is not UTF-8"));
    EXPECT_EQ(load("# \xE4\xE5\xF0\nmaterial \xC3\xA4 { color red }"), "");
}

TEST_F(MaterialScripts, ATexturePathMayBeInAnyLetterCase) {
    const std::string png = folder.read("old wood.png");
    const std::filesystem::path wanted = folder.write("Art/Tex/a.tga", png);
    folder.write("scripts/a.png", png);
    for (const std::string path : {"..\\ART\\tex", "../art/TEX/"}) {
        scene.clear();
        or_throw(
            scene.load(folder.write("scripts/a.materials", "texture_path " + path + "\nmaterial m { texture a.tga }")));
        EXPECT_TRUE(std::filesystem::equivalent(material("m").texture.image->file, wanted)) << path;
    }
}

}  // namespace
}  // namespace dio
