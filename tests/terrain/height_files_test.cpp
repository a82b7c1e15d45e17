#include <diorama/formats/binary.h>
#include <diorama/formats/height_files.h>
#include <diorama/terrain/height_sources.h>

#include "support/support.h"

namespace dio::height_file_tests {
namespace {

using testing::FloatNear;
using testing::IsNan;

template <class... Values>
std::string packed(const Values&... values) {
    std::string bytes;
    (append_value(bytes, values), ...);
    return bytes;
}

class HeightFiles : public testing::Test {
protected:
    Result<SharedHeights> load(const std::string& name, const std::string& bytes, const RawLayout& raw = {}) {
        return load_heights(folder.write(name, bytes), raw);
    }
    std::vector<float> all_of(const std::string& name, const std::string& bytes, const RawLayout& raw = {}) {
        source = or_throw(load(name, bytes, raw));
        return source->read({0, 0, source->layout.size.width, source->layout.size.height});
    }

    Folder folder;
    SharedHeights source;
};

/// 4 by 4, with one row for each way of packing.
std::string small_htf() {
    using I16 = std::int16_t;
    using U8 = std::uint8_t;
    const std::string rows = packed(U8{0}, I16{1}, I16{2}, I16{3}, I16{4}) +
                             packed(U8{1}, I16{10}, std::int8_t{-3}, std::int8_t{-128}, I16{500}, U8{1}) +
                             packed(U8{2}, I16{7}, U8{2}, I16{8}) + packed(U8{192}, U8{1}, U8{2}, I16{-5});
    return "HTF100" + packed(std::int64_t{28} + std::ssize(rows), 4, 4, 4, I16{9}) + rows +
           packed(1, 0, 0, 4, 4, I16{-5}, I16{501}, I16{0}, std::int64_t{28});
}

TEST_F(HeightFiles, AllFourKindsOfGrdPutNorthFirst) {
    const std::array<std::string, 4> files{
        "\xEF\xBB\xBF"
        "DSAA\r\n3 2\r\n10 18\r\n0 5\r\n1 6\r\n1 2\r\n3 4\r\n\r\n1.70141e38 6\r\n",
        "NCOLS 3\nnrows 2\nxllcorner 7\nyllcorner 8\ndx 4\ndy 5\nNODATA_value -1\n4 -1 6\n1 2 3\n",
        "DSBB" + packed(std::int16_t{3}, std::int16_t{2}, 10.0, 18.0, 0.0, 5.0, 1.0, 6.0, 1.0F, 2.0F, 3.0F, 4.0F,
                        1.70141e38F, 6.0F),
        "DSRB" + packed(4, 2) + "GRID" + packed(72, 2, 3, 10.0, 0.0, 4.0, 5.0, 1.0, 6.0, 0.0, 99.0) + "DATA" +
            packed(48, 1.0, 2.0, 3.0, 4.0, 99.0, 6.0)};
    for (std::size_t at = 0; at < files.size(); ++at) {
        EXPECT_THAT(all_of(std::to_string(at) + ".GRD", files.at(at)), ElementsAre(4, IsNan(), 6, 1, 2, 3)) << at;
        EXPECT_EQ(source->layout.spacing, Vec2(4, 5));
        EXPECT_EQ(source->layout.highest, 6);
    }
}

TEST_F(HeightFiles, HtfRowsUnpackByEachMethod) {
    EXPECT_THAT(all_of("a.htf", small_htf()), ElementsAre(9, -5, 9, 9, 7, 7, 7, 8, 10, 7, 500, 501, 1, 2, 3, 4));
}

TEST_F(HeightFiles, RawSamplesFollowTheirLayout) {
    EXPECT_THAT(all_of("a.raw", std::string("\x00\x33\x66\xFF", 4)), ElementsAre(0, 0.2F, 0.4F, 1));
    EXPECT_THAT(all_of("b.raw", packed(std::array<std::uint16_t, 4>{0, 1, 13107, 65535})),
                ElementsAre(0, 1.0F / 65535, 0.2F, 1));
    EXPECT_THAT(all_of("c.r32", packed(1.5F, -2.0F, 3.0F, 4.0F)), ElementsAre(1.5F, -2, 3, 4));
    EXPECT_THAT(all_of("d.raw", std::string("\0\1\1\0\xFF\xFE\0\0\0\5\x80\0", 12), {3, RawSample::int16, true}),
                ElementsAre(1, 256, -2, 0, 5, IsNan()));
}

TEST_F(HeightFiles, ImagesKeepAllTheirBits) {
    // 2 by 2 grays of 16 bits: 0, 1, 256 and 65535, in one stored block.
    const std::string png(
        "\x89\x50\x4E\x47\x0D\x0A\x1A\x0A\x00\x00\x00\x0D\x49\x48\x44\x52\x00\x00\x00\x02\x00\x00\x00\x02\x10\x00"
        "\x00\x00\x00\x07\x4D\x8E\xBB\x00\x00\x00\x15\x49\x44\x41\x54\x78\x01\x01\x0A\x00\xF5\xFF\x00\x00\x00\x00"
        "\x01\x00\x01\x00\xFF\xFF\x03\x11\x02\x01\x3A\x1F\xAF\x49\x00\x00\x00\x00\x49\x45\x4E\x44\xAE\x42\x60\x82",
        78);
    EXPECT_THAT(all_of("a.png", png), ElementsAre(0, 1.0F / 65535, 256.0F / 65535, 1));
    EXPECT_THAT(all_of("a.pgm", std::string("P5 2 2 65535\n\0\0\0\1\1\0\xFF\xFF", 21)),
                ElementsAre(0, 1.0F / 65535, 256.0F / 65535, 1));
    EXPECT_TRUE(source->layout.relative);
    ASSERT_TRUE(save_image(Raster<float>({2, 2}, 1234.5F), folder / "a.exr"));
    EXPECT_THAT(or_throw(load_heights(folder / "a.exr"))->read({}), ElementsAre(1234.5F));
}

TEST_F(HeightFiles, TiledHeightsComeBackAtEveryStep) {
    const SharedHeights made = function_heights(
        [](int x, int z) {
            return x == 40 && z == 8 ? height_hole
                                     : 50 * std::sin(static_cast<float>(x) / 9) + static_cast<float>(z % 77);
        },
        {600, 331});
    ASSERT_EQ(error_of(save_heights(*scaled(made, 1, 0, {2, 3}), folder / "a.htf")), "");
    const SharedHeights tiled = or_throw(load_heights(folder / "a.htf"));
    EXPECT_EQ(tiled->layout.spacing, Vec2(2, 3));
    for (const HeightRegion& region :
         {HeightRegion{-1, -1, 603, 334}, {-8, 0, 90, 50, 8}, {3, 2, 99, 99, 4}, {0, 0, 5, 5, 256}}) {
        // Half a step of the range of 176.
        EXPECT_THAT(tiled->read(region),
                    testing::Pointwise(testing::NanSensitiveFloatNear(0.0014F), made->read(region)));
    }
}

TEST_F(HeightFiles, BrokenOnesNameTheCause) {
    EXPECT_THAT(error_of(load("a.grd", "DSAA\n2 2\n0 1\n0 1\n0 1\n1 2\n3 x")),
                AllOf(HasSubstr("a.grd:7"), HasSubstr("x")));
    EXPECT_THAT(error_of(load("b.grd", "DSAA 9000 9000 0 1 0 1 0 1 5")), HasSubstr("cut short"));
    EXPECT_THAT(error_of(load("c.grd", "DSAA 2 2 0 0 0 1 0 1 1 2 3 4")), HasSubstr("cells measure"));
    EXPECT_THAT(error_of(load("d.grd", "CDF\1")), HasSubstr("not a grid"));
    EXPECT_THAT(error_of(load("e.grd", "DSAA 2 2 0 1 0 1 0 1 1 2 3 4 5")), HasSubstr("more than"));
    EXPECT_THAT(error_of(load("a.r16", std::string(10, 'a'))), AllOf(HasSubstr("a.r16"), HasSubstr("no square")));
    EXPECT_THAT(error_of(load("a.htf", small_htf().replace(28, 1, "\7"))),
                HasSubstr("a.htf: byte 29: a row is packed by the unknown"));
    const std::string whole = small_htf();
    for (std::size_t at = 0; at < whole.size(); ++at) {
        const std::string name = std::to_string(at) + ".htf";
        EXPECT_THAT(error_of(load(name, whole.substr(0, at))), HasSubstr(name));
        const Result<SharedHeights> changed = load("x" + name, std::string(whole).replace(at, 1, "\xFF"));
        EXPECT_TRUE(changed ? (*changed)->read({0, 0, 4, 4}).size() == 16
                            : changed.error().message.find(name) != std::string::npos);
    }
}

TEST(HeightSources, FiltersCompose) {
    const SharedHeights plane = function_heights([](int x, int z) { return static_cast<float>(x + 10 * z); }, {3, 2});
    EXPECT_THAT(plane->read({1, 1, 3, 1}), ElementsAre(11, 12, IsNan()));
    EXPECT_THAT(wrapped(plane)->read({-4, -1, 5, 1, 2}), ElementsAre(12, 11, 10, 12, 11));
    EXPECT_THAT(cropped(wrapped(plane), {2, 0, 2, 2})->read({0, 0, 2, 2}), ElementsAre(2, 0, 12, 10));
    const SharedHeights raised =
        mapped(plane, [](float height, int x, int /*z*/) { return height * static_cast<float>(x); });
    EXPECT_THAT(combined(raised, scaled(plane, 2, 1, Vec2(1)))->read({1, 1, 2, 1}), ElementsAre(11 + 23, 24 + 25));
    const SharedHeights spike = function_heights([](int x, int z) { return x == 0 && z == 0 ? 16.0F : 0; });
    EXPECT_THAT(smoothed(spike)->read({-1, -1, 3, 2}), ElementsAre(1, 2, 1, 2, 4, 2));
}

TEST(HeightSources, FractalsAreBoundedAndSeeded) {
    const HeightRegion region{-3000, -3000, 60, 60, 100};
    const std::vector<float> heights = fractal_heights({.amplitude = 10})->read(region);
    EXPECT_THAT(heights, testing::Each(FloatNear(0, 10)));
    EXPECT_GT(std::ranges::max(heights) - std::ranges::min(heights), 10);
    EXPECT_NE(fractal_heights({.seed = 1, .amplitude = 10})->read(region), heights);
    EXPECT_THAT(fractal_heights({.amplitude = 10})->read({-2900, -3000}), ElementsAre(heights[1]));
    EXPECT_THAT(error_of([] { static_cast<void>(fractal_heights({.octaves = 0})); }), HasSubstr("octaves"));
}

}  // namespace
}  // namespace dio::height_file_tests
