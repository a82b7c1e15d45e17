#include <thread>

#include "diorama/gfx/context.h"
#include "formats/dds_files.h"

namespace dio {
namespace {

class TextureSources : public Studio {
protected:
    static Material showing(const Texture& texture) {
        return {.color = colors::white, .texture = texture, .unlit = true};
    }
    static void fill(const DynamicImage& image, const Color& color) {
        image.edit([&](Image& pixels) { std::ranges::fill(pixels.pixels(), to_rgba8(color)); });
    }

    Folder folder;
};

TEST_F(TextureSources, AFilesPixelsLeaveMemoryOnceDrawnAndComeBackWithoutTheFile) {
    const std::string file = dx10_header(4, dxgi_rgba8) + plain_levels(4, {colors::orange});
    const SharedImage image = or_throw(load_image(folder.write("a.dds", file)));
    add_card(showing({image}));
    std::filesystem::remove(folder / "a.dds");
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::orange));
    EXPECT_FALSE(image->holds_pixels());
    EXPECT_EQ(image->image.size(), (Size{4, 4}));

    // Another thread has another context.
    std::thread([&] {
        Scene other;
        other.add<HudSprite>({.image = image});
        EXPECT_TRUE(is_color(or_throw(View(other, {8, 8}).snapshot()).at(1, 1), colors::orange));
    }).join();
    or_throw(scene.save(folder / "a.glb"));
    EXPECT_FALSE(image->holds_pixels());
    scene.root().children().back().remove();
    or_throw(scene.load_model(folder / "a.glb"));
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::orange));
}

TEST_F(TextureSources, PixelsThatAProgramHasAskedForStay) {
    const SharedImage image = or_throw(decode_image(dx10_header(4, dxgi_rgba8) + plain_levels(4, {colors::orange})));
    const auto card = add_card(showing({image}));
    view.draw();
    const Rgba8& pixel = image->image.at(3, 3);
    card.set_material(showing({.image = image, .storage = TextureStorage::rgb}));
    view.draw();
    EXPECT_TRUE(image->holds_pixels());
    EXPECT_EQ(pixel, to_rgba8(colors::orange));
}

TEST_F(TextureSources, ADdsShowsItsOwnMipmapsAlsoFromASceneFile) {
    const std::string file =
        dx10_header(64, dxgi_rgba8, 4) + plain_levels(64, {colors::red, colors::green, colors::green, colors::blue});
    // It covers 77, 19 and 2 pixels. The last is past the file's levels, and follows from its smallest.
    const auto card = add_card(showing({or_throw(decode_image(file))}), DVec3(0), 6.4F);
    const auto seen_at_scale = [&](float scale) {
        for (const Node node : scene.root().children()) {
            if (node.is<Plane>()) node.set_scale(Vec3(scale));
        }
        return seen_at(0, 0);
    };
    EXPECT_TRUE(is_color(seen_at_scale(1.2F), colors::red));
    EXPECT_TRUE(is_color(seen_at_scale(0.3F), colors::green));
    EXPECT_TRUE(is_color(seen_at_scale(0.03125F), colors::blue));
    card.edit_material([](Material& material) { material.texture.compression = Compression::standard; });
    EXPECT_TRUE(is_color(seen_at_scale(0.03125F), colors::blue));

    or_throw(scene.save(folder / "a.dio"));
    Scene loaded;
    EXPECT_EQ(or_throw(loaded.load(folder / "a.dio")).back().material().texture.image->encoded, file);
}

TEST_F(TextureSources, ADynamicImageChangesInPlaceAndWakesOnlyViewsThatShowIt) {
    const DynamicImage screen(Image({64, 64}));
    const DynamicImage unseen(Image({1, 1}));
    add_card(showing({screen}));
    scene.add<HudSprite>({.image = screen, .size = {8, 8}});
    // Buffers are written in turn, and each is made on first use.
    for (int frame = 0; frame < 6; ++frame) view.draw();
    const std::size_t memory = view.statistics().device_bytes;
    fill(unseen, colors::red);
    EXPECT_FALSE(view.out_of_date());
    for (const Color& color : {colors::green, colors::orange}) {
        fill(screen, color);
        EXPECT_TRUE(view.out_of_date());
        view.draw();
        EXPECT_FALSE(view.out_of_date());
    }
    EXPECT_EQ(view.statistics().device_bytes, memory);
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::orange));
    EXPECT_TRUE(is_color(picture().at(4, 4), colors::orange));

    // A still picture uploads it, and the live view still lags.
    fill(screen, colors::blue);
    EXPECT_TRUE(is_color(seen_at(0, 0), colors::blue));
    EXPECT_TRUE(view.out_of_date());
}

TEST_F(TextureSources, ADynamicImageKeepsItsSizeAndFollowsItsTexturesOptions) {
    const DynamicImage screen(Image({4, 4}));
    EXPECT_THAT(error_of([&] { screen.edit([](Image& image) { image = Image({8, 8}); }); }),
                HasSubstr("must stay 4x4"));
    EXPECT_EQ(screen.pixels().size(), (Size{4, 4}));
    add_card(showing({.image = screen,
                      .filter = Filter::linear,
                      .adjustments = {.brightness = 0.5F},
                      .compression = Compression::standard}));
    view.draw();
    fill(screen, colors::white);
    EXPECT_TRUE(is_color(seen_at(0, 0), {0.5, 0.5, 0.5}));
}

class DepthTextures : public Studio {
protected:
    Rgba8 show(TextureLayer layer, float depth = 0) {
        layer.mapping = Mapping::object;
        layer.r_plane = {0, 0, 0, depth};
        card.set_material({.color = colors::white, .alpha = AlphaMode::blend, .unlit = true, .layers = {layer}});
        return seen_at(0, 0);
    }

    Ref<Plane> card = add_card({});
};

TEST_F(DepthTextures, EachStorageTellsDepthsApartByItsBits) {
    // Sixteen bits round `step` down by 6e-6, and 24 bits round 1e-8 to 0.
    const auto is_nearer = [&](TextureStorage storage, float stored, float depth) {
        const Texture texture{.image = share(Raster<float>({1, 1}, stored)), .storage = storage};
        return show({.texture = texture, .comparison = Comparison::less}, depth).r > 0;
    };
    const float step = 100.4F / 65535;
    for (const auto storage : {TextureStorage::depth16, TextureStorage::depth24, TextureStorage::depth32}) {
        EXPECT_TRUE(is_nearer(storage, 0.5F, 0.4999F));
        EXPECT_FALSE(is_nearer(storage, 0.5F, 0.5001F));
        EXPECT_EQ(is_nearer(storage, step, step - 3e-6F), storage != TextureStorage::depth16);
        EXPECT_EQ(is_nearer(storage, 1e-8F, 5e-9F), storage == TextureStorage::depth32);
    }
}

TEST_F(DepthTextures, AreReadAsLuminanceIntensityOrAlpha) {
    settings.background = colors::blue;
    const SharedImage image = share(Image({1, 1}, {51, 0, 0}));
    const float gray = from_linear(Vec4(0.2F)).r;
    const auto read = [&](DepthReading reading, Comparison comparison) {
        return show({.texture = {.image = image, .storage = TextureStorage::depth16, .depth_reading = reading},
                     .comparison = comparison});
    };
    EXPECT_TRUE(is_color(read(DepthReading::luminance, Comparison::off), {gray, gray, gray}));
    EXPECT_TRUE(is_color(read(DepthReading::alpha, Comparison::off), {0.2F, 0.2F, 1}));
    EXPECT_TRUE(
        is_color(read(DepthReading::intensity, Comparison::off), {0.2F * gray, 0.2F * gray, 0.2F * gray + 0.8F}));
    EXPECT_TRUE(is_color(read(DepthReading::luminance, Comparison::greater), colors::black));
    EXPECT_TRUE(is_color(read(DepthReading::alpha, Comparison::greater), colors::blue));
    EXPECT_TRUE(is_color(read(DepthReading::alpha, Comparison::less), colors::white));
}

TEST_F(DepthTextures, MayBeCubesAndVolumes) {
    const Texture column{.image = share(Raster<float>({1, 6}, 0.5F)), .storage = TextureStorage::depth24};
    for (const auto layout : {ImageLayout::cube, ImageLayout::volume})
        EXPECT_TRUE(is_color(show({.texture = column, .layout = layout}, 1), from_linear({0.5, 0.5, 0.5, 1})));
}

using SectionEdges = Studio;

TEST_F(SectionEdges, AreAsSmoothAsTheSamplesAllow) {
    settings.samples = 4;
    add_card(flat(colors::white), DVec3(0), 8);
    // It leaves 45% of column 50, which is nearest to two samples.
    scene.add<SectionPlane>({}, {.position = {0.045, 0, 0}, .rotation = {0, 90, 0}});
    const Image image = picture();
    EXPECT_EQ(image.at(49, 50), to_rgba8(colors::white));
    EXPECT_EQ(image.at(51, 50), to_rgba8(colors::black));
    if (or_throw(gfx::offscreen_context())->activate().capabilities().embedded) return;
    EXPECT_TRUE(is_color(image.at(50, 50), {0.5, 0.5, 0.5}, 2));
}

TEST_F(Studio, AKeyColorLeavesNoFringe) {
    Image image({64, 64}, {255, 0, 255});
    for (int at = 0; at < 21 * 21; ++at) image.at(22 + at % 21, 22 + at / 21) = {0, 255, 0};
    const Texture keyed{.image = share(image), .adjustments = {.alpha = AlphaSource::corner_key}};
    Material material{.color = colors::white, .texture = keyed, .unlit = true};
    material.alpha = AlphaMode::blend;
    for (const float size : {1.0F, 9.0F}) {
        const Node card = add_card(material, DVec3(0), size);
        const Image seen = picture();
        EXPECT_GT(seen.at(50, 50).g, 100);
        EXPECT_TRUE(std::ranges::all_of(seen.pixels(), [](Rgba8 pixel) { return pixel.r == 0; }));
        card.remove();
    }
}

}  // namespace
}  // namespace dio
