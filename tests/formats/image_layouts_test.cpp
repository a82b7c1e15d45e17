#include <epoxy/gl.h>

#include <random>

#include "diorama/gfx/context.h"
#include "formats/dds_files.h"

namespace dio {
namespace {

/// Two ends, and then the indices 0 to 7 twice.
std::string channel_ramp(std::uint8_t first, std::uint8_t second) {
    return raw_bytes<std::uint8_t>({first, second, 0x88, 0xC6, 0xFA, 0x88, 0xC6, 0xFA});
}

std::vector<int> first_eight(const Image& image, std::uint8_t Rgba8::* channel) {
    std::vector<int> values;
    for (const Rgba8& pixel : image.pixels().first(8)) values.push_back(pixel.*channel);
    return values;
}

TEST(ImageLayouts, Bc4HasSixStepsOrFourAndBothExtremes) {
    const Image six = or_throw(decode_image(dx10_header(4, 80) + channel_ramp(210, 70)))->image;
    EXPECT_THAT(first_eight(six, &Rgba8::g), ElementsAre(210, 70, 190, 170, 150, 130, 110, 90));
    const std::string old_header = dx10_header(4, 0).substr(0, 128).replace(84, 4, "ATI1");
    const Image four = or_throw(decode_image(old_header + channel_ramp(50, 100)))->image;
    EXPECT_THAT(first_eight(four, &Rgba8::b), ElementsAre(50, 100, 60, 70, 80, 90, 0, 255));
}

TEST(ImageLayouts, Bc5IsAUnitNormal) {
    const Image image =
        or_throw(decode_image(dx10_header(4, 83) + channel_ramp(210, 70) + channel_ramp(135, 128)))->image;
    EXPECT_THAT(first_eight(image, &Rgba8::r), ElementsAre(210, 70, 190, 170, 150, 130, 110, 90));
    EXPECT_THAT(first_eight(image, &Rgba8::g), ElementsAre(135, 128, 134, 133, 132, 131, 130, 129));
    for (const Rgba8 pixel : image.pixels())
        EXPECT_NEAR(length(Vec3(pixel.r, pixel.g, pixel.b) / 127.5F - 1.0F), 1, 0.01);
}

TEST(ImageLayouts, Dx10FormatsOrderTheirChannels) {
    const auto pixel = [](std::uint32_t format) {
        return or_throw(decode_image(dx10_header(1, format) + "\x10\x20\x30\x40"))->image.at(0, 0);
    };
    EXPECT_EQ(pixel(dxgi_rgba8), (Rgba8{16, 32, 48, 64}));
    EXPECT_EQ(pixel(87), (Rgba8{48, 32, 16, 64}));
    EXPECT_EQ(pixel(88), (Rgba8{48, 32, 16, 255}));
    EXPECT_THAT(error_of(decode_image(dx10_header(1, 103) + "1234")), HasSubstr("DXGI format 103"));
}

TEST(ImageLayouts, EachFaceOfADdsBringsItsMipmaps) {
    std::string faces;
    for (int face = 0; face < 6; ++face)
        faces += plain_levels(2, {colors::red, face == 4 ? colors::blue : colors::green});
    const auto cube = or_throw(decode_image(dx10_header(2, dxgi_rgba8, 2, true) + faces))->decoded();
    ASSERT_EQ(cube->mipmaps.size(), 1);
    EXPECT_EQ(cube->mipmaps[0].size(), (Size{1, 6}));
    EXPECT_EQ(cube->mipmaps[0].at(0, 4), to_rgba8(colors::blue));
    // Mipmaps that are counted and left out do no harm.
    const std::string bare = dx10_header(4, dxgi_rgba8, 3) + plain_levels(4, {colors::red});
    EXPECT_THAT(or_throw(decode_image(bare))->decoded()->mipmaps, IsEmpty());
}

/// Any bytes are blocks. These are enough for every mode with every partition.
class RandomBlocks : public testing::Test {
protected:
    void SetUp() override {
        static_cast<void>(context->activate());
        if (!epoxy_is_desktop_gl() || !epoxy_has_gl_extension("GL_ARB_texture_compression_bptc"))
            GTEST_SKIP() << "the driver cannot unpack BPTC";
        std::mt19937 random(1);  // NOLINT(cert-msc32-c, cert-msc51-cpp): tests repeat.
        std::ranges::generate(blocks, [&] { return static_cast<std::uint8_t>(random()); });
    }

    template <class Pixel>
    Raster<Pixel> unpacked_by_driver(GLenum format, GLenum type) {
        GLuint texture = 0;
        glGenTextures(1, &texture);
        glBindTexture(GL_TEXTURE_2D, texture);
        glCompressedTexImage2D(GL_TEXTURE_2D, 0, format, side, side, 0, side * side, blocks.data());
        Raster<Pixel> pixels({side, side});
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, type, pixels.pixels().data());
        glDeleteTextures(1, &texture);
        return pixels;
    }

    static constexpr int side = 512;
    std::shared_ptr<gfx::Context> context = or_throw(gfx::offscreen_context());
    std::vector<std::uint8_t> blocks = std::vector<std::uint8_t>(std::size_t{side} * side);
};

TEST_F(RandomBlocks, OfBc7UnpackAsTheDriverHasThem) {
    // The mode is the number of zeros that a block starts with.
    for (std::size_t at = 0; at < blocks.size(); at += 16)
        blocks[at] = static_cast<std::uint8_t>((blocks[at] | 1U) << (at / 16 % 8));
    EXPECT_TRUE(or_throw(decode_image(dx10_header(side, 98) + raw_bytes(blocks)))->image ==
                unpacked_by_driver<Rgba8>(GL_COMPRESSED_RGBA_BPTC_UNORM, GL_UNSIGNED_BYTE));
}

TEST_F(RandomBlocks, OfBc6hUnpackAsTheDriverHasThem) {
    for (const auto& [number, format] :
         {std::pair(95, GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT), std::pair(96, GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT)}) {
        const auto expected = unpacked_by_driver<Vec4>(format, GL_FLOAT);
        const SharedImage image = or_throw(decode_image(dx10_header(side, number) + raw_bytes(blocks)));
        const auto differs = std::ranges::mismatch(expected.pixels(), image->floats.pixels());
        ASSERT_TRUE(differs.in1 == expected.pixels().end())
            << number << ": " << to_string(*differs.in2) << " for " << to_string(*differs.in1);
    }
}

TEST(ImageLayouts, ATopDownBitmapHasANegativeHeight) {
    const auto top_pixel = [](int height) {
        const std::string header = "BM" + raw_bytes<int>({62, 0, 54, 40, 1, height, 0x180001, 0, 8, 0, 0, 0, 0});
        return or_throw(decode_image(header + raw_bytes<int>({0xFF0000, 0x0000FF})))->image.at(0, 0);
    };
    EXPECT_EQ(top_pixel(-2), (Rgba8{255, 0, 0}));
    EXPECT_EQ(top_pixel(2), (Rgba8{0, 0, 255}));
}

TEST(ImageLayouts, ACursorHasAHotSpotWhereAnIconHasItsDepth) {
    // Two pixels of 24 bits, and a mask that hides the second.
    const std::string picture = raw_bytes<int>({40, 2, 2, 0x180001, 0, 0, 0, 0, 0, 0}) +
                                raw_bytes<std::uint8_t>({3, 2, 1, 0, 0, 0, 0, 0, 0x40, 0, 0, 0});
    const std::string directory = raw_bytes<std::uint16_t>({0, 2, 1, 0x0102, 0, 17, 300, 52, 0, 22, 0});
    const Image image = or_throw(decode_image(directory + picture))->image;
    ASSERT_EQ(image.size(), (Size{2, 1}));
    EXPECT_EQ(image.at(0, 0), (Rgba8{1, 2, 3}));
    EXPECT_EQ(image.at(1, 0).a, 0);
}

TEST(ImageLayouts, AnSvgzIsAnSvgInGzip) {
    const Folder folder;
    run_program({"gzip", folder.write("a.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" width="3" height="2">
        <rect width="3" height="2" fill="#FF8000"/></svg>)")});
    EXPECT_EQ(or_throw(decode_image(folder.read("a.svg.gz")))->image, Image({3, 2}, {255, 128, 0}));
}

TEST(ImageLayouts, AnAnimatedWebpGivesItsFirstFrame) {
    const Folder folder;
    const auto chunk = [](const std::string& name, const std::string& contents) {
        return name + raw_bytes<std::uint32_t>({static_cast<std::uint32_t>(contents.size())}) + contents;
    };
    const auto frame = [&](const std::string& color) {
        run_program({"convert", "-size", "2x2", "xc:" + color, "-define", "webp:lossless=true", folder / "a.webp"});
        const std::string still = folder.read("a.webp");
        // At (2, 0), 2x2 pixels, for 100 milliseconds.
        return chunk("ANMF", raw_bytes<std::uint8_t>({1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 100, 0, 0, 0}) +
                                 still.substr(still.find("VP8L")));
    };
    const std::string canvas = chunk("VP8X", raw_bytes<std::uint8_t>({0x12, 0, 0, 0, 3, 0, 0, 1, 0, 0}));
    const std::string file =
        chunk("RIFF", "WEBP" + canvas + chunk("ANIM", std::string(6, '\0')) + frame("red") + frame("blue"));
    const Image image = or_throw(decode_image(file))->image;
    ASSERT_EQ(image.size(), (Size{4, 2}));
    EXPECT_EQ(image.at(0, 0).a, 0);
    EXPECT_EQ(image.at(3, 1), (Rgba8{255, 0, 0}));
    EXPECT_FALSE(decode_image(file.substr(0, file.size() / 2)));
}

}  // namespace
}  // namespace dio
