#include "support/support.h"

namespace dio {
namespace {

class Finished : public Studio {
protected:
    void light_evenly(float level) { settings.environment = make_environment(HdrImage({16, 8}, Vec3(level))); }
    static Color gray(double linear) { return from_linear({linear, linear, linear, 1}); }
};

TEST_F(Finished, NoFinishAddsOrLosesLightInAWhiteFurnace) {
    light_evenly(0.5F);
    settings.show_environment = true;
    const Node ball = scene.add<Sphere>({.radius = 4});
    const Color white = colors::white;
    for (const Material& material :
         {Material{.color = white, .ior = 2.4F}, Material{.color = white, .reflectance = Reflectance{.weight = 0.3F}},
          Material{.color = white, .clear_coat = ClearCoat{.roughness = 0.2F}},
          Material{.color = white, .sheen = Sheen{}},
          Material{.color = white, .transmission = Transmission{.thickness = 1}},
          Material{.color = white, .metallic = 1, .anisotropy = Anisotropy{}}}) {
        ball.set_material(material);
        const Image image = picture();
        for (const Rgba8 pixel : image.pixels()) ASSERT_TRUE(is_color(pixel, gray(0.5), 2));
    }
}

TEST_F(Finished, TheIndexOfRefractionAndTheTintSetTheReflectanceByFresnel) {
    // A lamp on the axis of a black card, whose GGX peak is F / (4 alpha^2).
    scene.add<Light>({.kind = LightKind::parallel});
    const Node card = add_card({.color = colors::black, .roughness = 0.5F, .ior = 2});
    EXPECT_TRUE(is_color(seen_at(0, 0), gray(4.0 / 9)));
    card.set(&Material::reflectance, Reflectance{.weight = 0.5F, .tint = {2, 1, 0}});
    EXPECT_TRUE(is_color(seen_at(0, 0), from_linear({4.0 / 9, 2.0 / 9, 0, 1})));
    card.set_material(
        {.color = colors::black, .reflectance = Reflectance{.weight = 0}, .clear_coat = ClearCoat{.roughness = 0.5F}});
    EXPECT_TRUE(is_color(seen_at(0, 0), gray(0.16)));
}

TEST_F(Finished, AVolumeAbsorbsByBeersLawAndBendsBySnells) {
    const Transmission volume{
        .thickness = 2, .attenuation_color = from_linear({0.5, 1, 1, 1}), .attenuation_distance = 2};
    const Material glass{
        .color = colors::white, .roughness = 0, .reflectance = Reflectance{.weight = 0}, .transmission = volume};
    scene.add<Light>({.intensity = 0});
    add_card(flat(colors::white), {4, 0, -3}, 8);
    const Node pane = add_card(glass, DVec3(0), 3);
    pane.set_scale(2);
    EXPECT_TRUE(is_color(seen_at(1, 0), from_linear({0.25, 1, 1, 1})));

    // The ray is turned by 45 degrees less asin(sin 45 / 1.5), and goes on for four meters.
    pane.turn(45);
    const double shift = 4 * std::sin(pi / 4 - std::asin(std::sin(pi / 4) / 1.5));
    EXPECT_TRUE(is_color(seen_at(shift - 0.2, 0), colors::black));
    EXPECT_GT(seen_at(shift + 0.2, 0).g, 250);
}

TEST_F(Finished, AnisotropyStretchesAHighlightAlongItsDirection) {
    scene.add<Light>({.intensity = 0.2F}, {.position = {0, 0, 4}});
    const Node card =
        add_card({.metallic = 1, .roughness = 0.3F, .anisotropy = Anisotropy{.strength = 0.8F}}, DVec3(0), 10);
    EXPECT_GT(seen_at(3, 0).r, 4 * seen_at(0, 3).r);
    card.set(&Material::anisotropy, Anisotropy{.strength = 0.8F, .rotation = 45});
    EXPECT_GT(seen_at(2, 2).r, 4 * seen_at(-2, 2).r);
}

TEST_F(Finished, AQuarterWaveFilmCancelsItsColorAndAHalfWaveOneDoesNot) {
    light_evenly(10);
    // The ideal coating of glass has the root of its index.
    const float index = std::sqrt(1.5F);
    const auto green_at = [&](float waves) {
        const Node card = add_card({.color = colors::black,
                                    .roughness = 0,
                                    .iridescence = Iridescence{.ior = index, .thickest = waves * 550 / index}});
        const float green = to_linear(to_color(seen_at(0, 0))).g / 10;
        card.remove();
        return green;
    };
    EXPECT_NEAR(green_at(0.25F), 0, 0.003);
    EXPECT_NEAR(green_at(0.5F), 0.04, 0.003);
}

TEST_F(Finished, GltfKeepsEveryFinishAndOffersItsVariants) {
    const Folder folder;
    const Material material{
        .color = colors::white,
        .ior = 1.25F,
        .reflectance = Reflectance{.weight = 0.5F, .tint = {2, 1, 0}},
        .clear_coat = ClearCoat{.roughness = 0.25F},
        .sheen = Sheen{.color = colors::black},
        .transmission = Transmission{.thickness = 2, .attenuation_color = colors::black, .attenuation_distance = 3},
        .anisotropy = Anisotropy{},
        .iridescence = Iridescence{.thinnest = 50}};
    add_card(material);
    or_throw(scene.save(folder / "a.gltf"));
    EXPECT_THAT(folder.read("a.gltf"),
                AllOf(HasSubstr(R"("clearcoatRoughnessFactor": 0.25)"), HasSubstr(R"("attenuationDistance": 3)")));
    Material loaded = or_throw(load_model(folder / "a.gltf"))->materials.front();
    loaded.color = material.color;
    EXPECT_EQ(loaded, material);

    const auto file = folder.write("b.gltf", R"({"asset": {"version": "2.0"},
        "extensions": {"KHR_materials_variants": {"variants": [{"name": "Day"}, {"name": "Night"}]}},
        "materials": [{"name": "usual"}, {"name": "dark"}], "nodes": [{"mesh": 0}],
        "accessors": [{"componentType": 5126, "count": 3, "type": "VEC3"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0,
            "extensions": {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [1]}]}}}]}]})");
    const auto name_in = [&](const std::string& variant) {
        const SharedModel model = or_throw(load_model(file, variant));
        return model->material_of(model->nodes.back()).name;
    };
    EXPECT_EQ(name_in(""), "usual");
    EXPECT_EQ(name_in("Day"), "usual");
    EXPECT_EQ(name_in("night"), "dark");
    EXPECT_THAT(error_of(load_model(file, "dusk")), HasSubstr("Day, Night"));
}

}  // namespace
}  // namespace dio
