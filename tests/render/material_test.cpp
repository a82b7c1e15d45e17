#include "support/support.h"

namespace dio {
namespace {

SharedImage solid(const Color& color) { return share(Image({4, 4}, to_rgba8(color))); }
Color of_linear(const Vec3& linear) { return from_linear({linear, 1}); }

using Materials = Studio;

TEST_F(Materials, PhongAddsAmbientDiffuseAndAHighlight) {
    add_card({.color = of_linear({0.5, 0, 0}),
              .shading = Shading::phong,
              .specular = of_linear({0, 0.8, 0}),
              .shininess = 4,
              .ambient = of_linear(Vec3(0.5))});
    // The light is 60 degrees off, so the half vector is 30 degrees off.
    scene.add<Light>(
        {.kind = LightKind::parallel, .direction = {std::numbers::sqrt3, 0, -1}, .ambient = of_linear(Vec3(0.4F))});
    EXPECT_TRUE(is_color(seen_at(0, 0), of_linear({0.5 * 0.5 + 0.5 * 0.5 * 0.4, 0.8 * 9 / 16, 0})));
}

TEST_F(Materials, BacksHaveColorsOfTheirOwnOrStayCulled) {
    const Node card = add_card({.color = colors::red, .back = {{.color = colors::green}}, .unlit = true});
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::red));
    card.turn(180);
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::green));
    settings.face_culling = false;
    card.set_material({.always_cull = true});
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::black));
}

TEST_F(Materials, BlendByAddingOrByChosenFactors) {
    settings.background = {0.5, 0.5, 0.2};
    const Node card = add_card({.color = {0.4, 0, 1, 0.5}, .alpha = AlphaMode::add, .unlit = true});
    EXPECT_TRUE(is_color(seen_at(0, 0), {0.7, 0.5, 0.7}));
    card.set_material({.color = {0.4, 0, 1}, .alpha = AlphaMode::custom, .unlit = true});
    EXPECT_TRUE(is_color(seen_at(0, 0), {0.2, 0, 0.2}));
}

TEST_F(Materials, CanIgnoreDepthAndFog) {
    settings.fog = {.mode = FogMode::linear, .color = colors::blue, .end = 1};
    add_card({.color = colors::red, .unlit = true, .fog = false, .depth_test = false}, {0, 0, -3});
    add_card(flat({0, 1, 0, 0.9F}), {0, 0, 1}, 4);
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::red));
    EXPECT_TRUE(is_color(seen_at(1.5, 0), {0, 0, 0.9F}));
}

TEST_F(Materials, DrawOnlyEdgesOrCorners) {
    const Node card =
        add_card({.color = colors::red, .unlit = true, .fill = Fill::lines, .line_width = 2}, DVec3(0), 6);
    EXPECT_TRUE(is_color(seen_at(3, 1), colors::red));
    EXPECT_TRUE(is_color(seen_at(1.5, 0), colors::black));
    card.set_material({.color = colors::red, .unlit = true, .fill = Fill::points, .point_size = 4});
    EXPECT_EQ(count_pixels(picture(), colors::red), 4 * 16);
}

TEST_F(Materials, CrossingTransparentSurfacesBlendRightlyWhenPeeled) {
    add_card(flat(colors::blue), {0, 0, -4}, 10);
    add_card(flat({1, 0, 0, 0.5}), DVec3(0), 8).turn(30);
    add_card(flat({0, 1, 0, 0.5}), DVec3(0), 8).turn(-30);
    add_card(flat(colors::white), {0, 3, 4});
    for (const auto& [samples, layers] : {std::pair(1, 2), std::pair(4, 5)}) {
        settings.samples = samples;
        settings.transparent_layers = layers;
        EXPECT_TRUE(is_color(seen_at(-2, 0), {0.5, 0.25, 0.25}, 2));
        EXPECT_TRUE(is_color(seen_at(2, 0), {0.25, 0.5, 0.25}, 2));
        EXPECT_TRUE(is_color(seen_at(0.5, 3), colors::white));
    }
}

class TextureLayers : public Studio {
protected:
    void show(std::vector<TextureLayer> layers) {
        card.set_material({.color = of_linear({0.5, 0.25, 0}), .unlit = true, .layers = std::move(layers)});
    }
    /// Red, green, blue and white, in rows from the top left.
    static Texture quarters() {
        Image image({2, 2}, to_rgba8(colors::white));
        image.at(0, 0) = to_rgba8(colors::red);
        image.at(1, 0) = to_rgba8(colors::green);
        image.at(0, 1) = to_rgba8(colors::blue);
        return {.image = share(image), .filter = Filter::nearest};
    }
    static Texture column(std::initializer_list<Color> colors) {
        std::vector<Image> squares;
        for (const Color& color : colors) squares.emplace_back(Size{2, 2}, to_rgba8(color));
        return {.image = share(stacked(squares)), .filter = Filter::nearest};
    }

    Node card = add_card({}, DVec3(0), 8);
};

TEST_F(TextureLayers, EachModeFollowsItsFormula) {
    const SharedImage texel = solid(from_linear({0.5, 0, 0.25, 0.6}));
    for (const auto& [mode, expected] : {std::pair(LayerMode::modulate, Vec3(0.25, 0, 0)),
                                         {LayerMode::replace, {0.5, 0, 0.25}},
                                         {LayerMode::decal, {0.5, 0.1, 0.15}},
                                         {LayerMode::add, {1, 0.25, 0.25}},
                                         {LayerMode::blend, {0.75, 0.25, 0.25}}}) {
        show({{.texture = {texel}, .mode = mode, .blend_color = colors::white}});
        EXPECT_TRUE(is_color(seen_at(0, 0), of_linear(expected), 2)) << static_cast<int>(mode);
    }
}

TEST_F(TextureLayers, EightApplyInOrderAndNineAreRefused) {
    const TextureLayer step{.texture = {solid(of_linear({0, 0, 0.1}))}, .mode = LayerMode::add};
    show(std::vector(8, step));
    EXPECT_TRUE(is_color(seen_at(0, 0), of_linear({0.5, 0.25, 0.8}), 2));
    EXPECT_THAT(error_of([&] { show(std::vector(9, step)); }), HasSubstr("Material.layers"));
}

TEST_F(TextureLayers, ObjectCoordinatesMoveWithTheNodeAndEyeCoordinatesDoNot) {
    card.set_position({1, 0, 0});
    TextureLayer layer{
        .texture = quarters(), .mode = LayerMode::replace, .mapping = Mapping::object, .q_plane = {0, 0, 0, 2}};
    show({layer});
    EXPECT_TRUE(is_color(seen_at(1.5, -0.5), colors::red));
    layer.mapping = Mapping::eye;
    show({layer});
    EXPECT_TRUE(is_color(seen_at(1.5, -0.5), colors::green));
}

TEST_F(TextureLayers, ASphereMapLiesOnABallAsItLooks) {
    card.remove();
    card = scene.add<Sphere>({4});
    show({{.texture = quarters(), .mode = LayerMode::replace, .mapping = Mapping::sphere}});
    EXPECT_TRUE(is_color(seen_at(2, 2), colors::green));
    EXPECT_TRUE(is_color(seen_at(-2, -2), colors::blue));
}

TEST_F(TextureLayers, CubesGoByDirectionAndVolumesByDepth) {
    card.turn(30);
    TextureLayer layer{
        .texture = column({colors::red, colors::cyan, colors::green, colors::magenta, colors::blue, colors::yellow}),
        .mode = LayerMode::replace,
        .mapping = Mapping::normal,
        .layout = ImageLayout::cube};
    show({layer});
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::blue));
    layer.mapping = Mapping::reflection;
    show({layer});
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::red));
    scene.add<Light>({.kind = LightKind::parallel, .direction = {0.5, 0, 0.8}});
    layer.mapping = Mapping::light;
    show({layer});
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::yellow));

    layer = {.texture = layer.texture,
             .mode = LayerMode::replace,
             .mapping = Mapping::object,
             .r_plane = {0, 0, 0, 2.5 / 6},
             .layout = ImageLayout::volume};
    show({layer});
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::green));
    EXPECT_THAT(error_of([&] { show({{.texture = quarters(), .layout = ImageLayout::cube}}); }),
                HasSubstr("column of 6 squares, not 2x2"));
}

TEST_F(TextureLayers, ComparisonsHoldTheThirdCoordinateAgainstTheDepth) {
    const auto passes = [&](Comparison comparison, float depth) {
        show({{.texture = {share(Raster<Vec4>({1, 1}, Vec4(0.5)))},
               .mapping = Mapping::object,
               .r_plane = {0, 0, 0, depth},
               .comparison = comparison}});
        return seen_at(0, 0).r > 0 ? '1' : '0';
    };
    std::string table;
    for (int comparison = 1; comparison <= 8; ++comparison) {
        for (const float depth : {0.25F, 0.5F, 0.75F}) table += passes(static_cast<Comparison>(comparison), depth);
        table += ' ';
    }
    EXPECT_EQ(table, "100 110 010 101 011 001 111 000 ");
}

TEST_F(TextureLayers, NightGlowsOnlyAwayFromTheLight) {
    card.set_material({.color = colors::black,
                       .shading = Shading::phong,
                       .specular = colors::black,
                       .layers = {{.texture = {solid(colors::orange)}, .target = LayerTarget::night}}});
    const auto sun = scene.add<Light>({.kind = LightKind::parallel});
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::black));
    sun.turn(180);
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::orange));
}

TEST_F(TextureLayers, SurviveASceneFileWithTheBackSide) {
    const Material material{.back = {{.shininess = 3}},
                            .layers = {{.texture = {.adjustments = {.gamma = 2}}, .mapping = Mapping::sphere}}};
    card.set_material(material);
    const Folder folder;
    or_throw(scene.save(folder / "a.dio"));
    EXPECT_EQ(or_throw(scene.load(folder / "a.dio")).back().material(), material);
}

class Textures : public Studio {
protected:
    Rgba8 shown(const Texture& texture, double x = 0) {
        card.set_material({.color = colors::white, .texture = texture, .alpha = AlphaMode::blend, .unlit = true});
        return seen_at(x, 0);
    }

    Node card = add_card({}, DVec3(0), 8);
};

TEST_F(Textures, EachStorageKeepsWhatItSays) {
    const SharedImage image = solid({1, 0.4F, 0, 0.6F});
    const float gray = 0.2126F + 0.7152F * 0.4F;
    for (const auto& [storage, expected] : {std::pair(TextureStorage::rgba8, Vec3(0.6, 0.24, 0)),
                                            {TextureStorage::rgb, {1, 0.4, 0}},
                                            {TextureStorage::packed16, {0.6, 0.24, 0}},
                                            {TextureStorage::alpha, Vec3(0.6F)},
                                            {TextureStorage::luminance, Vec3(gray)},
                                            {TextureStorage::luminance_alpha, Vec3(gray * 0.6F)},
                                            {TextureStorage::intensity, Vec3(gray * gray)},
                                            {TextureStorage::float16, {0.6, 0.24, 0}},
                                            {TextureStorage::float32, {0.6, 0.24, 0}}}) {
        EXPECT_TRUE(is_color(shown({.image = image, .storage = storage}), {expected.r, expected.g, expected.b}))
            << static_cast<int>(storage);
    }
}

TEST_F(Textures, FloatsGoAboveOne) {
    settings.exposure = 0.01F;
    EXPECT_TRUE(is_color(shown({share(Raster<Vec4>({2, 2}, {50, 25, 0, 1}))}), of_linear({0.5, 0.25, 0})));
}

TEST_F(Textures, CompressionTakesAnEighthOfTheMemory) {
    shown({});
    const auto before = static_cast<double>(view.statistics().device_bytes);
    EXPECT_TRUE(
        is_color(shown({.image = share(Image({512, 512}, {200, 100, 50})), .compression = Compression::standard}),
                 rgb(0xC86432), 3));
    EXPECT_NEAR(static_cast<double>(view.statistics().device_bytes) - before, 512 * 512 * 0.5 * 4 / 3, 1000);
}

TEST_F(Textures, ShowTheirBorderBeyondTheEdge) {
    const Texture texture{
        .image = solid(colors::red), .wrap_u = Wrap::border, .scale = {2, 1}, .border = colors::orange};
    EXPECT_TRUE(is_color(shown(texture, -2), colors::red));
    EXPECT_TRUE(is_color(shown(texture, 2), colors::orange));
}

TEST_F(Textures, AreAdjustedWhenDrawn) {
    EXPECT_TRUE(is_color(shown({.image = solid({0.2F, 0.2F, 0.2F}), .adjustments = {.brightness = 1.25, .gamma = 2}}),
                         colors::gray));
}

TEST(Adjustments, DeriveAlphaFromThePixels) {
    Image image({3, 1}, {255, 0, 255});
    image.at(1, 0) = {250, 5, 255};
    image.at(2, 0) = {0, 0, 0, 9};
    const auto alphas = [&](const Adjustments& adjustments) {
        const Image result = adjusted(image, adjustments);
        return std::vector<int>{result.at(0, 0).a, result.at(1, 0).a, result.at(2, 0).a};
    };
    EXPECT_THAT(alphas({.alpha = AlphaSource::opaque}), ElementsAre(255, 255, 255));
    EXPECT_THAT(alphas({.alpha = AlphaSource::intensity, .invert_alpha = true}), ElementsAre(85, 85, 255));
    EXPECT_THAT(alphas({.alpha = AlphaSource::luminance}), ElementsAre(73, 75, 0));
    EXPECT_THAT(alphas({.alpha = AlphaSource::luminance_root}), ElementsAre(136, 138, 0));
    EXPECT_THAT(alphas({.alpha = AlphaSource::black_key}), ElementsAre(255, 255, 0));
    EXPECT_THAT(alphas({.alpha = AlphaSource::corner_key}), ElementsAre(0, 255, 255));
    EXPECT_THAT(alphas({.alpha = AlphaSource::corner_key, .key_tolerance = 0.02F}), ElementsAre(0, 0, 255));
}

TEST(Adjustments, ASlopeOfHeightsBecomesItsNormal) {
    Image ramp({3, 3});
    for (int at = 0; at < 9; ++at) ramp.at(at % 3, at / 3) = to_rgba8(hsv(0, 0, 0.2F * static_cast<float>(at % 3)));
    // It rises 0.75 for each step to the right, so the normal is (-0.6, 0, 0.8).
    EXPECT_TRUE(is_color(adjusted(ramp, {.relief = 3.75}).at(1, 1), {0.2, 0.5, 0.9}));
}

TEST(Noise, TilesAndDependsOnItsSeed) {
    const Image image = noise_image({256, 256}, 2, 1);
    for (int y = 0; y < 256; ++y) ASSERT_NEAR(image.at(0, y).r, image.at(255, y).r, 3);
    EXPECT_NE(image, noise_image({256, 256}, 2, 1, 1));
}

}  // namespace
}  // namespace dio
